// Keeps downloads from crowding one server.
import { wait } from './deadline.ts';

const REQUESTS_PER_ORIGIN = 6;
/** One URL's `Retry-After` pauses its whole origin, but no longer than this: the others may not be limited at all. */
const LONGEST_PAUSE_MS = 5000;

export interface Politeness {
  /** Runs `request` when the origin has room for it and is not paused. Turns are first come, first served. */
  inTurn<T>(origin: string, signal: AbortSignal | undefined, request: () => Promise<T>): Promise<T>;
  pause(origin: string, milliseconds: number): void;
}

interface Lane {
  running: number;
  waiting: Set<() => void>;
}

function waitInLine({ waiting }: Lane, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const leave = () => {
      waiting.delete(proceed);
      reject(signal?.reason);
    };
    const proceed = () => {
      waiting.delete(proceed);
      signal?.removeEventListener('abort', leave);
      resolve();
    };
    waiting.add(proceed);
    signal?.addEventListener('abort', leave, { once: true });
  });
}

export function createPoliteness(): Politeness {
  const lanes = new Map<string, Lane>();
  const pausedUntil = new Map<string, number>();

  return {
    async inTurn(origin, signal, request) {
      signal?.throwIfAborted();
      const lane = lanes.get(origin) ?? { running: 0, waiting: new Set() };
      lanes.set(origin, lane);
      if (lane.running < REQUESTS_PER_ORIGIN) lane.running += 1;
      else await waitInLine(lane, signal);
      try {
        const pause = (pausedUntil.get(origin) ?? 0) - performance.now();
        if (pause > 0) await wait(pause, signal);
        else pausedUntil.delete(origin);
        return await request();
      } finally {
        const [next] = lane.waiting;
        if (next) next();
        else if (--lane.running === 0) lanes.delete(origin);
      }
    },

    pause(origin, milliseconds) {
      const until = performance.now() + Math.min(milliseconds, LONGEST_PAUSE_MS);
      pausedUntil.set(origin, Math.max(until, pausedUntil.get(origin) ?? 0));
    },
  };
}
