import type { AnyFunction } from '../../../libraries/runtime.ts';
import type { Effect, Failure, Hint, Run } from '../../protocol.ts';

export type AnyObject = Record<PropertyKey, unknown>;

export interface WatchedState {
  name: string;
  read: () => unknown;
  /** As JSON, once setting up was over. */
  before?: string;
}

const MOST_EFFECTS = 2000;
const MOST_HINTS = 200;

/** All that one run accumulates. Patched globals and cached SDKs outlive a run, so they reach it through `trace()`. */
class Trace {
  readonly effects: Effect[] = [];
  readonly hints = new Map<string, Hint>();
  readonly missing = new Set<string>();
  readonly swallowed: Failure[] = [];
  /** In the order executed, with repeats, so that the last can be taken back. */
  readonly hits: { probes: number[]; name?: string }[] = [];
  readonly absent: number[] = [];
  /** Where each text that the harness made up came from, to steer conditions on it. */
  readonly origins = new Map<unknown, Pick<Hint, 'subject' | 'key'>>();
  /** Functions given to stand-ins that nothing has called yet. */
  readonly callbacks = new Map<AnyFunction, string>();
  /** The entry point at depth 0, and the functions around it, as far as they exist yet. */
  readonly entries = new Map<number, () => AnyFunction | undefined>();
  readonly kept = new Set<WatchedState>();
  /** What was registered with routers, in order. `use` is shared by the routes after it. */
  readonly routes: { isShared: boolean; values: unknown[] }[] = [];
  /** The provider's client, for what would be injected under its name. */
  clientNamed: (name: string) => unknown = () => undefined;
  middleware: AnyFunction[] = [];
  /** Above 0 while code only sets itself up. */
  settingUp = 0;
  /** The entry point has been called. */
  isCalled = false;
  /** Work outside the event loop's sight. */
  pending = 0;
  /** The member that is about to be read by a computed key, and whether it is then used as a table or a method. */
  key = { name: '', isService: false };
  loadFailure: { error: unknown } | undefined;

  /** All the text that the provider has sent, to tell its values from the application's own. */
  received: string;

  constructor(readonly run: Run) {
    this.received = run.request.body + JSON.stringify([run.request.headers, run.arguments]);
  }

  addEffect(effect: () => Effect): void {
    if (this.settingUp > 0) return;
    if (this.effects.length >= MOST_EFFECTS) throw new RangeError(`More than ${MOST_EFFECTS} calls in one run`);
    this.effects.push(effect());
  }

  addHint(hint: Hint): void {
    this.hints.set(JSON.stringify(hint), hint);
    // The latest are the nearest to where the run ended.
    if (this.hints.size > MOST_HINTS) this.hints.delete(this.hints.keys().next().value ?? '');
  }

  setUp<Value>(action: () => Value): Value {
    this.settingUp += 1;
    try {
      return action();
    } finally {
      this.settingUp -= 1;
    }
  }
}

let current: Trace | undefined;

export function beginTrace(run: Run): Trace {
  current = new Trace(run);
  return current;
}

export function trace(): Trace {
  if (!current) throw new Error('No run has begun.');
  return current;
}

/** As written, which is right up to the first that is destructured or has a default. */
export function parameterNamesOf(action: AnyFunction | undefined): string[] {
  return (/^[^(]*\(([^)]*)/.exec(String(action))?.[1] ?? '').split(',').map((name) => name.trim());
}

export function isAnyObject(value: unknown): value is AnyObject {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}
