// Subscribes a repository, or brings its subscription up to date.

import { editRepositoryConfig, readRepositoryConfig } from '../../checkout/config.ts';
import { folderName, remoteName } from '../../checkout/identity.ts';
import { readInventory } from '../../inventory/read.ts';
import type { ServiceClient } from '../../net/service-client.ts';
import { commandName } from '../../platform/command-name.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Catalog } from '../../providers/catalog.ts';
import type { Sdk } from '../../repository/pull/coverage.ts';
import { readFeed, signingKeys } from '../../repository/pull/feed.ts';
import { installedOf, readUsage } from '../../repository/pull/subscription.ts';
import { trustedKeys } from '../../repository/pull/trust.ts';
import type { RepositoryConfig } from '../../schema/repository-config.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { connect } from '../connect.ts';
import { accessOf, findSubscriber, lackOfToken } from './access.ts';
import { createSubscription, findSubscription, updateSubscription } from './enrol.ts';
import { tokenFile } from './local-state.ts';

export interface SubscribeOptions {
  server?: string;
  repository?: string;
  provider?: string[];
  without?: string[];
  trustNewKey?: boolean;
}

export interface Subscribed extends Subscription {
  server: string;
  created: boolean;
  signingKey: string;
  /** Where this machine keeps the token. Absent where only the environment has it. */
  tokenFile?: string;
  sdks: Sdk[];
  warnings: string[];
}

const HEADER = ' Headwater: commit this file. It holds no secret.';

/** The oldest key, since every later one descends from it and specs keep the signature that they were given. */
async function keyToPin(server: ServiceClient, pinned: string | undefined): Promise<string> {
  const keys = await signingKeys(server);
  if (pinned) trustedKeys(keys, pinned);
  return pinned ?? keys[0].publicKey;
}

/** A relay could drop the request and make up its answer. Later pulls would not miss a provider that no code shows. */
async function requireProviders(server: ServiceClient, pinned: RepositoryConfig, wanted: string[]): Promise<void> {
  const { providers = [] } = await readFeed(server, pinned);
  const lacking = wanted.filter((id) => !providers.includes(id));
  if (lacking.length === 0) return;
  const advice = 'Look for a proxy between this machine and the server.';
  throw new HeadwaterError(
    'unavailable',
    `The server's signed list of providers lacks ${lacking.join(', ')}. ${advice}`,
  );
}

export async function subscribe(dir: string, catalog: Catalog, options: SubscribeOptions): Promise<Subscribed> {
  const inventory = await readInventory(dir, catalog);
  const config = await readRepositoryConfig(dir);
  const access = accessOf(dir, config, options.server);
  if (!access) {
    const advice = `Start one with "${commandName()} serve", or set HEADWATER_URL and HEADWATER_TOKEN.`;
    throw new HeadwaterError('unavailable', `No server is running on this machine. ${advice}`);
  }
  const { url, given, isLocal } = access;
  const subscriber = await findSubscriber(access);
  if (!subscriber && !given && !isLocal) throw lackOfToken(access, 'an enrol or admin token');
  const renames = options.repository !== undefined && options.repository !== subscriber?.subscription.repository;
  const drops = subscriber?.subscription.providers.some((id) => options.without?.includes(id));
  const needsAdmin = renames || drops;
  const server =
    subscriber && !(needsAdmin && (given || isLocal)) ? subscriber.server : connect({ url, token: given ?? '' });

  const signingKey = await keyToPin(server, options.trustNewKey ? undefined : config.signingKey);
  const { used, sdks, watched } = await readUsage(server, inventory);
  const repository = options.repository ?? remoteName(dir);
  const existing =
    subscriber?.subscription ?? (await findSubscription(server, { id: config.subscription, repository }));
  const wanted = new Set([...(existing?.providers ?? []), ...used, ...(options.provider ?? [])]);
  const providers = [...wanted].filter((id) => !options.without?.includes(id));
  if (providers.length === 0) {
    const advice = `Name one with --provider ID, or have the server watch its SDK: ${commandName()} watch npm:NAME`;
    throw new HeadwaterError('input', `No provider was found in ${dir}. ${advice}`);
  }

  const settings = { providers, installed: installedOf(sdks, providers) };
  const { subscription, created, token } = existing
    ? await updateSubscription(server, existing, { ...settings, ...(renames && { repository }) }, !subscriber)
    : await createSubscription(server, { ...settings, repository: repository ?? folderName(dir) });
  const saved = tokenFile(dir, url, subscription.id);
  if (token) await saved.write(token);
  await editRepositoryConfig(dir, (document) => {
    if (!document.contents && !document.commentBefore && !document.comment) document.commentBefore = HEADER;
    for (const [key, value] of Object.entries({ server: url, signingKey, subscription: subscription.id }))
      document.set(key, value);
  });

  const own = token ? connect({ url, token }) : subscriber?.server;
  if (own) await requireProviders(own, { signingKey, subscription: subscription.id }, providers);

  const unwatched = providers
    .filter((id) => !catalog.byId(id) && !watched.some(({ provider }) => provider === id))
    .map(
      (id) =>
        `The server watches no source of ${id}. An admin adds one: ${commandName()} watch TARGET --provider ${id}`,
    );
  return {
    ...subscription,
    server: url,
    created,
    signingKey,
    tokenFile: saved.read() && saved.path,
    sdks: sdks.filter(({ provider }) => providers.includes(provider)),
    warnings: [...inventory.warnings, ...unwatched],
  };
}
