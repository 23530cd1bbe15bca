// What a repository reads from its server.

import path from 'node:path';
import { z } from 'zod';
import { diskArtifacts } from '../../artifacts/disk.ts';
import { CONFIG_FILE } from '../../checkout/config.ts';
import { apiPath, type ServiceClient } from '../../net/service-client.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { describeIssues } from '../../platform/validate.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { PublicKey } from '../../schema/public-key.ts';
import type { RepositoryConfig } from '../../schema/repository-config.ts';
import { type CurrentFeed, currentSchema, publicKeySchema } from '../../schema/resources/feed.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { readListPages, requireSignedList } from './signed-list.ts';
import { type SortedSpecs, sortByTrust, trustedKeys } from './trust.ts';

export interface Feed extends SortedSpecs, Pick<CurrentFeed, 'cursor' | 'covered' | 'pending' | 'watched'> {
  /** The keys that are trusted, where one of them signed the list. */
  keys?: PublicKey[];
  /** The subscription's providers, where the server signed the list. */
  providers?: string[];
  /** The id of each verified spec, where the list is known to be whole. */
  inForce?: string[];
  warnings: string[];
}

const UNSIGNED =
  "The server's list is not signed, so a spec may be missing. " +
  'If the server is of release 0.1.0, upgrade it. Otherwise a proxy alters the list.';

const keysSchema = z.object({ keys: z.tuple([publicKeySchema], publicKeySchema) });
/** One unreadable spec must not hide the others, so each is validated by itself. */
const outlineSchema = currentSchema.extend({ specs: z.array(z.unknown()) });

function understood<Answer>(schema: z.ZodType<Answer>, answer: unknown, server: ServiceClient): Answer {
  const result = schema.safeParse(answer);
  if (result.success) return result.data;
  const issues = describeIssues(result.error);
  throw new HeadwaterError('unavailable', `${server.url} gave an answer that this version cannot read: ${issues}`);
}

/** Oldest first. */
export async function signingKeys(server: ServiceClient): Promise<[PublicKey, ...PublicKey[]]> {
  return understood(keysSchema, await server.get('/v1/keys'), server).keys;
}

/**
 * All that is in force for the client's subscription, checked against the pinned key. An old server cannot be told from
 * a relay that strips the signature, so an unsigned list never clears anything: it is refused or, given the
 * `subscription`, used with an `untrusted` entry for each provider. Where no key is pinned, the server is believed.
 */
export async function readFeed(
  server: ServiceClient,
  config: Pick<RepositoryConfig, 'signingKey' | 'subscription'>,
  subscription?: Pick<Subscription, 'id' | 'providers'>,
): Promise<Feed> {
  const pages = await readListPages(server);
  const [{ answer: first }] = pages;
  const { cursor, covered, pending, watched, issued } = understood(outlineSchema, first, server);
  // After the specs, so that a key that was rotated in between is known.
  const keys = await signingKeys(server);
  const trusted = trustedKeys(keys, config.signingKey ?? keys[0].publicKey);
  const { specs, untrusted } = sortByTrust(
    pages.flatMap(({ answer }) => answer?.specs ?? []),
    trusted,
  );
  const unpinned = `${CONFIG_FILE} pins no signing key, so the server's own was believed. "headwater subscribe" pins it.`;
  const feed = { specs, untrusted, cursor, covered, pending, warnings: config.signingKey ? [] : [unpinned] };

  if (first.signature) {
    requireSignedList(pages, trusted, config.subscription ?? subscription?.id);
    const verified = specs.filter(({ status }) => status === 'verified').map(({ id }) => id);
    const inForce = untrusted.length === 0 ? verified : undefined;
    return { ...feed, keys: trusted, providers: issued?.providers, watched, inForce };
  }
  if (!config.signingKey) return feed;
  if (!subscription?.providers.length) throw new HeadwaterError('unavailable', UNSIGNED);
  const doubts = subscription.providers.map((provider) => ({ id: 'list', provider, reason: UNSIGNED }));
  return { ...feed, untrusted: [...untrusted, ...doubts] };
}

/**
 * The drafts that await review. One that cannot be read or does not match its digest is left out.
 * Undefined for a server that offers none, which takes no findings either.
 */
export async function readDrafts(server: ServiceClient): Promise<ChangeSpec[] | undefined> {
  try {
    const { items } = await server.list<ChangeSpec>('/v1/feed/drafts');
    return sortByTrust(items, []).specs.filter(({ status }) => status === 'draft');
  } catch (error) {
    if (error instanceof HeadwaterError && error.kind === 'not-found') return undefined;
    throw error;
  }
}

/** Keeps each in the cache: `verify` and `repair` have no server to ask, and a provider's URL shows only its latest. */
export function artifactFetcher(server: ServiceClient, cacheFolder: string): (sha256: string) => Promise<Uint8Array> {
  return async (sha256) => {
    const response = await server.request('GET', apiPath`/v1/artifacts/${sha256}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    // A cache that cannot be written is no reason to go without the bytes.
    await diskArtifacts(path.join(cacheFolder, 'artifacts'))
      .put(bytes)
      .catch(() => undefined);
    return bytes;
  };
}
