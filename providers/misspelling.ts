const SHORTEST = 4;
/** In a name this long, two slips still leave no doubt. */
const LONG = 8;

/** Whether at most `slips` letters that are added, missing, wrong or swapped turn one into the other. */
function isWithin(a: string, b: string, slips: number): boolean {
  if (a === b) return true;
  if (a[0] === b[0]) return isWithin(a.slice(1), b.slice(1), slips);
  if (slips === 0) return false;
  const rest = (fromA: number, fromB: number) => isWithin(a.slice(fromA), b.slice(fromB), slips - 1);
  return rest(1, 0) || rest(0, 1) || rest(1, 1) || (a[0] === b[1] && a[1] === b[0] && rest(2, 2));
}

/** The known id that `typed` is a misspelling of. */
export function intendedId(typed: string, known: readonly string[]): string | undefined {
  if (typed.length < SHORTEST || known.includes(typed)) return undefined;
  return known.find((id) => id.length >= SHORTEST && isWithin(typed, id, id.length >= LONG ? 2 : 1));
}
