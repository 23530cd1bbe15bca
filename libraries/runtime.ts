// What the JavaScript runner hands to a library's code, which imports nothing of the runner's.

export type Members = Record<PropertyKey, unknown>;
export type AnyFunction = (...values: unknown[]) => unknown;

export interface Runtime {
  /** The run's incoming request. The names of its headers are in lower case. */
  sent(): { method: string; url: string; headers: Record<string, string>; body: string };
  /** Its headers, by `get(name)` and by `[name]`. */
  headers(): Members;
  /** Its body's fields. */
  parsedBody(): Members;
  /** The application's settings, each of which has a value. */
  env(): Members;
  /** A value that has every member and records every call. */
  standIn(path: string): Members & AnyFunction;
  /** The path of a stand-in, and undefined for any other value. */
  pathOf(value: unknown): string | undefined;
  /** A made-up value that suits the path's last name, or else a stand-in. */
  valueAt(path: string): unknown;
  /** The same value with text in place of each stand-in. */
  concrete(value: unknown): unknown;
  /** An error that ends the handler with a response when it is thrown. */
  earlyResponse(status: number, location?: unknown): Error;
  /** Runs a callback once the entry point has finished. */
  defer(callback: AnyFunction, label: string): void;
  /** Tells the search that the code compares a value with these, so that it can try each. */
  compared(value: unknown, options: unknown[]): void;
}

/** A handler's two arguments. They start as the standard ones of Fetch and of `node:http`. */
export interface HandlerExchange {
  request: Members;
  response: Members;
  url: URL;
  /** Answers the request. `status` is a number, or options that have one. */
  send(body?: unknown, status?: unknown): Members;
  setStatus(status: number): Members;
  /** Answers with this status when the handler returns, unless it has answered by then. */
  answerOnReturn(status: number): void;
  redirect(...values: unknown[]): Members;
  /** Records an effect. */
  recordCall(name: string, values: unknown[]): void;
}

export type ExchangeLayer = (
  exchange: HandlerExchange,
  runtime: Runtime,
) => {
  request?: Members;
  response?: Members;
  /** What happens when the handler assigns to a member of its first argument. */
  onAssign?: Record<string, (value: unknown) => unknown>;
};
