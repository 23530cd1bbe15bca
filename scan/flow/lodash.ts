// The functions of lodash and its kin that hand on a collection's items, or read members by name.

import { type Constant, held, join, listOf, only, structOf, UNKNOWN, type Value } from '../values/values.ts';
import { readNamed } from './builtin-methods.ts';
import { type Call, callBack } from './calls.ts';
import { elementsOf, memberOf } from './members.ts';

const NAME = /^(?:lodash(?:-es)?|underscore|es-toolkit|radash|remeda)(?:[./]\w+)?[./](\w+)(?:\.js)?$/;

/** What each gives, from its first argument and from what its callback makes of the items. */
const RESULTS: [RegExp, (collection: Value, mapped: Value) => Value][] = [
  [/^(sortBy|orderBy|filter|reject|uniq\w*|compact|take\w*|drop\w*)$/, (collection) => collection],
  [/^(find|findLast|first|head|last|m(ax|in)By|sample)$/, elementsOf],
  [/^map$/, (_, mapped) => listOf(mapped)],
  [/^keyBy$/, (collection) => structOf('%any', elementsOf(collection))],
  [/^groupBy$/, (collection) => structOf('%any', collection)],
  [/^(each|forEach|some|every|(sum|mean|count)By)$/, () => UNKNOWN],
];

export function callLodash(call: Call, callee: string): Value | undefined {
  const name = NAME.exec(callee)?.[1];
  if (name === undefined) return undefined;
  const [subject = UNKNOWN, second = UNKNOWN, third = UNKNOWN] = call.positional;
  if (name === 'get') {
    const path = held('constant', [second]);
    return path.length > 0 ? join(readPath(call, subject, path), third) : readNamed(call, subject, call.node, 1);
  }
  if (name === 'pick') {
    const keys = held('constant', call.positional.slice(1));
    return keys.flatMap((key) => structOf(String(key.value), readPath(call, subject, [key])));
  }
  if (/^(omit\w*|clone)$/.test(name)) return subject;
  const result = RESULTS.find(([pattern]) => pattern.test(name))?.[1];
  const [items, path] = [elementsOf(subject), only('constant', second)];
  return result?.(
    subject,
    path.length > 0 ? readPath(call, items, path) : callBack(call, only('closure', second), items),
  );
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
