import { CONSTRUCTOR, type NodeOf } from '../../languages/tree.ts';
import {
  type Arguments,
  type Atom,
  contentOf,
  fieldOf,
  held,
  join,
  only,
  type Struct,
  UNKNOWN,
  type Value,
  valuesOf,
} from '../values/values.ts';
import { activate } from './activations.ts';
import { callFunction } from './builtin-functions.ts';
import { callMethod } from './builtin-methods.ts';
import { addTo } from './collections.ts';
import { evaluate } from './evaluate.ts';
import { cellOf, type Frame } from './frame.ts';
import { callGetter } from './getters.ts';
import { doubtPresenceTest } from './implicit-reads.ts';
import { evaluateMember } from './members.ts';
import { callOutside } from './outside.ts';
import { withNarrowing } from './predicates.ts';
import { checkModel } from './validators.ts';

export interface Call extends Arguments {
  frame: Frame;
  node: NodeOf<'call'>;
  /** The arguments are not those that `node` spells. */
  isCallback?: boolean;
  /** The object whose method is called. */
  receiver?: Value;
}

export function evaluateCall(frame: Frame, node: NodeOf<'call'>): Value {
  const { callee } = node;
  const target = evaluate(frame, callee.kind === 'member' ? callee.object : callee);
  const positional = node.args.map((argument) => evaluate(frame, argument));
  const call: Call = { frame, node, positional, keywords: node.keywords && evaluate(frame, node.keywords) };
  if (callee.kind !== 'member') return invokeOrUnknown(call, target);

  call.receiver = target;
  const method = callee.key.kind === 'literal' ? String(callee.key.value) : undefined;
  if (method === 'hasOwnProperty') doubtPresenceTest(frame, target, positional[0] ?? UNKNOWN);
  const { result, others } =
    method === undefined ? { result: UNKNOWN, others: target } : callMethod(call, target, method);
  if (others.length === 0 && target.length > 0) return result;
  return join(result, invokeOrUnknown(call, evaluateMember(frame, callee, others, node), method));
}

/** What nothing is known of still takes callbacks, and gives a result that a guard may reveal. */
function invokeOrUnknown(call: Call, callee: Value, name = ''): Value {
  if (callee.some(({ kind }) => kind !== 'affected' && kind !== 'constant')) return invoke(call, callee);
  const unknown = call.frame.program.roots.get(call.node, '', { kind: 'parameter', name: '' });
  return invoke(call, [...callee, unknown.member(name)]);
}

export function invoke(call: Call, callee: Value): Value {
  let result = UNKNOWN;
  for (const atom of callee) result = join(result, invokeAtom(call, atom));
  return result;
}

/** Calls a function that was an argument of `call`. */
export function callBack({ frame, node }: Call, callback: Value | undefined, ...positional: Value[]): Value {
  return invoke({ frame, node, positional, isCallback: true }, callback ?? UNKNOWN);
}

function invokeAtom(call: Call, atom: Atom): Value {
  const { frame, node } = call;
  const { program } = frame;
  switch (atom.kind) {
    case 'closure': {
      const result = activate(frame, atom, call, node);
      const { prototype } = atom.definition;
      if (prototype) return join(result, [prototype]);
      return call.isCallback ? result : withNarrowing(call, atom, result);
    }
    case 'struct':
      return atom.self ? construct(call, atom) : UNKNOWN;
    case 'trail':
      return callGetter(call, atom) ?? callFunction(call, atom) ?? callOutside(call, atom);
    case 'unread': {
      const values = valuesOf(call);
      const read = values.some((value) => program.matters(value)) ? program.modules.read(frame, atom) : UNKNOWN;
      const { events } = atom;
      const found = read.map((part) => (events && part.kind === 'closure' ? { ...part, events } : part));
      if (found.length > 0) return invoke(call, found);
      const name = atom.members.join('.');
      const result = callOutside(call, program.roots.get(atom.file, name, { kind: 'local', name }));
      const later = () =>
        invoke(
          { ...call, frame: { ...frame, completion: 'normal' } },
          only('closure', program.modules.read(frame, atom)),
        );
      // A class that is constructed, or a factory: its methods may yet be handed a value that matters.
      return atom.members.length > 3 || atom.members.includes('()')
        ? result
        : [...result, { ...atom, members: [...atom.members, '()'], call: later }];
    }
    case 'list':
      addTo([atom], call.positional[0] ?? UNKNOWN);
      return UNKNOWN;
    case 'affected':
      return [atom];
    default:
      return UNKNOWN;
  }
}

function construct(call: Call, struct: Struct): Value {
  const constructors = only('closure', fieldOf([struct], CONSTRUCTOR)).slice(0, 1);
  invoke(call, constructors);
  checkModel(call, struct, constructors.length > 0);
  if (constructors.length > 0) return [struct];
  // A data class takes its fields in order or as keywords, and a model passes them to its base.
  const declared = [...struct.fields].filter(([, { value }]) => only('closure', value).length === 0);
  const inOrder = call.frame.module.semantics.hasDataClasses ? declared.slice(0, call.positional.length) : [];
  const named = only('struct', call.keywords).flatMap(({ fields }) => [...fields.keys()]);
  for (const [index, name] of [...inOrder.map(([name]) => name), ...named].entries()) {
    const given = index < inOrder.length ? call.positional[index] : fieldOf(call.keywords, name);
    const value = only('trail', given).filter((trail) => call.frame.program.contracts.isWeighty(trail));
    if (value.length > 0) cellOf(struct, name).shared = join(contentOf(struct.fields.get(name)), value);
  }
  const bases = only('trail', struct.spreads);
  // One that is filled from a provider's object has that object's members.
  const sources = only('struct', call.keywords).flatMap(({ spreads }) => only('trail', spreads));
  const copied = sources.filter((trail) => call.frame.program.contracts.carries(trail));
  return [struct, ...copied, ...held('affected', valuesOf(call)), ...only('affected', invoke(call, bases))];
}
