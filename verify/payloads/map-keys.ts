// A free-form map, such as `metadata`, holds whatever the application put there. Its source says what that is.
import type { Outlines } from '../../scan/outline/outlines.ts';
import { NameUses } from '../../scan/outline/reads.ts';

/** For each of the members `maps`, the keys that a file reads from it or writes into it. */
export function mapKeysIn(outlines: Outlines, file: string, maps: readonly string[]): [map: string, keys: string[]][] {
  const uses = new NameUses(outlines.where([file], (text) => maps.some((name) => text.includes(name))));
  return maps.flatMap((name) => {
    const { members, given } = uses.of(name);
    return members.size + given.size > 0 ? [[name, [...new Set([...members, ...given])]]] : [];
  });
}
