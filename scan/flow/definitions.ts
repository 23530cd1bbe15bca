// Functions and classes as values.

import { CONSTRUCTOR, type Node, type NodeOf } from '../../languages/tree.ts';
import { type Closure, join, joinAll, newStruct, only, type Value } from '../values/values.ts';
import { assume } from './activations.ts';
import { evaluate } from './evaluate.ts';
import { allocate, cellOf, type Frame, homeOf, locate, newScope } from './frame.ts';
import { registerFor } from './objects.ts';
import { eventsIn } from './outside.ts';
import { checkHandler } from './validators.ts';

/** In a base class, `this` may be any subclass. The base of all an application's models is not worth that. */
const MOST_SUBCLASSES = 6;

let created = 0;

export function evaluateFunction(frame: Frame, node: NodeOf<'function'>): Value {
  const { module, scope, program } = frame;
  const closure = allocate(frame, node, (): Closure => {
    const definition = { id: created++, node, module, scope, name: node.name, epoch: 0, activations: new Map() };
    return { kind: 'closure', definition };
  });
  closure.definition.scope = scope;
  for (const decorator of node.decorators) decorate(frame, decorator, closure);
  program.postpone({ ...frame }, closure);
  return [closure];
}

/** A decorator is taken to register its function, or to wrap it without changing what it is given. */
function decorate(frame: Frame, decorator: Node, closure: Closure): void {
  const value = evaluate(frame, decorator);
  const given = { positional: [[closure]] };
  for (const callee of only('trail', value)) {
    frame.activation.outsideCalls.push({
      callee,
      given,
      at: locate(frame, decorator),
      calleeSpan: decorator,
      facts: frame.facts,
    });
  }
  if (decorator.kind !== 'call') return;
  checkHandler(frame, closure, []);
  const events = eventsIn(
    frame,
    decorator.args.map((argument) => evaluate(frame, argument)),
  );
  if (events.length > 0) registerFor(events, [closure]);
}

export function evaluateClass(frame: Frame, node: NodeOf<'class'>): Value {
  const struct = allocate(frame, node, newStruct);
  struct.self ??= { value: [struct] };
  struct.spreads = joinAll(node.bases.map((base) => evaluate(frame, base)));
  for (const { self } of only('struct', struct.spreads))
    if (self && self.value.length <= MOST_SUBCLASSES) self.value = join(self.value, [struct]);
  const classDecorators = joinAll(node.decorators.map((decorator) => evaluate(frame, decorator)));
  struct.declaration = { file: frame.module.file, node, decorators: classDecorators };

  const outer = frame.scope;
  frame.scope = newScope(outer, homeOf(outer));
  frame.scope.variables.fields.set('this', struct.self).set('super', { value: struct.spreads });
  if (node.name) frame.scope.variables.fields.set(node.name, { value: [struct] });
  for (const { name, value: member, getter } of node.members) {
    const value = evaluate(frame, member);
    Object.assign(cellOf(struct, name), { value, getter });
    for (const { definition } of member.kind === 'function' ? only('closure', value) : []) {
      Object.assign(definition, { name: `${node.name ?? 'default'}.${name}`, classDecorators });
    }
  }
  frame.scope = outer;
  // Its methods need the fields, also where only an injector ever constructs it.
  for (const closure of only('closure', struct.fields.get(CONSTRUCTOR)?.value)) assume(frame, closure);
  return [struct];
}
