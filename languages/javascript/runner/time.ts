// A frozen clock, repeatable randomness, and timers that fire at once when nothing else can happen.
import crypto from 'node:crypto';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import type { AnyFunction } from '../../../libraries/runtime.ts';
import { trace } from './trace.ts';

const { setImmediate: nextTurn, setTimeout: wait } = { ...timerPromises };
const MOST_TIMERS = 100;
/** How long a run that has not finished may do nothing visible: a thread may still be hashing or reading a file. */
const PATIENCE_MILLISECONDS = 150;

const scheduled = new Map<object, { due: number; fire: () => void }>();
let elapsed = 0;
let seed = 0;

export function resetTime(): void {
  scheduled.clear();
  elapsed = 0;
  seed = 1;
}

/** The minimal standard generator of Park and Miller. */
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

function fill<View extends ArrayBufferView>(view: View): View {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  bytes.set(bytes.map(() => random() * 256));
  return view;
}

function randomUUID(): string {
  const digits = fill(Buffer.alloc(15)).toString('hex');
  return digits.replace(/(.{8})(.{4})(.{3})(.{3})(.{12})/, '$1-$2-4$3-a$4-$5');
}

function randomBytes(size: number, done?: AnyFunction): Buffer {
  const bytes = fill(Buffer.alloc(size));
  if (done) queueMicrotask(() => done(null, bytes));
  return bytes;
}

function timerHandle(): object {
  const handle: object = { ref: () => handle, unref: () => handle, refresh: () => handle, hasRef: () => true };
  return handle;
}

function schedule(action: AnyFunction, delay = 0, ...values: unknown[]): object {
  const handle = timerHandle();
  scheduled.set(handle, { due: elapsed + (Number(delay) || 0), fire: () => action(...values) });
  return handle;
}

/** Web Crypto works on other threads, where the event loop gives no sign of it. */
function countWebCrypto(): void {
  const subtle = Object.getPrototypeOf(crypto.subtle);
  for (const name of Object.getOwnPropertyNames(subtle).filter((name) => name !== 'constructor')) {
    const method = subtle[name];
    subtle[name] = function (this: unknown, ...values: unknown[]) {
      const counted = trace();
      counted.pending += 1;
      return method.apply(this, values).finally(() => {
        counted.pending -= 1;
      });
    };
  }
}

export function replaceTime(): void {
  const now = () => trace().run.now;
  globalThis.Date = new Proxy(Object.assign(Date, { now }), {
    construct: (real, values, subclass) => Reflect.construct(real, values.length > 0 ? values : [now()], subclass),
    apply: (real) => new real(now()).toString(),
  });
  Math.random = random;
  performance.now = () => 0;
  const randomInt = (low: number, high?: number) => (high === undefined ? 0 : low);
  Object.assign(crypto, { randomUUID, randomBytes, randomInt, randomFillSync: fill });
  Object.assign(Object.getPrototypeOf(globalThis.crypto), { randomUUID, getRandomValues: fill });
  const clear = (handle: object) => scheduled.delete(handle);
  const virtual = { setTimeout: schedule, clearTimeout: clear, setInterval: timerHandle, clearInterval: clear };
  Object.assign(globalThis, virtual);
  Object.assign(timers, virtual);
  Object.assign(timerPromises, {
    setTimeout: (delay: number, value: unknown) =>
      new Promise((resolve) => schedule(resolve as AnyFunction, delay, value)),
  });
  countWebCrypto();
}

function isBusy(): boolean {
  return trace().pending > 0 || process.getActiveResourcesInfo().some((name) => /^(FSReq|CloseReq)/.test(name));
}

async function becomeIdle(): Promise<void> {
  for (let quietTurns = 0; quietTurns < 3; ) {
    await nextTurn();
    quietTurns = isBusy() ? 0 : quietTurns + 1;
  }
}

/** Lets everything that was started run, until nothing is left. `isFinished` tells whether to wait for more. */
export async function settle(isFinished: () => boolean): Promise<void> {
  for (let fired = 0, waited = 0; fired < MOST_TIMERS; ) {
    await becomeIdle();
    const [next] = [...scheduled].sort(([, a], [, b]) => a.due - b.due);
    if (next) {
      const [handle, { due, fire }] = next;
      scheduled.delete(handle);
      elapsed = due;
      fired += 1;
      queueMicrotask(fire);
    } else if (isFinished() || waited >= PATIENCE_MILLISECONDS) return;
    else waited += await wait(10, 10);
  }
}
