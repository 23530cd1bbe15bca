// The methods of promises, lists, maps, strings and functions, in both languages.

import {
  type Atom,
  fieldOf,
  join,
  joinAll,
  layersOf,
  listOf,
  only,
  textsOf,
  UNKNOWN,
  type Value,
} from '../values/values.ts';
import { type Call, callBack, invoke } from './calls.ts';
import { addTo, itemsOf, setField, valuesOfPairs } from './collections.ts';
import { locate } from './frame.ts';
import { evaluateComparison, FIRST_PART, testPart } from './guards.ts';
import { elementsOf, readByValue } from './members.ts';
import { asHandler, spreadInto } from './objects.ts';
import { vouchedFor } from './predicates.ts';
import { validatorOf } from './schemas.ts';
import { concatenate } from './text.ts';

interface Method {
  /** The kinds of receiver that have it. A trail may be anything. */
  on: Atom['kind'][];
  /** It is the language's only where this holds; `db.find({…})` and `app.get('/', …)` are not. */
  when?: (call: Call) => boolean;
  run(call: Call, receiver: Value): Value;
}

const COLLECTION: Atom['kind'][] = ['list', 'trail'];
const ANY: Atom['kind'][] = ['trail', 'struct', 'list', 'constant', 'affected', 'test'];

const first = (call: Call) => call.positional[0] ?? UNKNOWN;
const takesFunction = (call: Call) =>
  call.node.args[0]?.kind !== 'object' && only('constant', first(call)).length === 0;
const takesNothing = (call: Call) => call.positional.length === 0;
const each = (call: Call, receiver: Value) => callBack(call, first(call), itemsOf(receiver));

function visiting(result: (passing: Value) => Value): Method {
  const run = (call: Call, receiver: Value) => {
    each(call, receiver);
    const vouched = vouchedFor(call.frame, first(call), itemsOf(receiver));
    return result(vouched.length > 0 ? listOf(vouched) : receiver);
  };
  return { on: COLLECTION, when: takesFunction, run };
}

const asPairs = (_: Call, receiver: Value) => listOf(listOf(UNKNOWN, itemsOf(receiver)));

const partTest = (form: string): Method => ({
  on: ['trail'],
  run: (call, text) => testPart(call.frame, text, first(call), form),
});

const METHODS: Record<string, Method> = {
  'then andThen': { on: ANY, run: (call, receiver) => callBack(call, first(call), receiver) },
  'catch finally': { on: ANY, run: (call, receiver) => join(receiver, callBack(call, first(call))) },
  map: { on: COLLECTION, when: takesFunction, run: (call, receiver) => listOf(each(call, receiver)) },
  flatMap: {
    on: COLLECTION,
    run(call, receiver) {
      const mapped = each(call, receiver);
      return listOf(join(mapped, elementsOf(mapped)));
    },
  },
  'forEach some every findIndex': visiting(() => UNKNOWN),
  'find findLast': visiting(elementsOf),
  filter: {
    ...visiting((receiver) => receiver),
    when: (call) =>
      only('closure', first(call)).length > 0 || /^Boolean$/.test(only('trail', first(call))[0]?.name ?? ''),
  },
  'sort toSorted': {
    on: COLLECTION,
    when: takesFunction,
    run(call, receiver) {
      callBack(call, join(first(call), fieldOf(call.keywords, 'key')), elementsOf(receiver), elementsOf(receiver));
      return receiver;
    },
  },
  reduce: {
    on: COLLECTION,
    run(call, receiver) {
      const start = call.positional[1] ?? elementsOf(receiver);
      const turn = (total: Value) => join(total, callBack(call, first(call), total, elementsOf(receiver)));
      const total = turn(start);
      return call.frame.program.matters(total, false) ? turn(total) : total;
    },
  },
  'slice reverse toReversed': { on: COLLECTION, run: (_, receiver) => receiver },
  flat: { on: ['list'], run: (_, receiver) => join(receiver, elementsOf(receiver)) },
  concat: { on: COLLECTION, run: (call, receiver) => joinAll([receiver, ...call.positional]) },
  'at shift': { on: COLLECTION, run: (_, receiver) => elementsOf(receiver) },
  'push append add unshift': { on: ['list'], run: (call, receiver) => addTo(receiver, joinAll(call.positional)) },
  extend: { on: ['list'], run: (call, receiver) => addTo(receiver, elementsOf(first(call))) },
  set: {
    on: ['list'],
    run(call, receiver) {
      const [key = UNKNOWN, value = UNKNOWN] = call.positional;
      return addTo(receiver, listOf(key, asHandler(call.frame, textsOf(key)[0] ?? '', value)));
    },
  },
  'has includes': {
    on: COLLECTION,
    run(call, receiver) {
      const entries = only('list', elementsOf(receiver));
      const collection = entries.length > 0 ? listOf(...entries.map(({ items }) => items[0] ?? UNKNOWN)) : receiver;
      return evaluateComparison(call.frame, 'contains', collection, first(call));
    },
  },
  'startsWith startswith': partTest('{}*'),
  'endsWith endswith': partTest('*{}'),
  'get pop': { on: ['trail', 'struct', 'list'], when: isLookUp, run: lookUp },
  values: { on: ['struct', 'list'], run: (_, receiver) => listOf(itemsOf(receiver)) },
  items: { on: ['struct', 'list'], when: takesNothing, run: asPairs },
  entries: { on: COLLECTION, when: takesNothing, run: asPairs },
  join: {
    on: ['list', 'constant'],
    run(call, receiver) {
      // Python's is a method of the separator.
      const [lists, separator] = only('list', receiver).length > 0 ? [receiver, first(call)] : [first(call), receiver];
      const texts = only('list', textsOf(separator)[0] === '/' ? lists : UNKNOWN).flatMap(({ items }) =>
        concatenate(call.frame, call.node, items.flatMap((item) => [separator, item]).slice(1)),
      );
      return join(texts, only('affected', elementsOf(lists)));
    },
  },
  split: {
    on: ['trail'],
    when: (call) => textsOf(first(call))[0] === '.',
    run: (_, receiver) =>
      listOf(
        only('trail', receiver).map((trail) => trail.member(FIRST_PART)),
        UNKNOWN,
      ),
  },
  update: {
    on: ['struct'],
    run(call, receiver) {
      for (const struct of only('struct', receiver)) spreadInto(struct, call.keywords ?? first(call));
      return UNKNOWN;
    },
  },
  // The same data in another form.
  'to_dict to_dict_recursive model_dump dict refresh copy clone toJSON': {
    on: ['trail', 'struct'],
    run: (_, receiver) => receiver,
  },
  'toString trim strip rstrip lstrip encode decode': {
    on: ['constant', 'trail', 'struct'],
    when: (call) => call.positional.every((value) => only('constant', value).length > 0),
    run: (_, receiver) => receiver,
  },
  'lower toLowerCase': { on: ['constant', 'trail'], when: takesNothing, run: (_, receiver) => receiver },
  bind: { on: ['closure', 'unread', 'trail'], run: (_, receiver) => receiver },
  call: {
    on: ['closure', 'unread'],
    run: (call, receiver) => invoke({ ...call, positional: call.positional.slice(1) }, receiver),
  },
  apply: {
    on: ['closure', 'unread'],
    run: (call, receiver) =>
      invoke({ ...call, positional: only('list', call.positional[1])[0]?.items ?? [] }, receiver),
  },
  // A task queue runs the task with these arguments.
  delay: { on: ['closure', 'unread'], run: invoke },
};

