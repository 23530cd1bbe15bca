/** Enough to reach a step's changes, and the bytes of a package's companions. */
const DEPTH = 4;

/** Copies only the lists and plain objects in which `replace` changes something. */
export function replacedWithin(value: unknown, replace: (value: unknown) => unknown, depth = DEPTH): unknown {
  const replaced = replace(value);
  const isHolder = Array.isArray(value) || value?.constructor === Object;
  if (replaced !== value || !isHolder || depth === 0) return replaced;
  const changed = Object.entries(value).flatMap(([key, member]) => {
    const next = replacedWithin(member, replace, depth - 1);
    return Object.is(next, member) ? [] : [[key, next]];
  });
  if (changed.length === 0) return value;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, Object.fromEntries(changed));
}
