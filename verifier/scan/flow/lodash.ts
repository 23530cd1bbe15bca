// The functions of lodash and its kin that hand on a collection's items, or read members by name.
import { readNamed } from './builtin-methods.ts';
import { type Call, callBack } from './calls.ts';
import { elementsOf } from './members.ts';
import { join, joinAll, listOf, only, structOf, UNKNOWN, type Value } from './values.ts';

const NAME = /^(?:lodash(?:-es)?|underscore|es-toolkit|radash|remeda)(?:[./]\w+)?[./](\w+)(?:\.js)?$/;

/** What each gives, from its first argument and from what its callback makes of the items. */
const RESULTS: [RegExp, (collection: Value, mapped: Value) => Value][] = [
  [/^(sortBy|orderBy|filter|reject|uniq\w*|compact|take\w*|drop\w*|clone|omit\w*)$/, (collection) => collection],
  [/^(find|findLast|first|head|last|m(ax|in)By|sample)$/, elementsOf],
  [/^map$/, (_, mapped) => listOf(mapped)],
  [/^keyBy$/, (collection) => structOf('%any', elementsOf(collection))],
  [/^groupBy$/, (collection) => structOf('%any', collection)],
  [/^(each|forEach|some|every|(sum|mean|count)By)$/, () => UNKNOWN],
];

export function callLodash(call: Call, callee: string): Value | undefined {
  const name = NAME.exec(callee)?.[1];
  if (name === undefined) return undefined;
  const [subject = UNKNOWN, second = UNKNOWN] = call.positional;
  const keys = only('constant', joinAll(call.positional.slice(1).flatMap((value) => [value, elementsOf(value)])));
  const read = (object: Value, path: Value) =>
    only('constant', path)
      .flatMap(
        (key) =>
          String(key.value)
            .match(/[^.[\]]+/g)
            ?.map((step) => ({ ...key, value: /^\d+$/.test(step) ? Number(step) : step })) ?? [],
      )
      .reduce(
        (value, key) =>
          readNamed(
            { ...call, positional: [[key]], node: { ...call.node, args: call.node.args.slice(1) } },
            value,
            call.node.args[0] ?? call.node,
            0,
          ),
        object,
      );
  if (name === 'get') {
    const path = join(second, elementsOf(second));
    return only('constant', path).length > 0
      ? join(read(subject, path), call.positional[2] ?? UNKNOWN)
      : readNamed(call, subject, call.node, 1);
  }
  if (name === 'pick') return keys.flatMap((key) => structOf(String(key.value), read(subject, [key])));
  const result = RESULTS.find(([pattern]) => pattern.test(name))?.[1];
  if (!result || /^(omit|clone)/.test(name)) return result?.(subject, UNKNOWN);
  const items = elementsOf(subject);
  const isNamed = only('constant', second).length > 0;
  return result(subject, isNamed ? read(items, second) : callBack(call, only('closure', second), items));
}
