// Functions of the languages and their standard libraries that hand on what they are given.

import type { Trail } from '../values/trail.ts';
import {
  fieldOf,
  join,
  joinAll,
  listOf,
  newStruct,
  only,
  structOf,
  textsOf,
  UNKNOWN,
  type Value,
} from '../values/values.ts';
import { readNamed } from './builtin-methods.ts';
import { type Call, callBack, invoke } from './calls.ts';
import { applyType } from './casts.ts';
import { valuesOfPairs } from './collections.ts';
import { scopeWith } from './frame.ts';
import { doubtPresenceTest } from './implicit-reads.ts';
import { libraryFunction } from './library-functions.ts';
import { elementsOf, fieldValuesOf } from './members.ts';
import { spreadInto } from './objects.ts';
import { vouchedFor } from './predicates.ts';
import { adoptMethods, inherit, prototypeOf } from './prototypes.ts';
import { concatenate } from './text.ts';

type Builtin = (call: Call, first: Value, second: Value) => Value;

const same: Builtin = (_, first) => first;

function readByName(call: Call, object: Value, throws: boolean): Value {
  return readNamed(call, object, call.node.args[0] ?? call.node, 1, throws);
}

/** `value` and the keywords, for a function that runs or binds the one that it is given. */
const runWith = (call: Call, index: number) =>
  invoke({ ...call, positional: call.positional.slice(index + 1) }, call.positional[index] ?? UNKNOWN);

function formOf(fields?: Value): Value {
  const form = { ...newStruct(), isForm: true };
  if (fields) spreadInto(form, fields);
  return [form];
}

const FUNCTIONS: Record<string, Builtin> = {
  // A body is the same as its text. Text inside an SDK's result, such as a model's answer, holds other data.
  'JSON.parse json.load json.loads': ({ frame }, first) =>
    first.filter(
      (atom) => atom.kind !== 'trail' || atom.step.kind !== 'member' || !frame.program.contracts.isOfSdkResult(atom),
    ),
  'JSON.stringify json.dumps structuredClone Object.freeze Promise.resolve': same,
  'Proxy Promise.all copy.copy copy.deepcopy': same,
  'URLSearchParams FormData querystring.stringify urllib.parse.urlencode': (call, first) =>
    formOf(call.positional.length > 0 ? first : undefined),
  'Request urllib.request.Request': (call, first, second) => joinAll([first, second, call.keywords ?? UNKNOWN]),
  // A list stands for `resolve`, and collects what it is called with.
  Promise(call, first) {
    const resolved = listOf();
    callBack(call, first, resolved);
    return elementsOf(resolved);
  },
  'setTimeout setInterval': (call, first) => callBack(call, first, ...call.positional.slice(2)),
  'asyncio.run asyncio.wait_for util.promisify': same,
  'Set set frozenset list tuple iter reversed': (_, first) => (first.length > 0 ? first : listOf()),
  'Array.from': (call, first, second) =>
    second.length > 0 ? listOf(callBack(call, second, elementsOf(first))) : first,
  Map: (_, first) => [{ kind: 'list', items: [elementsOf(first)], isMap: true }],
  'Object.fromEntries': (_, first) =>
    only('struct', structOf('%any', valuesOfPairs(first))).map((struct) => ({ ...struct, open: true })),
  'Promise.allSettled': (_, first) =>
    only('list', first).flatMap(({ items }) => listOf(...items.map((item) => structOf('value', item)))),
  'Promise.race Promise.any': (_, first) => elementsOf(first),
  'asyncio.gather': (call) => listOf(...call.positional),
  'next anext': (_, first, second) => join(elementsOf(first), second),
  sorted: (call, first) =>
    join(first, only('affected', callBack(call, fieldOf(call.keywords, 'key'), elementsOf(first)))),
  'max min': (call, first) => {
    callBack(call, fieldOf(call.keywords, 'key'), elementsOf(first));
    return call.positional.length > 1 ? joinAll(call.positional) : elementsOf(first);
  },
  map: (call, first, second) => listOf(callBack(call, first, elementsOf(second))),
  filter: (call, first, second) => {
    const vouched = vouchedFor(call.frame, first, elementsOf(second));
    return join(
      vouched.length > 0 ? listOf(vouched) : second,
      only('affected', callBack(call, first, elementsOf(second))),
    );
  },
  'itertools.groupby': (call, first, second) =>
    listOf(listOf(callBack(call, join(second, fieldOf(call.keywords, 'key')), elementsOf(first)), first)),
  enumerate: (_, first) => listOf(listOf(UNKNOWN, elementsOf(first))),
  zip: (call) => listOf(listOf(...call.positional.map(elementsOf))),
  'dict types.SimpleNamespace': (call, first) => join(first, call.keywords ?? UNKNOWN),
  'Object.values': (_, first) => listOf(joinAll(only('struct', first).map(fieldValuesOf))),
  'Object.entries': (_, first) =>
    only('struct', first).flatMap((struct) => listOf(listOf(UNKNOWN, fieldValuesOf(struct)))),
  'Object.assign': (call, first) => {
    for (const struct of only('struct', first))
      for (const source of call.positional.slice(1)) {
        spreadInto(struct, source);
        if (!scopeWith(call.frame.scope, 'this')) adoptMethods(struct, source);
      }
    return first;
  },
  'Object.create': (_, first) => only('struct', first).filter(({ self }) => self),
  'util.inherits inherits Object.setPrototypeOf': (_, first, second) => {
    const prototypesOf = (value: Value) => [
      ...only('struct', value),
      ...only('closure', value).map(({ definition }) => prototypeOf(definition)),
    ];
    for (const prototype of prototypesOf(first)) inherit(prototype, prototypesOf(second));
    return first;
  },
  getattr: (call, first) => readByName(call, first, call.positional.length < 3),
  'Reflect.get': (call, first) => readByName(call, first, false),
  'hasattr Object.hasOwn Reflect.has': ({ frame }, first, second) => {
    doubtPresenceTest(frame, first, second);
    return only('trail', first).flatMap((trail) => textsOf(second).map((name) => trail.member(name)));
  },
  'typing.cast': (call, _, second) => (call.node.args[0] ? applyType(call.frame, second, call.node.args[0]) : second),
  'os.getenv': (call, _, second) => join(second, fieldOf(call.keywords, 'default')),
  URL(call, first, second) {
    const text = call.positional.length > 1 ? concatenate(call.frame, call.node, [second, first]) : first;
    return textsOf(text).length > 0 ? [...text, ...structOf('searchParams', formOf())] : text;
  },
  'urllib.parse.urljoin': (call, first, second) => concatenate(call.frame, call.node, [first, second]),
  'asyncio.to_thread': (call) => runWith(call, 0),
  'functools.partial': (call, first) => join(first, only('affected', runWith(call, 0))),
};

const BY_NAME = new Map(
  Object.entries(FUNCTIONS).flatMap(([names, run]) => names.split(' ').map((name) => [name, run])),
);

/** Undefined for any other function, and where nothing is known of what it hands on. */
export function callFunction(call: Call, callee: Trail): Value | undefined {
  const { kind } = callee.root.step;
  if (
    callee.depth > 2 ||
    callee.lineage().some(({ step }) => step.kind === 'call') ||
    (kind !== 'global' && kind !== 'import')
  )
    return undefined;
  const [first = UNKNOWN, second = UNKNOWN] = call.positional;
  const name = callee.names().join('.');
  const result = (BY_NAME.get(name) ?? libraryFunction(name, BY_NAME))?.(call, first, second);
  return result?.length ? result : undefined;
}
