// Brings sources, subscriptions and webhooks to a desired state. The whole state is checked before anything is changed.

import { isDeepStrictEqual } from 'node:util';
import { checkReceiver } from '../notify/receivers.ts';
import { HeadwaterError } from '../platform/errors.ts';
import { groupsOf } from '../platform/groups.ts';
import type { Catalog } from '../providers/catalog.ts';
import type { Applied, DesiredState } from '../schema/resources/apply.ts';
import type { NewSource } from '../schema/resources/sources.ts';
import type { Subscription } from '../schema/resources/subscriptions.ts';
import { type NewWebhook, rotationSchema } from '../schema/resources/webhooks.ts';
import { subscriptionSettings } from '../store/access/subscriptions.ts';
import type { Attribution } from '../store/database/database.ts';
import { DEFAULT_NAME, webhookSettings } from '../store/notify/registration.ts';
import { isPackageKind, shownLocation } from '../store/watching/addresses.ts';
import { sourcesOf } from '../watcher/targets.ts';
import { changeSource, checkSource, DEFAULT_SETTINGS, watchSource } from '../watcher/watch.ts';
import type { Installation } from './installation.ts';
import { refuseMisspelled } from './known-providers.ts';

type Item = Applied['items'][number];
type Issued = Pick<Item, 'token' | 'secret'>;
type Action = Item & { run(): Promise<Issued | undefined> };

const sourceKey = ({ provider, kind, location }: NewSource) => `${provider} ${kind} ${location}`;
const issuingNothing = async (work?: Promise<unknown>) => void (await work);

interface Kind<Wanted, Held> {
  type: Item['type'];
  keyOf(item: Wanted | Held): string;
  nameOf(item: Wanted | Held): string;
  create(wanted: Wanted): Promise<Issued | undefined>;
  change(wanted: Wanted, held: Held): Promise<unknown>;
  remove(held: Held): Promise<unknown>;
}

function plan<Wanted extends object, Held extends Wanted>(
  kind: Kind<Wanted, Held>,
  wanted: Wanted[],
  held: Held[],
): Action[] {
  const { type } = kind;
  const left = groupsOf(held, kind.keyOf);
  const seen = new Set<string>();
  const actions = wanted.map((item): Action => {
    const [key, name] = [kind.keyOf(item), kind.nameOf(item)];
    if (seen.has(key)) throw new HeadwaterError('input', `The ${type} ${name} is listed twice. Keep one.`);
    seen.add(key);
    const [current, twin] = left.get(key) ?? [];
    if (twin) throw new HeadwaterError('conflict', `The server has more than one ${type} ${name}. Remove all but one.`);
    left.delete(key);
    if (!current) return { type, name, action: 'created', run: () => kind.create(item) };
    if (isDeepStrictEqual({ ...current, ...item }, current))
      return { type, name, action: 'unchanged', run: issuingNothing };
    return { type, name, action: 'changed', run: () => issuingNothing(kind.change(item, current)) };
  });
  const removal = (item: Held): Action => ({
    type,
    name: kind.nameOf(item),
    action: 'removed',
    run: () => issuingNothing(kind.remove(item)),
  });
  return [...actions, ...[...left.values()].flat().map(removal)];
}

function sourcesIn(entries: DesiredState['sources'], catalog: Catalog): NewSource[] {
  return (entries ?? []).flatMap(({ target, kind, location, ...rest }) =>
    sourcesOf({ target: target ?? `${kind}:${location}`, ...rest }, catalog),
  );
}

/** A provider that the state itself watches, or that a repository subscribes to already, is meant as it is spelled. */
async function checkProviders(installation: Installation, state: DesiredState): Promise<void> {
  const named = [...(state.subscriptions ?? []), ...(state.channels ?? [])].flatMap(({ providers }) => providers ?? []);
  const watched = sourcesIn(state.sources, await installation.catalog()).map(({ provider }) => provider);
  const subscribed = (await installation.store.subscriptions.all()).flatMap(({ providers }) => providers);
  await refuseMisspelled(installation, [...new Set(named)], [...new Set([...watched, ...subscribed])]);
}

/**
 * The wanted source that each held one has become: a provider's one document of a kind that leaves the state as one
 * other joins it. Removing and creating them would lose the baseline.
 */
function movesAmong(wanted: NewSource[], held: NewSource[]): Map<NewSource, NewSource> {
  const onlyIn = (own: NewSource[], others: NewSource[]) => {
    const shared = new Set(others.map(sourceKey));
    const documents = own.filter((source) => !isPackageKind(source.kind) && !shared.has(sourceKey(source)));
    return groupsOf(documents, ({ provider, kind }) => `${provider} ${kind}`);
  };
  const joining = onlyIn(wanted, held);
  const moves = new Map<NewSource, NewSource>();
  for (const [key, leaving] of onlyIn(held, wanted)) {
    const successors = joining.get(key);
    if (leaving.length === 1 && successors?.length === 1) moves.set(leaving[0], successors[0]);
  }
  return moves;
}

