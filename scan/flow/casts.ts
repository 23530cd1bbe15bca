// Annotations and casts. A type that leads to none of a provider's types adds nothing.
import type { Node, NodeOf } from '../../languages/tree.ts';
import { both } from '../values/facts.ts';
import type { Trail } from '../values/trail.ts';
import {
  type Atom,
  contentOf,
  type Definition,
  holds,
  join,
  listOf,
  NO_ARGUMENTS,
  newStruct,
  only,
  UNKNOWN,
  type Value,
} from '../values/values.ts';
import { activate } from './activations.ts';
import { evaluate } from './evaluate.ts';
import { type Frame, locate } from './frame.ts';
import { evaluateComparison } from './guards.ts';

const MAX_NESTING = 4;
const COMPUTED_TYPE = '%type';

export function applyType(frame: Frame, value: Value, typeNode: Node): Value {
  const type = evaluate(frame, typeNode);
  const declared = instancesOf(frame, type, typeNode, 0);
  if (frame.activation.definition && !frame.facts.only) assumeTags(frame, only('trail', declared), type);
  if (declared.length === 0) return value;
  const { contracts } = frame.program;
  const traced = only('trail', value).filter((trail) => contracts.isProviders(trail));
  const types = only('trail', declared).filter((type) => !isComputed(type));
  // What is known of a value outranks what the code claims of it: the contracts weigh the two.
  const recast = traced.flatMap((trail) => types.map((type) => trail.extend(type, { kind: 'cast', type })));
  if (recast.length > 0)
    return join(
      value.filter((atom) => atom.kind !== 'trail' || !traced.includes(atom)),
      recast,
    );
  const isTraced = holds(value, (atom) => atom.kind === 'trail' && contracts.carries(atom));
  return isTraced ? value : join(value, declared);
}

/** `ReturnType<typeof f>`. No request is made, so the call itself is no site. */
export function evaluateResult(frame: Frame, node: NodeOf<'result'>): Value {
  return evaluate(frame, node.of).flatMap((callee) => {
    if (callee.kind === 'closure') return activate(frame, callee, NO_ARGUMENTS, node, 'assumed');
    if (callee.kind !== 'trail') return UNKNOWN;
    return callee.extend(node, { kind: 'call', at: locate(frame, node), given: NO_ARGUMENTS });
  });
}

/** A type that is made from a provider's in an unknown way stands for what an unknown function would make of one. */
export function evaluateComputedType(frame: Frame, node: NodeOf<'computed'>): Value {
  const types = node.parts.flatMap((part) => evaluate(frame, part));
  const parameters = only('closure', types).flatMap(({ definition }) => parameterTypesOf(frame, definition));
  const instances = instancesOf(frame, [...types, ...parameters], node, 0);
  const earlier = only('trail', instances).filter(isComputed);
  if (!frame.program.matters(instances, false)) return earlier;
  const result = frame.program.roots.get(node, '', { kind: 'global', name: COMPUTED_TYPE });
  const [at, given] = [locate(frame, node), { positional: [instances] }];
  frame.activation.handovers.push({ result, given, receiver: [], urls: [], at, target: node, facts: frame.facts });
  return [result, ...earlier];
}

function isComputed({ root }: Trail): boolean {
  return root.name === COMPUTED_TYPE;
}

/** A function's body starts by assigning each annotated parameter to itself, under its type. */
function parameterTypesOf(frame: Frame, { node, module, scope }: Definition): Value {
  const names = node.parameters.map(({ name }) => name);
  return (node.body.kind === 'block' ? node.body.body : []).flatMap((part) => {
    const first = part.kind === 'block' ? part.body[0] : part;
    const cast = first?.kind === 'assign' && first.value.kind === 'cast' ? first.value : undefined;
    const isParameter = cast?.value.kind === 'name' && names.includes(cast.value.name) && scope !== frame.scope;
    return cast && isParameter ? evaluate({ ...frame, module, scope }, cast.type) : UNKNOWN;
  });
}

/** `Extract<Event, { type: 'a' }>` says as much as a guard. */
function assumeTags(frame: Frame, events: Trail[], type: Value): void {
  for (const [name, { value }] of events.length > 0 ? only('struct', type).flatMap(({ fields }) => [...fields]) : []) {
    const subject = events.map((event) => event.member(name));
    for (const { whenTrue } of only('test', evaluateComparison(frame, 'equals', subject, only('constant', value))))
      frame.facts = both(frame.facts, whenTrue);
  }
}

function instancesOf(frame: Frame, type: Value, node: Node, depth: number): Value {
  return depth > MAX_NESTING ? UNKNOWN : type.flatMap((atom) => instanceOf(frame, atom, node, depth));
}

function instanceOf(frame: Frame, type: Atom, node: Node, depth: number): Value {
  const { contracts, roots } = frame.program;
  switch (type.kind) {
    case 'trail':
      if (isComputed(type)) return [type];
      if (!contracts.isProviders(type)) return UNKNOWN;
      // `typeof` names a value, which stands for its own type.
      if (type.root.step.kind !== 'import' || type.lineage().some(({ step }) => step.kind === 'call'))
        return /global|local/.test(type.root.step.kind) || !contracts.carries(type) ? UNKNOWN : [type];
      return [roots.get(node, String(type.id), { kind: 'annotation', type, at: locate(frame, node) })];
    case 'list': {
      const items = instancesOf(frame, type.items.flat(), node, depth + 1);
      return items.length > 0 ? listOf(items) : UNKNOWN;
    }
    case 'struct': {
      if (type.self) return [type];
      const spreads = type.isModule ? UNKNOWN : instancesOf(frame, type.spreads, node, depth + 1);
      const struct = { ...newStruct(), spreads, open: true };
      for (const [name, cell] of type.isModule ? [] : type.fields) {
        const value = instancesOf(frame, contentOf(cell), node, depth + 1).filter(({ kind }) => kind !== 'unread');
        if (value.length > 0) struct.fields.set(name, { value });
        else if (spreads.length > 0) struct.fields.set(name, { value, key: cell.key });
      }
      return struct.fields.size > 0 ? [struct] : UNKNOWN;
    }
    case 'unread':
      // Perhaps a class of the application, with methods that a provider's value is handed to.
      return [type];
    default:
      return UNKNOWN;
  }
}
