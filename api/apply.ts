// Brings sources and subscriptions to a desired state. The whole state is checked before anything is changed.
import { isDeepStrictEqual } from 'node:util';
import { HeadwaterError } from '../schema/errors.ts';
import type { Applied, DesiredState } from '../schema/resources/apply.ts';
import type { NewSource } from '../schema/resources/sources.ts';
import type { Subscription } from '../schema/resources/subscriptions.ts';
import { subscriptionSettings } from '../store/access/subscriptions.ts';
import type { Act } from '../store/database/database.ts';
import { shownLocation, sourcesOf } from '../watcher/targets.ts';
import { checkSource, DEFAULT_SETTINGS, watchSource } from '../watcher/watch.ts';
import type { Installation } from './installation.ts';

type Item = Applied['items'][number];
/** `run` may give a new subscription's token. */
type Action = Item & { run(): Promise<unknown> };

interface Kind<Wanted, Held> {
  type: Item['type'];
  keyOf(item: Wanted | Held): string;
  nameOf(item: Wanted | Held): string;
  create(wanted: Wanted): Promise<unknown>;
  change(wanted: Wanted, held: Held): Promise<unknown>;
  remove(held: Held): Promise<unknown>;
}

function plan<Wanted extends object, Held extends Wanted>(
  kind: Kind<Wanted, Held>,
  wanted: Wanted[],
  held: Held[],
): Action[] {
  const { type } = kind;
  const left = new Map(held.map((item) => [kind.keyOf(item), item]));
  const seen = new Set<string>();
  const actions = wanted.map((item): Action => {
    const [key, name] = [kind.keyOf(item), kind.nameOf(item)];
    if (seen.has(key)) throw new HeadwaterError('input', `The ${type} ${name} is listed twice. Keep one.`);
    seen.add(key);
    const current = left.get(key);
    left.delete(key);
    if (!current) return { type, name, action: 'created', run: () => kind.create(item) };
    if (isDeepStrictEqual({ ...current, ...item }, current))
      return { type, name, action: 'unchanged', run: async () => {} };
    return { type, name, action: 'changed', run: () => kind.change(item, current) };
  });
  const removal = (item: Held): Action => ({
    type,
    name: kind.nameOf(item),
    action: 'removed',
    run: () => kind.remove(item),
  });
  return [...actions, ...[...left.values()].map(removal)];
}

async function planSources({ store, upstreams, catalog }: Installation, entries: DesiredState['sources'], act: Act) {
  if (entries === undefined) return [];
  const providers = await catalog();
  const { installed, ...defaults } = DEFAULT_SETTINGS;
  const named = (entries ?? []).flatMap(({ target, kind, location, ...rest }) =>
    sourcesOf({ target: target ?? `${kind}:${location}`, ...rest }, providers),
  );
  const wanted = await Promise.all(named.map((source) => checkSource({ ...defaults, ...source }, upstreams)));
  const watch = (source: NewSource) => watchSource(store, source, act);
  return plan<NewSource, NewSource & { id: string }>(
    {
      type: 'source',
      keyOf: ({ provider, kind, location }) => `${provider} ${kind} ${location}`,
      nameOf: ({ provider, kind, location }) => `${provider} ${kind}:${shownLocation(location)}`,
      create: watch,
      change: watch,
      remove: ({ id }) => store.sources.remove(id, act),
    },
    wanted,
    await store.sources.list(),
  );
}

async function planSubscriptions(
  { store: { subscriptions } }: Installation,
  entries: DesiredState['subscriptions'],
  act: Act,
) {
  if (entries === undefined) return [];
  const nameOf = ({ repository }: { repository: string }) => repository;
  return plan<ReturnType<typeof subscriptionSettings>, Subscription>(
    {
      type: 'subscription',
      keyOf: nameOf,
      nameOf,
      create: async (wanted) => (await subscriptions.create(wanted, act)).token,
      change: (wanted, { id }) => subscriptions.update(id, wanted, act),
      remove: ({ id }) => subscriptions.remove(id, act),
    },
    (entries ?? []).map(subscriptionSettings),
    await subscriptions.all(),
  );
}

/** Only with `prune` is anything removed, and then only from a list that the state has. */
export async function apply(
  installation: Installation,
  state: DesiredState,
  { dryRun, prune }: { dryRun: boolean; prune: boolean },
  act: Act,
): Promise<Applied> {
  const actions = [
    ...(await planSources(installation, state.sources, act)),
    ...(await planSubscriptions(installation, state.subscriptions, act)),
  ];
  const items: Item[] = [];
  for (const { run, ...item } of actions.filter(({ action }) => prune || action !== 'removed')) {
    const result = dryRun ? undefined : await run();
    items.push(typeof result === 'string' ? { ...item, token: result } : item);
  }
  return { items };
}
