// Which walks stand. A function is walked on assumptions only until something is seen to call it: what its real
// callers give it, and the guards around them, outrank its own annotations.
import type { Activation, Edge } from '../values/activation.ts';
import type { Definition } from '../values/values.ts';

export type Callers = Map<Activation, { caller: Activation; edge: Edge }[]>;

/** Every walk that stands, with the calls that lead to it. */
export function callersFrom(modules: readonly Activation[]): Callers {
  const called = calledDefinitions(modules);
  const callers: Callers = new Map();
  const walked = new Set<Definition | undefined>();
  const assumed: { caller: Activation; edge: Edge }[] = [];
  const enter = (start: Activation) => {
    const queue = [start];
    for (const caller of queue) {
      walked.add(caller.definition);
      for (const edge of caller.edges) {
        if (edge.how === 'assumed') assumed.push({ caller, edge });
        else if (callers.has(edge.callee)) callers.get(edge.callee)?.push({ caller, edge });
        else {
          callers.set(edge.callee, [{ caller, edge }]);
          queue.push(edge.callee);
        }
      }
    }
  };
  for (const module of modules) {
    callers.set(module, []);
    enter(module);
  }
  // First those that nothing calls; then what is left, which is called only by itself or from a walk that fell.
  for (const isTurn of [(definition?: Definition) => !called.has(definition), () => true]) {
    for (const call of assumed) {
      const { callee } = call.edge;
      if (walked.has(callee.definition) || !isTurn(callee.definition)) continue;
      callers.set(callee, [call]);
      enter(callee);
    }
  }
  return callers;
}

function calledDefinitions(modules: readonly Activation[]): Set<Definition | undefined> {
  const called = new Set<Definition | undefined>();
  const all = new Set(modules);
  for (const { edges } of all) {
    for (const { callee, how } of edges) {
      all.add(callee);
      if (how !== 'assumed') called.add(callee.definition);
    }
  }
  return called;
}