async function planSources(
  { store, upstreams, catalog }: Installation,
  entries: DesiredState['sources'],
  prune: boolean,
  act: Attribution,
) {
  if (entries === undefined) return [];
  const { installed, ...defaults } = DEFAULT_SETTINGS;
  const named = sourcesIn(entries, await catalog());
  const wanted = await Promise.all(named.map((source) => checkSource({ ...defaults, ...source }, upstreams)));
  const held = await store.sources.list();
  const moves = prune ? movesAmong(wanted, held) : undefined;
  return plan<NewSource, NewSource & { id: string }>(
    {
      type: 'source',
      keyOf: (source) => sourceKey(moves?.get(source) ?? source),
      nameOf: ({ provider, kind, location }) => `${provider} ${kind}:${shownLocation(location)}`,
      create: (source) => issuingNothing(watchSource(store, source, act)),
      change: ({ provider: _provider, kind: _kind, location, ...settings }, current) =>
        changeSource(
          { store, upstreams },
          current.id,
          { ...settings, ...(location !== current.location && { location }) },
          act,
        ),
      remove: ({ id }) => store.sources.remove(id, act),
    },
    wanted,
    held,
  );
}

async function planSubscriptions(
  { store: { subscriptions } }: Installation,
  entries: DesiredState['subscriptions'],
  act: Attribution,
) {
  if (entries === undefined) return [];
  const nameOf = ({ repository }: { repository: string }) => repository;
  return plan<ReturnType<typeof subscriptionSettings>, Subscription>(
    {
      type: 'subscription',
      keyOf: nameOf,
      nameOf,
      create: async (wanted) => ({ token: (await subscriptions.create(wanted, act)).token }),
      change: (wanted, { id }) => subscriptions.update(id, wanted, act),
      remove: ({ id }) => subscriptions.remove(id, act),
    },
    (entries ?? []).map(subscriptionSettings),
    await subscriptions.all(),
  );
}

type WantedWebhook = ReturnType<typeof webhookSettings> & { repository: string | null; secret?: string };

/** The state manages channels by name, and of each subscription only its default webhook. */
async function planWebhooks({ store, upstreams }: Installation, state: DesiredState, act: Attribution) {
  const { webhooks, subscriptions } = store;
  const nameOf = ({ repository, name }: WantedWebhook) => repository ?? name;

  async function wantedOf(request: NewWebhook, repository: string | null): Promise<WantedWebhook> {
    await checkReceiver(upstreams, request.url, `The URL of ${repository ?? request.name}`);
    return { ...webhookSettings(request), repository, ...(request.secret && { secret: request.secret }) };
  }

  /** A subscription's webhook takes no filter. */
  function requestOf({ repository, secret: _, ...settings }: WantedWebhook) {
    return repository === null ? settings : { url: settings.url, format: settings.format };
  }

  const kindOf = (type: Item['type']): Kind<WantedWebhook, WantedWebhook & { id: string }> => ({
    type,
    keyOf: nameOf,
    nameOf,
    async create(wanted) {
      const { repository, secret, format } = wanted;
      const owners = repository === null ? undefined : await subscriptions.list({ repository, limit: 1 });
      const made = await webhooks.create({ ...requestOf(wanted), secret, subscriptionId: owners?.items[0]?.id }, act);
      return format === 'standard' && !secret ? { secret: made.secret } : undefined;
    },
    async change(wanted, { id, secret }) {
      await webhooks.update(id, requestOf(wanted), act);
      if (wanted.secret && wanted.secret !== secret)
        await webhooks.rotate(id, rotationSchema.parse({ secret: wanted.secret }), act);
    },
    remove: ({ id }) => webhooks.remove(id, act),
  });

  const held = await webhooks.all();
  const listed = new Set(state.subscriptions?.map(({ repository }) => repository));
  const own = state.subscriptions?.flatMap(({ repository, webhook }) => (webhook ? wantedOf(webhook, repository) : []));
  const heldOwn = held.filter(({ repository, name }) => repository && listed.has(repository) && name === DEFAULT_NAME);
  const actions = plan(kindOf('webhook'), await Promise.all(own ?? []), heldOwn);
  if (state.channels === undefined) return actions;
  const channels = await Promise.all((state.channels ?? []).map((channel) => wantedOf(channel, null)));
  return [
    ...actions,
    ...plan(
      kindOf('channel'),
      channels,
      held.filter(({ repository }) => repository === null),
    ),
  ];
}

/** Only with `prune` is anything removed, and then only from a list that the state has. */
export async function apply(
  installation: Installation,
  state: DesiredState,
  { dryRun, prune }: { dryRun: boolean; prune: boolean },
  act: Attribution,
): Promise<Applied> {
  await checkProviders(installation, state);
  const actions = [
    ...(await planSources(installation, state.sources, prune, act)),
    ...(await planSubscriptions(installation, state.subscriptions, act)),
    ...(await planWebhooks(installation, state, act)),
  ];
  const items: Item[] = [];
  for (const { run, ...item } of actions.filter(({ action }) => prune || action !== 'removed')) {
    items.push({ ...item, ...(!dryRun && (await run())) });
  }
  return { items };
}
