// Calls of the application's own functions. Each is walked once for each kind of arguments that it is given.
import type { Span } from '../../languages/places.ts';
import type { Activation, Edge } from '../values/activation.ts';
import { both, duringEvents, type Facts, typesKey } from '../values/facts.ts';
import type { Trail } from '../values/trail.ts';
import {
  type Arguments,
  type Atom,
  type Closure,
  contentOf,
  type Definition,
  fieldOf,
  join,
  listOf,
  NO_ARGUMENTS,
  UNKNOWN,
  type Value,
  valuesOf,
} from '../values/values.ts';
import { applyType } from './casts.ts';
import { evaluate } from './evaluate.ts';
import { spreadSites } from './findings.ts';
import { type CallChain, cellOf, type Frame, homeOf, locate, newActivation, newScope } from './frame.ts';
import { isGetter } from './getters.ts';
import { doubtSpreadParameter } from './implicit-reads.ts';
import { vouchedFor } from './predicates.ts';
import type { Program } from './program.ts';

const MAX_CALL_DEPTH = 40;
/** Walks of one function in one epoch. Constants alone, as a logger gets, earn few. */
const MAX_WALKS = { plain: 12, provider: 500 };
/** Deeper calls of a function by itself bring the same types again. */
const MAX_RECURSION = 2;
const KEY_DEPTH = 4;

export function activate(
  frame: Frame,
  closure: Closure,
  given: Arguments,
  span: Span,
  how: Edge['how'] = 'call',
): Value {
  const { program } = frame;
  const { definition } = closure;
  const summary = program.summaryOf(definition);
  const matters = valuesOf(given).some((value) => program.matters(value));
  const facts = both(frame.facts, duringEvents(closure.events));
  const limit = matters || summary.callsProvider ? MAX_WALKS.provider : MAX_WALKS.plain;
  let key = `${valuesOf(given)
    .map((value) => keyOf(program, value, 0))
    .join(';')
    .replace(/;+$/, '')}|`;
  key += `${typesKey(facts)}|${facts.absent.map(({ id }) => id).join()}`;

  const activations = program.activationsOf(definition);
  let callee = activations.get(key);
  if (!callee && recursionOf(frame.activation, definition) < MAX_RECURSION) {
    const isSpent = summary.walks >= limit && activations.size > 0;
    if (isSpent || frame.depth >= MAX_CALL_DEPTH || program.isExhausted()) {
      if (matters) frame.activation.doubts.push({ kind: 'bound', at: locate(frame, span), message: TOO_MANY });
      callee = matters ? undefined : activations.values().next().value;
    } else {
      summary.walks += 1;
      callee = newActivation(definition.module.file, definition, frame.activation);
      activations.set(key, callee);
      const [activation, chain] = [callee, { at: locate(frame, span), given, outer: frame.call }];
      const walkIt = () => walk(frame, definition, activation, chain, facts);
      const home = homeOf(definition.scope);
      if (home !== definition.module.scope) home.innerWalks = [...(home.innerWalks ?? []), walkIt];
      walkIt();
    }
  }
  if (!callee) return UNKNOWN;
  frame.activation.edges.push({ callee, at: locate(frame, span), how });
  if (summary.reachesSite) spreadSites(frame, frame.activation);
  if (summary.callsProvider && definition.module === frame.module) program.noteProviderCall(frame);
  return callee.result;
}

function recursionOf(activation: Activation | undefined, definition: Definition): number {
  return activation ? Number(activation.definition === definition) + recursionOf(activation.parent, definition) : 0;
}

const TOO_MANY = "A provider's value is not followed into this call: the analysis reached its limit of calls.";