const BY_NAME = new Map(
  Object.entries(METHODS).flatMap(([names, method]) => names.split(' ').map((name) => [name, method])),
);

/** Calls the language's method on those receivers that have it, and leaves the others to the caller. */
export function callMethod(call: Call, receiver: Value, name: string): { result: Value; others: Value } {
  const forms = name === 'set' || name === 'append' ? only('struct', receiver).filter(({ isForm }) => isForm) : [];
  for (const form of forms) setField(call, form);
  const method = BY_NAME.get(name);
  if (!method || method.when?.(call) === false) return { result: UNKNOWN, others: receiver };
  const has = (atom: Atom) => {
    if (!method.on.includes(atom.kind)) return false;
    // A schema's `catch` gives a fallback, and is not that of a promise.
    if (name === 'catch' && atom.kind === 'trail' && validatorOf(atom).isKnown) return false;
    if (atom.kind === 'struct')
      return !layersOf(atom).some(({ fields }) => fields.has(name)) && (!atom.self || name === 'then');
    if (atom.kind !== 'trail' || method.on === ANY) return true;
    return !call.frame.program.contracts.isSdk(atom) && !isLibrary(atom);
  };
  const having = receiver.filter(has);
  const others = receiver.filter((atom) => !having.includes(atom));
  return { result: having.length > 0 ? method.run(call, having) : UNKNOWN, others };
}

/** A package, or a member of one, as `requests` and `os.environ` are, rather than data. */
function isLibrary(trail: Extract<Atom, { kind: 'trail' }>): boolean {
  return (
    trail.root.step.kind === 'import' &&
    trail.lineage().every(({ step }) => step.kind !== 'call') &&
    trail.depth < 2 &&
    !/^(environ|request)$/.test(trail.name ?? '')
  );
}

function isLookUp({ positional, keywords }: Call): boolean {
  const [key, fallback] = positional;
  if (keywords || positional.length > 2 || (only('closure', fallback).length > 0 && textsOf(key).length > 0))
    return false;
  return textsOf(key).every((text) => /^[\w.-]+$/.test(text));
}

function lookUp(call: Call, receiver: Value): Value {
  const { callee } = call.node;
  const values = valuesOfPairs(only('list', receiver));
  if (values.length > 0) return values;
  if (takesNothing(call)) return elementsOf(receiver);
  return readNamed(call, receiver, callee.kind === 'member' ? callee.object : callee, 0);
}

/** `object.get(key, fallback)` and `getattr(object, key, fallback)`, where the key is argument number `index`. */
export function readNamed(
  call: Call,
  object: Value,
  objectSpan: Call['node']['callee'],
  index: number,
  throws = false,
): Value {
  const { frame, node } = call;
  const at = locate(frame, node.args[index] ?? node);
  const site = {
    at,
    expression: node,
    whole: node,
    object: objectSpan,
    style: 'get' as const,
    throws,
    facts: frame.facts,
  };
  const [key = UNKNOWN, fallback = UNKNOWN] = call.positional.slice(index);
  return join(readByValue(frame, object, key, site), fallback);
}
