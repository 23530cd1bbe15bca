// The contract between the orchestrator and a runner, in any language. Every message is one line of JSON.
//
//   orchestrator → runner's stdin    Setup, once; then a Run, and a reply to each Ask; then the next Run
//   runner's stdout → orchestrator   any number of Asks, each waiting for its reply; then { result: RunResult }
//
// A runner executes and records. What to send, what a stand-in holds and what a difference means are decided by the
// orchestrator. Each Run starts from freshly imported application code. A runner may exit after any result, and does
// when its input ends. What the application prints must not reach the runner's standard output.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/**
 * A recorded value: JSON, with `{ $: TAG, value? }` for what JSON lacks. Tags: `undefined`, `NaN`, `date` (ISO text,
 * or null when invalid), `standIn` (its path), `function`, `error` ("Name: message") and `opaque` (a type's name).
 * Instances, SDK objects and models are recorded as their fields, and bytes as text.
 */
export type Recorded = Json;

interface SourcePosition {
  /** Relative to the repository, with forward slashes. */
  file: string;
  /** Counts from 1. */
  line: number;
}

/** A place whose execution must be proved. `line` and `column` are those of `name`, as the scanner gives them. */
export interface Probe extends SourcePosition {
  column: number;
  name: string;
  /** What the change concerns, since `name` may be a variable that holds it. */
  member?: string;
  /** It sends a request over plain HTTP, and reads nothing. */
  isCall?: boolean;
}

export interface Setup {
  /** The repository, read-only. */
  root: string;
  /** Where each real SDK is unpacked, by package name. Every other package is a stand-in. */
  sdks: Record<string, string>;
  probes: Probe[];
  /** Files of the repository that replace a package or module, by import specifier. */
  standIns: Record<string, string>;
}

export interface HttpRequest {
  method: string;
  url: string;
  /** Names in lower case. */
  headers: Record<string, string>;
  body: string;
}

export interface HttpResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** What one parameter of the entry point receives. */
export type Argument = {
  name?: string;
} /** `part` is JavaScript only: the members that lead to what is wanted, as in `['headers', 'host']`. */ & (
  | { kind: 'request'; part?: string[] }
  | { kind: 'response' }
  /** `type` names the provider's type when the value is one of its objects, for SDKs that wrap them in classes. */
  | { kind: 'value'; value: Json; type?: string }
  /** `client` is JavaScript only: an SDK's class, an instance of which is better than a stand-in. */
  | { kind: 'standIn'; path: string; client?: { module: string; name: string } }
  /** JavaScript only: a destructured parameter. */
  | { kind: 'record'; members: Argument[] }
);

export interface Entry {
  file: string;
  /** `function` or `Class.method`. With neither this nor `line`, loading the file is the whole run. */
  name?: string;
  /** Where the function starts, which also finds one that has no name. */
  line?: number;
  /** JavaScript only: the same place as an offset, since one line may start several functions. */
  offset?: number;
}

/** The state of everything around the application. A runner may ignore it and send `env` and `standIn` asks instead. */
export interface World {
  /** The catalog's values for settings, by how their names end. */
  settings?: Record<string, string>;
  /** Whether look-ups in stand-ins find a row. */
  branch: 'found' | 'missing';
  /** Values fixed by stand-in path. */
  choices: Record<string, Json>;
  /** Variables fixed by name; null is unset. */
  env: Record<string, string | null>;
  /** What secrets hold, and what webhooks are signed with. */
  secret: string;
  /** JavaScript only: the application's own middleware runs before the handler. */
  middleware?: boolean;
}

export interface Run {
  entry: Entry;
  /** The incoming request, already signed. Fields that the code asks for and the body lacks are stand-ins. */
  request: HttpRequest;
  /** A runner fills parameters that are not listed: with the request where its framework would, else with a stand-in. */
  arguments: Argument[];
  world: World;
  /** The frozen clock, in milliseconds. Randomness and UUIDs restart from a fixed seed in each run. */
  now: number;
}

/** Each question that a runner may put during a run, with its reply. */
export interface Asks {
  /** Any outgoing request. The orchestrator records it as an effect, so the runner does not. */
  http: {
    /**
     * `via` is the SDK method that sent it, as the names that lead to it: `['Subscription', 'retrieve']`.
     * `given` has the arguments of that call.
     */
    question: { request: HttpRequest; via?: string[]; given?: Recorded[]; effectsSoFar: number };
    reply: HttpResponse;
  };
  /** An environment variable or a setting that the application reads. */
  env: { question: { name: string }; reply: { value: string | null } };
  /**
   * What a stand-in's attribute or call gives. A path reads like the code, without arguments:
   * `app.models.User.objects.filter().first().email`. No `value` means another stand-in.
   */
  standIn: { question: { path: string }; reply: { value?: Recorded } };
  /** JavaScript only: the module that an import names. */
  module: { question: { specifier: string; importer: string }; reply: ModuleSource };
}

export type Ask = { [Kind in keyof Asks]: { ask: Kind } & Asks[Kind]['question'] }[keyof Asks];

export type ModuleSource =
  /** Code of the repository, instrumented and as CommonJS. A module that is not `essential` may fail to load. */
  | { file: string; code: string; essential: boolean }
  /** The file of a real SDK. */
  | { sdk: string }
  | { standIn: string };

export interface Effect {
  /** `call` is a call of a stand-in or an assignment to one; `log` is a printed or logged line. */
  kind: 'call' | 'http' | 'log';
  /** The stand-in's path, or the method and the URL without its query. */
  name: string;
  /** Keyword arguments come last, as one object. */
  arguments: Recorded[];
}

export interface Failure {
  name: string;
  message: string;
  /** The innermost frame in the repository. */
  at?: SourcePosition;
}

export type Outcome =
  | { kind: 'returned'; value: Recorded }
  | { kind: 'responded'; status: number; body: Recorded; location?: string }
  /** Also when the application's own import fails. */
  | { kind: 'threw'; error: Failure }
  /** The entry point was not found, never finished, or met a limit. */
  | { kind: 'incomplete'; reason: string };

/** A value that would have sent a condition the other way. Optional: hints shorten the search for a path to a probe. */
export interface Hint {
  /**
   * `payload` is any value that the runner does not know as its own; `key` is then the member or variable's name.
   * `secret` is the key with which the code checked a signature.
   */
  subject: 'standIn' | 'env' | 'payload' | 'secret';
  key: string;
  seen?: Json;
  wanted: Json;
}

export interface RunResult {
  outcome: Outcome;
  /** In order. Calls made while importing are left out, unless loading the file is the whole run. */
  effects: Effect[];
  /** Indexes of the probes that were executed on something other than a stand-in. */
  reached: number[];
  /** Probes whose member was read from something that lacks it, where the runner can tell. They are not `reached`. */
  absent?: number[];
  /** Errors that the application caught, or that nothing awaited, after the first probe was reached. */
  swallowed: Failure[];
  /** Files of the repository that were loaded. */
  loaded: string[];
  /** The handler has middleware, which runs only if the World says so. */
  hasMiddleware?: boolean;
  /** In the order met. */
  hints: Hint[];
  /** What the run lacked, in words that tell the user what to supply. */
  missing: string[];
}

export type RunnerMessage = Ask | { result: RunResult };

/** Starts the entry of a run's `missing` which says that the SDK itself could not be loaded in the sandbox. */
export const SDK_NOT_LOADED = 'The SDK could not be loaded';

/** Is part of the entry of a run's `missing` which says that a file of the application threw as it was loaded. */
export const FILE_NOT_LOADED = ' failed to load ';
