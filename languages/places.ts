// Places in code, and the kinds of use that a change can touch there.

/** What reports call the language of a file that was read. */
export type Dialect = 'typescript' | 'javascript' | 'python';

/** UTF-16 offsets into the file's text as `decodeText` gives it, so with no byte order mark. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export type SiteKind =
  /** `a.b`, `a["b"]`, `a.get("b")` or `getattr(a, "b")` on a provider's value. */
  | 'read'
  | 'destructured-read'
  /** A call of a removed operation, method or class, or another use of a removed member of an SDK. */
  | 'call'
  | 'import'
  /** A read of a removed call's result that its replacement does not offer. */
  | 'result-read'
  /** A request parameter that is now wrong or missing. */
  | 'parameter'
  /** A retired value, such as a model's id. */
  | 'value'
  /** A handler for a webhook event that is no longer sent. */
  | 'event';
