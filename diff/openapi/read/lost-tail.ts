// What a document lacks of the end of the one before it. A cut takes all that follows it, at every depth at once.
import { isDeepStrictEqual } from 'node:util';

/** The last members of one object or list, which the new document lacks. */
interface Loss {
  /** The keys that lead to the object or list. */
  place: string[];
  /** The keys of an object, or the items of a list. */
  names: unknown[];
  /** Each text within them, and for a `$ref` the name that it ends with. */
  mentions: Set<unknown>;
}

export interface LostTail {
  /** Outermost first. */
  losses: Loss[];
  /** Nothing else differs: the new document is the start of the old one. */
  isOnlyChange: boolean;
}

const membersOf = (value: unknown) => (typeof value === 'object' && value !== null ? Object.entries(value) : []);

function mentionsIn([key, value]: [string, unknown]): string[] {
  if (typeof value !== 'string') return membersOf(value).flatMap(mentionsIn);
  return [key === '$ref' ? value.slice(value.lastIndexOf('/') + 1) : value];
}

/** Follows the last member of `next` inwards. Undefined where nothing is lost after it. */
export function lostTail(old: unknown, next: unknown): LostTail | undefined {
  const losses: Loss[] = [];
  const place: string[] = [];
  const earlier: [unknown, unknown][] = [];
  for (let [whole, start] = [old, next]; ; ) {
    const [before, after] = [membersOf(whole), membersOf(start)];
    const [lastKey = '', lastValue] = after.at(-1) ?? [];
    const at = after.length > 0 ? before.findIndex(([key]) => key === lastKey) : -1;
    if (at < 0) {
      const isCutText = typeof whole === 'string' && typeof start === 'string' && whole.startsWith(start.trimEnd());
      if (!isCutText) earlier.push([whole, start]);
      break;
    }
    const kept = new Set(after.map(([key]) => key));
    const lost = before.slice(at + 1).filter(([key]) => !kept.has(key));
    // A list that lost an earlier item is shorter too, but no longer has the same one in its last place.
    const isList = Array.isArray(whole);
    const hasShifted = isList && isDeepStrictEqual(lastValue, before.at(-1)?.[1]);
    if (lost.length > 0 && !hasShifted)
      losses.push({
        place: [...place],
        names: lost.map(([key, value]) => (isList ? value : key)),
        mentions: new Set(lost.flatMap(mentionsIn)),
      });
    earlier.push([before.slice(0, at), after.slice(0, -1)]);
    place.push(lastKey);
    [whole, start] = [before[at]?.[1], lastValue];
  }
  if (losses.length === 0) return undefined;
  return { losses, isOnlyChange: earlier.every(([before, after]) => isDeepStrictEqual(before, after)) };
}

/** Whole paths, or whole members of one path, such as its operations. */
const isOfEndpoints = ({ place }: Loss) => place[0] === 'paths' && place.length <= 2;

const isOfRequired = ({ names }: Loss) => names.length === 1 && names[0] === 'required';

/**
 * Whether only a cut explains it. An edit deletes at two depths because one part names the other, as a property and
 * the schema that it refers to, or a property and its place in `required`. Or it drops `required` at each depth. Or
 * it retires a feature's endpoints, which often stand last because they were added last.
 */
export function isCut({ losses, isOnlyChange }: LostTail): boolean {
  const names = (one: Loss, other: Loss) => other.names.some((name) => one.mentions.has(name));
  const areRelated = (one: Loss, other: Loss) =>
    names(one, other) || names(other, one) || [one, other].every(isOfRequired);
  const standsAlone = (loss: Loss) => !losses.some((other) => other !== loss && areRelated(loss, other));
  return isOnlyChange && losses.length > 1 && losses.some(standsAlone) && !losses.every(isOfEndpoints);
}
