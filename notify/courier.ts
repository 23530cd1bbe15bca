// Sends the deliveries that are due. Any number of these may share a database.
import { setTimeout as sleep } from 'node:timers/promises';
import { startLoop } from '../platform/loop.ts';
import type { AttemptOutcome, Claim } from '../store/notify/claims.ts';
import { attempt, type NotifyParts, recordOutcomes } from './attempt.ts';
import { MESSAGE_FORMATS } from './formats/formats.ts';
import { createLanes } from './lanes.ts';
import { createPacer } from './pacer.ts';

const POLL_MS = 250;
const TRIM_MS = 600_000;
const BATCH = 1000;
/** Each holds a socket. */
const MOST_UNFINISHED = 8000;
/** In a burst, sending goes before bookkeeping for this long. A crash meanwhile only repeats what was sent. */
const UNRECORDED_MS = 1000;
const SHUTDOWN_GRACE_MS = 1000;

/** Gives the function that stops it. Deliveries that it cuts short go back in the queue. */
export function startCourier(parts: NotifyParts): () => Promise<void> {
  const { store, log } = parts;
  const pacer = createPacer();
  const lanes = createLanes();
  const unfinished = new Set<Claim>();
  const outcomes: AttemptOutcome[] = [];
  let more = false;
  let recordedAt = 0;

  // A whole batch ahead, so that sending does not wait for the round trips of the next claim.
  const hasRoom = () => pacer.waiting() <= BATCH && unfinished.size + BATCH <= MOST_UNFINISHED;

  function leave(claim: Claim): void {
    if (lanes.leave(claim) || (more && hasRoom()) || unfinished.size === 0) loop.wake();
  }

  async function deliver(claim: Claim, publicUrl: string): Promise<void> {
    outcomes.push(await attempt(parts, claim, publicUrl));
    unfinished.delete(claim);
    const { pauseMs } = MESSAGE_FORMATS[claim.format];
    if (pauseMs) setTimeout(leave, pauseMs, claim).unref();
    else leave(claim);
  }

  /** Outcomes are forgotten only once they are stored, so a database that is away loses none. */
  async function record(): Promise<void> {
    for (let left = outcomes.length; left > 0; left -= BATCH) {
      const batch = outcomes.slice(0, Math.min(left, BATCH));
      await recordOutcomes(parts, batch);
      outcomes.splice(0, batch.length);
    }
    recordedAt = performance.now();
  }

  async function claim(): Promise<void> {
    const due = await store.deliveryQueue.claim(BATCH, lanes.full(), lanes.fitting);
    more = due.more;
    if (due.claims.length === 0) return;
    const publicUrl = parts.publicUrl ?? (await store.publicUrl.get()) ?? '';
    for (const each of due.claims) {
      lanes.enter(each);
      unfinished.add(each);
    }
    pacer.add(due.claims.map((each) => () => deliver(each, publicUrl)));
    if (more && hasRoom()) loop.wake();
  }

  async function step(): Promise<void> {
    const isSending = (more || pacer.waiting() > 0) && performance.now() - recordedAt < UNRECORDED_MS;
    // What an answer asked for (a wait, or no more at all) must hold for the next claim.
    if (!isSending || outcomes.some(({ quietMs, disable }) => quietMs || disable)) await record();
    if (hasRoom()) await claim();
  }

  const loop = startLoop(step, POLL_MS, (error) => log.error({ error }, 'The delivery queue could not be read'));
  const trimming = startLoop(
    async () => (await store.deliveries.trim()) && trimming.wake(),
    TRIM_MS,
    (error) => log.error({ error }, 'Old deliveries could not be trimmed'),
  );
  const stopListening = store.signals.on('deliveries', loop.wake);
  loop.wake();
  trimming.wake();

  return async () => {
    stopListening();
    await Promise.all([loop.stop(), trimming.stop()]);
    const deadline = performance.now() + SHUTDOWN_GRACE_MS;
    while (unfinished.size > 0 && performance.now() < deadline) await sleep(10);
    pacer.stop();
    const cutShort = [...unfinished];
    try {
      await record();
      if (cutShort.length > 0) await store.deliveryQueue.release(cutShort);
    } catch (error) {
      log.error({ error }, 'Some deliveries were not recorded, and will be made again');
    }
  };
}
