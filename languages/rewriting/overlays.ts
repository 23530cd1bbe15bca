// A checker is asked several things in a row about one set of patched texts, and again about the original.

type Overlay = ReadonlyMap<string, string>;

const isSameOverlay = (a: Overlay, b: Overlay) =>
  a.size === b.size && [...a].every(([file, text]) => b.get(file) === text);

/** Keeps the results for no overlay and for the last one. */
export function rememberingLast<Result>(compute: (overlay: Overlay) => Result): (overlay?: Overlay) => Result {
  let unpatched: Result | undefined;
  let last: { overlay: Overlay; result: Result } | undefined;
  return (overlay = new Map()) => {
    if (overlay.size === 0) {
      unpatched ??= compute(overlay);
      return unpatched;
    }
    if (!last || !isSameOverlay(last.overlay, overlay)) last = { overlay: new Map(overlay), result: compute(overlay) };
    return last.result;
  };
}
