import type { Logger } from 'pino';
import { HttpError } from '../net/errors.ts';
import type { GitHubApp } from '../net/github/app.ts';
import type { Upstreams } from '../net/upstreams.ts';
import { HeadwaterError } from '../platform/errors.ts';
import type { AttemptOutcome, Claim } from '../store/notify/claims.ts';
import type { Store } from '../store/store.ts';
import { MESSAGE_FORMATS } from './formats/formats.ts';
import { outcomeOf } from './retry.ts';

/** Within the 15 to 30 s of Standard Webhooks, and shorter than a lease. */
const TIMEOUT_MS = 15_000;

export interface NotifyParts {
  store: Store;
  upstreams: Upstreams;
  log: Logger;
  publicUrl?: string;
  github?: GitHubApp;
}

/** Sends a delivery once, signed afresh, through the address guard. It never throws. */
export async function attempt(
  { store, upstreams, log, github }: NotifyParts,
  claim: Claim,
  publicUrl: string,
): Promise<AttemptOutcome> {
  const format = MESSAGE_FORMATS[claim.format];
  try {
    const context = { publicUrl, now: store.now(), store, github };
    const { url = claim.url, body, headers, trustOrigin } = await format.request(claim, context);
    const options = { headers: { 'content-type': 'application/json', ...headers }, trustOrigin, timeoutMs: TIMEOUT_MS };
    const receipt = await upstreams.http.post(url, body, options);
    if (receipt.status === 429) receipt.retryAfterMs ??= format.waitIn?.(receipt.text);
    return outcomeOf(claim, receipt);
  } catch (error) {
    if (error instanceof HttpError) return outcomeOf(claim, { error: `The request failed: ${error.problem}.` });
    if (error instanceof HeadwaterError) return outcomeOf(claim, { error: error.message });
    log.error({ error, delivery: claim.id }, 'A delivery could not be made');
    return outcomeOf(claim, { error: "It could not be made. The cause is in the server's log." });
  }
}

export async function recordOutcomes({ store, log }: NotifyParts, outcomes: readonly AttemptOutcome[]): Promise<void> {
  for (const { id, url, reason } of await store.deliveryQueue.record(outcomes)) {
    log.warn({ webhook: id }, `Webhook ${id} (${url}) is disabled, and its deliveries are held. ${reason}`);
  }
}
