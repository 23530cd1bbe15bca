// An installation of full size, loaded as a restore would load it.
import { sha256 } from '../../platform/hash.ts';
import { draftSpec, type FoundChange } from '../../specs/draft.ts';
import type { Loader } from '../../store/database/bulk.ts';
import { openDatabase } from '../../store/database/open.ts';
import { prepareDraft } from '../../store/specs/add-revision.ts';
import { fill } from './fill.ts';

export const EVENTS = 1_000_000;
export const SUBSCRIPTIONS = 10_000;
/** The events share this many revisions, which is still several times what the server keeps in memory. */
const SPECS = 50_000;
const PROVIDERS = 40;
/** The rare provider has one spec, and so twenty events in the million. */
const RARE_SPEC = 7;
const AT = '2026-01-01T00:00:00.000Z';

/** The first subscription follows the rare provider, the second a busy one, and each of the rest three busy ones. */
export const [RARE, BUSY] = [0, 1];
/** As long as a real one. The server takes many short ones at once for guesses. */
export const tokenOf = (subscription: number) => `hw_bench_${String(subscription).padStart(37, '0')}`;
export const busyProvider = (index: number) => `provider-${index % PROVIDERS}`;

const providerOf = (spec: number) => (spec === RARE_SPEC ? 'rare' : busyProvider(spec));
const specIdOf = (spec: number) => String(spec).padStart(20, '0');

function providersOf(subscription: number): string[] {
  if (subscription === RARE) return ['rare'];
  const others = subscription === BUSY ? [] : [1 + (subscription % 13), 14 + (subscription % 23)];
  return [0, ...others].map((step) => busyProvider(subscription + step)).sort();
}

/** Its event is about 2 KB. */
export function sampleDraft(provider: string, to = '2.0.0', sunsetOn?: string) {
  const evidence = [{ sha256: sha256(''), pointer: '/components/schemas/Account' }];
  const changes = ['balance', 'currency', 'owner', 'limit'].map((name): FoundChange => {
    const target = { kind: 'property' as const, owners: ['Account'], name };
    const summary = `\`Account.${name}\` was removed from the answer of GET /v1/accounts.`;
    const change = { rule: 'response-property-removed', target, summary, evidence, sunsetOn };
    return { ...change, severity: 'breaking', action: 'removed' };
  });
  const artifacts = [{ sha256: sha256(''), url: 'https://api.example.com/openapi.json', capturedAt: AT }];
  return draftSpec(
    { provider, kind: 'openapi', location: provider },
    { name: provider, from: '1.0.0', to, artifacts, changes },
  );
}

async function fillFeed(loader: Loader): Promise<void> {
  const { head, content, outline } = prepareDraft(sampleDraft('sample'));
  const about = (spec: number) => {
    const [id, provider] = [specIdOf(spec), providerOf(spec)];
    return { specId: id, provider, head: { ...head, id, provider, status: 'verified' } };
  };
  const heads = new Map<string, number>();
  await fill(loader, 'specs', SPECS, (spec) => ({ ...about(spec), id: specIdOf(spec), releaseId: specIdOf(spec) }));
  const standing = {
    revision: 1,
    status: 'verified',
    latest: true,
    inForce: true,
    datedOn: '2026-01-01',
    createdAt: AT,
  };
  await fill(loader, 'revisions', SPECS, (spec) => ({ position: spec + 1, ...about(spec), ...outline, ...standing }));
  await fill(loader, 'contents', SPECS, (spec) => ({ position: spec + 1, ...content }));
  await fill(loader, 'events', EVENTS, (index) => {
    const [position, spec] = [index + 1, index % SPECS];
    heads.set(providerOf(spec), position);
    const ranks = { draftRank: 0, verifiedRank: 0 };
    return { position, type: 'changespec.verified', contentPosition: spec + 1, at: AT, ...ranks, ...about(spec) };
  });
  const ends = [...heads].map(([provider, position]) => ({ provider, position, verifiedPosition: position }));
  await fill(loader, 'feed_heads', ends.length, (index) => ends[index] ?? {});
}

export async function seed(dataFolder: string, databaseUrl: string | undefined): Promise<void> {
  const database = await openDatabase({ dataFolder, databaseUrl });
  await database.bulk.load(async (loader) => {
    await fillFeed(loader);
    await fill(loader, 'subscriptions', SUBSCRIPTIONS, (index) => {
      const filter = { providers: providersOf(index), minSeverity: 'info', includeDrafts: false };
      return { id: `sub_${index}`, repository: `acme/${index}`, ...filter, createdAt: AT };
    });
    await fill(loader, 'tokens', SUBSCRIPTIONS, (index) => {
      const holder = { name: `acme/${index}`, scope: 'subscriber', subscriptionId: `sub_${index}` };
      return { id: `tok_${index}`, hash: sha256(tokenOf(index)), ...holder, createdAt: AT };
    });
  });
  await database.close();
}
