/** A pass over a text that may be large. It yields now and then, so that other requests get their turn. */
export type TextSearch<Result> = Generator<void, Result>;

/** Where a pointer leads. Unless it is `exact`, that is the nearest enclosing place that could be found. */
export interface PointerPlace {
  offset: number;
  exact: boolean;
}

/** Tokens or lines between pauses: a few milliseconds' worth. */
export const STEPS_A_TURN = 20_000;

export async function finish<Result>(search: TextSearch<Result>): Promise<Result> {
  for (;;) {
    const { done, value } = search.next();
    if (done) return value;
    await new Promise(setImmediate);
  }
}

/** The offset at which each line starts. */
export function* lineStarts(text: string): Generator<number> {
  yield 0;
  for (let end = text.indexOf('\n'); end !== -1 && end + 1 < text.length; end = text.indexOf('\n', end + 1))
    yield end + 1;
}

export function lineFrom(text: string, start: number): string {
  const end = text.indexOf('\n', start);
  return text.slice(start, end === -1 ? undefined : end).trimEnd();
}
