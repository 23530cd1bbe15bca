// Reads the list of specs in force, and makes sure that it is whole, fresh and this subscription's own.

import { randomUUID } from 'node:crypto';
import type { ServiceClient } from '../../net/service-client.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { PublicKey } from '../../schema/public-key.ts';
import type { CurrentFeed } from '../../schema/resources/feed.ts';
import { listStatement } from '../../specs/list-signature.ts';
import { checkPasses, isSignedByOneOf } from './trust.ts';

/** A page as it was received, with what was asked for. */
export interface ListPage {
  asked: { nonce: string; page?: string };
  answer: CurrentFeed;
}

/** A fresh nonce makes a stale list detectable without trusting any clock. */
export async function readListPages(server: ServiceClient): Promise<[ListPage, ...ListPage[]]> {
  const nonce = randomUUID();
  const read = async (page?: string): Promise<ListPage> => ({
    asked: { nonce, page },
    answer: await server.get<CurrentFeed>('/v1/feed/current', { nonce, page }),
  });
  const pages: [ListPage, ...ListPage[]] = [await read()];
  for (let next = pages[0].answer?.next; next; next = pages.at(-1)?.answer?.next ?? null) pages.push(await read(next));
  return pages;
}

function objectionTo({ asked, answer }: ListPage, keys: readonly PublicKey[], subscriptionId: string | undefined) {
  const issued = answer?.issued;
  if (!issued || !checkPasses(() => isSignedByOneOf(keys, listStatement(answer), answer.signature)))
    return 'does not match its signature';
  if (issued.nonce !== asked.nonce || issued.page !== asked.page)
    return `is stale: it was signed at ${issued.at}, for another request`;
  if (subscriptionId && issued.subscription !== subscriptionId)
    return `is that of ${issued.subscription}, not of ${subscriptionId}`;
  return undefined;
}

/** Throws unless the server signed each page for this request. */
export function requireSignedList(
  pages: readonly ListPage[],
  keys: readonly PublicKey[],
  subscriptionId: string | undefined,
): void {
  const objection = pages.map((page) => objectionTo(page, keys, subscriptionId)).find(Boolean);
  if (!objection) return;
  const advice = 'Look for a proxy or a cache between this machine and the server.';
  throw new HeadwaterError('unavailable', `The server's list of specs ${objection}. ${advice}`);
}
