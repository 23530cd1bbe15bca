// `pull --watch`: pulls again whenever the feed has news, for as long as the token holds.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ServiceClient } from '../../net/service-client.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { FeedPage } from '../../schema/resources/feed.ts';
import { note } from '../output.ts';

/** Below the idle limit of common proxies. */
const WAIT_SECONDS = 50;
/** Snoozes expire, dates come near and drafts arrive with no event. */
const REFRESH_MS = 3_600_000;
const UNFINISHED_MS = 60_000;
const PAUSE_MS = { least: 500, most: 30_000 };

export interface FeedPoll {
  server: ServiceClient;
  cursor: string;
  /** False where something should be tried again soon. */
  finished: boolean;
}

async function waitForNews({ server, cursor, finished }: FeedPoll): Promise<void> {
  const deadline = performance.now() + (finished ? REFRESH_MS : UNFINISHED_MS);
  while (performance.now() < deadline) {
    const floor = sleep(PAUSE_MS.least);
    const { events } = await server.get<FeedPage>('/v1/feed', { cursor, limit: 1, wait: WAIT_SECONDS });
    if (events.length > 0) return;
    // A server that is closing answers at once.
    await floor;
  }
}

/** A server that was restored from a backup refuses the cursor, and the next round brings a new one. */
const passes = (error: unknown, isWaiting: boolean): error is HeadwaterError =>
  error instanceof HeadwaterError && (error.kind === 'unavailable' || (isWaiting && error.kind !== 'unauthenticated'));

export async function watchFeed(round: () => Promise<FeedPoll>): Promise<never> {
  let trouble: string | undefined;
  for (let pause = PAUSE_MS.least; ; ) {
    let pulled: FeedPoll | undefined;
    try {
      pulled = await round();
      if (trouble) note('The server answers again.');
      trouble = undefined;
      await waitForNews(pulled);
      pause = PAUSE_MS.least;
    } catch (error) {
      if (!passes(error, pulled !== undefined)) throw error;
      if (error.message !== trouble) note(`${error.message} Trying again.`);
      trouble = error.message;
      // Spread out, so that a fleet does not return all at once.
      await sleep(pause * (0.5 + Math.random()));
      pause = Math.min(pause * 2, PAUSE_MS.most);
    }
  }
}
