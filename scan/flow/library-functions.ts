// Functions of libraries that hand on what they are given. A row in libraries/ names the model of each.
import type { FunctionModel } from '../../libraries/library.ts';
import { fromLibraries } from '../../libraries/lookup.ts';
import { type Constant, held, join, listOf, only, structOf, UNKNOWN, type Value } from '../values/values.ts';
import { readNamed } from './builtin-methods.ts';
import { type Call, callBack } from './calls.ts';
import { elementsOf, memberOf } from './members.ts';

type Model = (call: Call, first: Value, second: Value) => Value;

/** `result` takes the collection, and what the callback or the path makes of its items. */
function overItems(result: (collection: Value, mapped: Value) => Value): Model {
  return (call, collection, second) => {
    const [items, path] = [elementsOf(collection), only('constant', second)];
    const mapped = path.length > 0 ? readPath(call, items, path) : callBack(call, only('closure', second), items);
    return result(collection, mapped);
  };
}

/** A text names the function of a standard library that works in the same way. */
const MODELS: Record<FunctionModel, Model | string> = {
  same: 'structuredClone',
  parsesJson: 'JSON.parse',
  form: 'URLSearchParams',
  runs: 'asyncio.to_thread',
  errorAndResult: (_, first) => listOf(UNKNOWN, first),
  readsPath(call, subject, second) {
    const path = held('constant', [second]);
    if (path.length === 0) return readNamed(call, subject, call.node, 1);
    return join(readPath(call, subject, path), call.positional[2] ?? UNKNOWN);
  },
  picks: (call, subject) =>
    held('constant', call.positional.slice(1)).flatMap((key) =>
      structOf(String(key.value), readPath(call, subject, [key])),
    ),
  filters: overItems((collection) => collection),
  finds: overItems((collection) => elementsOf(collection)),
  maps: overItems((_, mapped) => listOf(mapped)),
  indexes: overItems((collection) => structOf('%any', elementsOf(collection))),
  groups: overItems((collection) => structOf('%any', collection)),
  visits: overItems(() => UNKNOWN),
};

const FUNCTIONS = fromLibraries<[RegExp, FunctionModel]>(({ functions }) => functions);

/** The model of a library's function, by its dotted name. `builtIns` are those of the standard libraries. */
export function libraryFunction(name: string, builtIns: ReadonlyMap<string, Model>): Model | undefined {
  const model = FUNCTIONS.find(([pattern]) => pattern.test(name))?.[1];
  const found = model && MODELS[model];
  return typeof found === 'string' ? builtIns.get(found) : found;
}

/** Each key may itself be a path, as `lines[0].id` is. */
function readPath({ frame, node }: Call, object: Value, keys: Constant[]): Value {
  let value = object;
  for (const key of keys) {
    const site = {
      at: key.at,
      expression: node,
      whole: node,
      object: node.args[0],
      style: 'get' as const,
      throws: false,
      facts: frame.facts,
    };
    for (const step of String(key.value).match(/[^.[\]]+/g) ?? []) {
      value = /^\d+$/.test(step) ? elementsOf(value) : memberOf(frame, value, step, site);
    }
  }
  return value;
}
