// Which server a repository talks to, and with which token.
// Anyone who can open a pull request can edit `server:`, so that line alone never earns a token.

import { CONFIG_FILE } from '../../checkout/config.ts';
import { baseUrl, publicUrl } from '../../net/urls.ts';
import { commandName } from '../../platform/command-name.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Subscriber } from '../../repository/pull/pull.ts';
import type { RepositoryConfig } from '../../schema/repository-config.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { connect } from '../connect.ts';
import { findLocalServer } from '../local-server.ts';
import { tokenFile } from './local-state.ts';

export interface Access {
  url: string;
  /** `HEADWATER_TOKEN`, where the user named this server or runs it. */
  given?: string;
  /** The subscriber token that this server issued to this machine. */
  saved?: string;
  /** That of the config file. */
  subscriptionId?: string;
  isLocal: boolean;
}

/** One spelling for each server, with no credentials. */
function canonical(url: string): string {
  return publicUrl(baseUrl(url, "The server's URL")).replace(/\/$/, '').replace('//localhost:', '//127.0.0.1:');
}

/** `named` is the user's own choice of server. Undefined where nothing names one. */
export function accessOf(dir: string, config: RepositoryConfig, named = process.env.HEADWATER_URL): Access | undefined {
  const local = findLocalServer()?.url;
  const target = named?.trim() || config.server || local;
  if (!target) return undefined;
  const url = canonical(target);
  const isLocal = url === local;
  return {
    url,
    given: named?.trim() || isLocal ? process.env.HEADWATER_TOKEN?.trim() || undefined : undefined,
    saved: config.subscription && tokenFile(dir, url, config.subscription).read(),
    subscriptionId: config.subscription,
    isLocal,
  };
}

/** What a token may not look up, it does not find. */
export function unlessForbidden<Answer>(request: Promise<Answer>): Promise<Answer | undefined> {
  return request.catch((error) => {
    if (error instanceof HeadwaterError && ['unauthenticated', 'forbidden', 'not-found'].includes(error.kind))
      return undefined;
    throw error;
  });
}

/** By whichever token is a subscription's own: that of the config file's, or else any. */
export async function findSubscriber({ url, given, saved, subscriptionId }: Access): Promise<Subscriber | undefined> {
  let found: Subscriber | undefined;
  for (const token of new Set([given, saved])) {
    if (!token || (found && found.subscription.id === subscriptionId)) continue;
    const server = connect({ url, token });
    const subscription = await unlessForbidden(server.get<Subscription>('/v1/subscriptions/self'));
    if (subscription) found = { server, subscription };
  }
  return found;
}

/** Why there is no token to send, and how to give one. `needed` says which. */
export function lackOfToken({ url }: Access, needed: string): HeadwaterError {
  const withheld = `HEADWATER_TOKEN is not sent to a server that only ${CONFIG_FILE} names. If ${url} is yours, set HEADWATER_URL to it.`;
  const absent = `This machine has no token for ${url}. Set HEADWATER_URL to it, and HEADWATER_TOKEN to ${needed}.`;
  return new HeadwaterError('input', process.env.HEADWATER_TOKEN ? withheld : absent);
}

export async function requireSubscriber(dir: string, config: RepositoryConfig): Promise<Subscriber> {
  const access = accessOf(dir, config);
  const subscriber = access && (await findSubscriber(access));
  if (subscriber) {
    const { id, repository } = subscriber.subscription;
    if (id === (config.subscription ?? id)) return subscriber;
    // Going on would report this repository's result under the other's name.
    const problem = `The token is that of ${repository} (${id}), but ${CONFIG_FILE} names ${config.subscription}.`;
    throw new HeadwaterError('input', `${problem} Set HEADWATER_TOKEN to this repository's own.`);
  }
  const subscribe = `"${commandName()} subscribe"`;
  if (access?.given ?? access?.saved) {
    const problem = `${access?.url} knows no subscription by this token: it was revoked, or is not a subscriber's.`;
    throw new HeadwaterError('unauthenticated', `${problem} Run ${subscribe} with an admin token for a new one.`);
  }
  if (!access || !config.subscription)
    throw new HeadwaterError('input', `This repository is not subscribed. Run ${subscribe} in it first.`);
  if (access.isLocal) throw new HeadwaterError('input', `This machine has no token for it yet. Run ${subscribe}.`);
  throw lackOfToken(access, "the subscription's token");
}