/** Walks a function that nothing in sight calls. One that is registered for events gets an event or its payload. */
export function assume(frame: Frame, closure: Closure, how: Edge['how'] = 'assumed'): Value {
  const { events, node, module } = closure.definition;
  if (!events) return activate(frame, closure, NO_ARGUMENTS, node, how);
  const at = { file: module.file, span: node, statement: node };
  const delivery = frame.program.roots.get(node, 'delivery', { kind: 'delivery', at });
  return activate(frame, { ...closure, events }, { positional: [[delivery]] }, node, how);
}

function walk(caller: Frame, definition: Definition, activation: Activation, call: CallChain, facts: Facts): void {
  const { given } = call;
  const { program } = caller;
  const { node, module } = definition;
  const scope = newScope(definition.scope);
  const depth = caller.depth + 1;
  const frame: Frame = {
    program,
    module,
    activation,
    scope,
    facts,
    statement: node,
    completion: 'normal',
    depth,
    call,
  };
  for (const [index, { name, rest }] of node.parameters.entries()) {
    let value = given.positional[index] ?? fieldOf(given.keywords, name);
    if (rest) value = rest === 'keywords' ? (given.keywords ?? UNKNOWN) : listOf(...given.positional.slice(index));
    else if (given.keywords && !given.positional[index])
      doubtSpreadParameter(frame, given.keywords, name, { file: frame.module.file, span: node, statement: node });
    // The walk is shared by callers whose arguments differ only in what does not matter, so that is left out.
    const kept = value.filter((atom) => atom.kind !== 'trail' || isKept(program, atom));
    const isWhole = kept.length === value.length && kept.some(({ kind }) => kind !== 'unread');
    const own = isWhole ? UNKNOWN : [program.roots.get(node, name, { kind: 'parameter', name })];
    cellOf(scope.variables, name).value = join(kept, own);
  }
  if (definition.self) scope.variables.fields.set('this', definition.self);
  evaluate(frame, node.body);
  for (const walkAgain of scope.isStale ? (scope.innerWalks ?? []) : []) walkAgain();
  if (node.returns) activation.result = applyType(frame, activation.result, node.returns);
  const vouched = vouchedFor(frame, [{ kind: 'closure', definition }], UNKNOWN);
  if (program.matters(join(activation.result, vouched), false)) program.summaryOf(definition).returnsProviders = true;
}

function isKept({ contracts }: Program, trail: Trail): boolean {
  return contracts.carries(trail) || trail.urls !== undefined || isGetter(trail);
}

function keyOf(program: Program, value: Value, depth: number): string {
  let key = '';
  for (const atom of value) key += keyOfAtom(program, atom, depth);
  return key;
}

function keyOfAtom(program: Program, atom: Atom, depth: number): string {
  switch (atom.kind) {
    case 'trail':
      return isKept(program, atom) ? `t${atom.id}` : '';
    case 'constant':
      if (typeof atom.value !== 'string') return '';
      // Where a path is written tells apart the callers of a wrapper around HTTP.
      return program.contracts.isNotable(atom.value) || atom.value.includes('/')
        ? `${atom.at.file}@${atom.at.span.start}"${atom.value}"`
        : `"${atom.value}"`;
    case 'closure':
      return `f${atom.definition.id}`;
    case 'affected':
      return `a${atom.finding.at.file}@${atom.finding.at.span.start}`;
    case 'list':
      return depth < KEY_DEPTH ? `[${atom.items.map((item) => keyOf(program, item, depth + 1)).join('')}]` : '';
    case 'struct': {
      if (depth >= KEY_DEPTH || atom.self || atom.isModule) return `{${[...atom.fields.keys()].join()}}`;
      let key = keyOf(program, atom.spreads, depth + 1);
      // Where a key is written tells apart the parameter sites of different callers.
      for (const [name, cell] of atom.fields) {
        const place = program.contracts.isWatched(name) ? `${cell.key?.file}@${cell.key?.span.start}` : '';
        key += `${name}${place}:${keyOf(program, contentOf(cell), depth + 1)},`;
      }
      return `{${key}}`;
    }
    default:
      return '';
  }
}
