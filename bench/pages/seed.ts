// An installation with something of everything. Its specs are signed, so that `fsck` finds no damage.

import { pino } from 'pino';
import { openInstallation } from '../../api/installation.ts';
import { groupsOf } from '../../platform/groups.ts';
import { sha256 } from '../../platform/hash.ts';
import { urgencyOf } from '../../specs/impact.ts';
import { generateSigningKey, type SigningKey, signReview } from '../../specs/signature.ts';
import type { Loader } from '../../store/database/bulk.ts';
import { NOBODY } from '../../store/feed/audience.ts';
import { deliveryId } from '../../store/notify/claims.ts';
import { messageIdAt } from '../../store/notify/fan-out.ts';
import { prepareDraft } from '../../store/specs/add-revision.ts';
import { fill } from '../load/fill.ts';
import { busyProvider, sampleDraft, tokenOf } from '../load/seed.ts';
import { fillWebhooks, webhookIdOf } from '../load/seed-webhooks.ts';
import { scattered } from '../load/traffic.ts';

export interface InstallationSize {
  subscriptions: number;
  providers: number;
  verified: number;
  drafts: number;
}

const SOURCES_A_PROVIDER = 5;
/** One spec in so many announces a sunset. */
const SUNSET_EVERY = 10;
/** Findings fall on this share of a provider's specs. Every repository has checked and cleared its other drafts. */
const TOUCHING_SHARE = 0.3;
/** Nothing is sent or captured: no delivery is pending and no source is due. */
const NOWHERE = 'http://127.0.0.1:9';
const AT = new Date().toISOString();
const NEXT_YEAR = `${Number(AT.slice(0, 4)) + 1}`;

type Rows = Record<string, unknown>[];
type SeededSpec = ReturnType<typeof specAt>;

const load = (loader: Loader, table: string, rows: Rows) =>
  fill(loader, table, rows.length, (index) => rows[index] ?? {});

function specAt(index: number, size: InstallationSize, key: SigningKey) {
  const [position, provider] = [index + 1, busyProvider(index % size.providers)];
  const hasSunset = Math.floor(index / size.providers) % SUNSET_EVERY === 0;
  const draft = sampleDraft(provider, `2.${index}.0`, hasSunset ? `${NEXT_YEAR}-12-01` : undefined);
  const { head, content, outline } = prepareDraft(draft);
  const inForce = index < size.verified;
  if (inForce) {
    Object.assign(head, { status: 'verified', provenance: { ...head.provenance, verifiedBy: 'ada', verifiedAt: AT } });
    head.signature = signReview(key, head);
  }
  const about = { position, specId: head.id, provider, status: head.status, inForce };
  return { ...about, head, content, outline, changes: draft.changes };
}

async function loadSpecs(loader: Loader, specs: SeededSpec[]): Promise<void> {
  const each = (table: string, rowOf: (spec: SeededSpec) => Rows[number]) => load(loader, table, specs.map(rowOf));
  await each('specs', ({ specId, provider }) => ({ id: specId, provider, releaseId: specId }));
  const first = { revision: 1, latest: true, datedOn: AT.slice(0, 10), createdAt: AT };
  await each('revisions', (spec) => ({ ...spec, ...spec.outline, ...first }));
  await each('contents', ({ position, content }) => ({ position, ...content }));
  await each('citations', ({ specId }) => ({ sha256: sha256(''), specId, held: true }));
  await each('events', (spec) => {
    const [type, verifiedRank] = spec.inForce ? ['changespec.verified', 0] : ['changespec.drafted', NOBODY];
    return { ...spec, type, contentPosition: spec.position, draftRank: 0, verifiedRank, at: AT };
  });
  const heads = new Map<string, Rows[number]>();
  for (const { provider, position, inForce } of specs) {
    heads.set(provider, { ...heads.get(provider), provider, position, ...(inForce && { verifiedPosition: position }) });
  }
  await load(loader, 'feed_heads', [...heads.values()]);
}

function loadSources(loader: Loader, { providers }: InstallationSize): Promise<void> {
  return fill(loader, 'sources', providers * SOURCES_A_PROVIDER, (index) => {
    const address = { provider: busyProvider(index % providers), kind: 'openapi', location: `${NOWHERE}/${index}` };
    const settings = { options: {}, schedule: '0 0 1 1 *', installed: [], paused: false, createdAt: AT };
    const health = { nextRunAt: `${NEXT_YEAR}-12-31T00:00:00.000Z`, lastSuccessAt: AT, failures: 0, newsDays: [] };
    return { id: `src_${index}`, ...address, ...settings, ...health };
  });
}

async function loadSubscriptions(loader: Loader, followed: string[][]): Promise<void> {
  const each = (table: string, rowOf: (index: number) => Rows[number]) => fill(loader, table, followed.length, rowOf);
  await each('subscriptions', (index) => {
    const filter = { providers: followed[index], minSeverity: 'info', includeDrafts: false };
    return { id: `sub_${index}`, repository: `acme/${index}`, ...filter, createdAt: AT };
  });
  await each('tokens', (index) => {
    const holder = { name: `acme/${index}`, scope: 'subscriber', subscriptionId: `sub_${index}` };
    return { id: `tok_${index}`, hash: sha256(tokenOf(index)), ...holder, createdAt: AT };
  });
  await each('audit', (index) => {
    const entry = { actor: 'ada', action: 'subscription.created', subject: `sub_${index}` };
    return { id: index + 1, at: AT, ...entry, detail: { repository: `acme/${index}` } };
  });
  await fillWebhooks(loader, NOWHERE, followed, AT);
  const messageId = messageIdAt(Date.parse(AT));
  const notice = { type: 'webhook.test', data: { webhookId: webhookIdOf(0) } };
  await load(loader, 'messages', [{ id: messageId, at: AT, notice }]);
  await each('deliveries', (index) => {
    const [webhookId, attempts] = [webhookIdOf(index), `${JSON.stringify({ at: AT, status: 200, error: null })}\n`];
    return { id: deliveryId(messageId, webhookId), messageId, webhookId, state: 'delivered', failures: 0, attempts };
  });
}

/** What a repository says of one provider. */
export const providerReport = (provider: string, failing: number) => ({
  provider,
  verdict: failing > 0 ? 'FAIL' : 'PASS',
  counts: { failing, undecided: 0, later: 0, snoozed: 0, passing: 3 },
  coverage: { covered: true, awaitingReview: true },
});

/** Each repository has a finding for each of its providers: of a verified spec for the first, else of a draft. */
async function loadReports(loader: Loader, followed: string[][], specs: SeededSpec[]): Promise<void> {
  const groups = groupsOf(specs, ({ provider, inForce }) => `${provider} ${inForce}`);
  const [reports, checks, findings]: [Rows, Rows, Rows] = [[], [], []];
  for (const [index, providers] of followed.entries()) {
    const subscriptionId = `sub_${index}`;
    const touching = providers.flatMap((provider, nth) => {
      const own: SeededSpec[] = groups.get(`${provider} ${nth === 0}`) ?? [];
      return own[scattered(index, Math.ceil(own.length * TOUCHING_SHARE))] ?? [];
    });
    for (const { specId, provider, position, changes } of touching) {
      const due = index % 2 ? `${NEXT_YEAR}-0${1 + (index % 9)}-15` : null;
      const timing = { verdict: 'FAIL', due, exposure: due ? 'date' : 'upgrade' } as const;
      const change = { changeId: changes[0]?.id, summary: changes[0]?.summary, severity: 'breaking' };
      const details = { sites: 2, snoozed: false, places: [], owners: [], urgency: urgencyOf(timing), raisedAt: 1 };
      findings.push({ subscriptionId, specId, provider, position, ...change, ...timing, ...details });
    }
    const drafts = providers.flatMap((provider) => groups.get(`${provider} false`) ?? []);
    checks.push({
      subscriptionId,
      cleared: drafts.filter((each) => !touching.includes(each)).map((each) => each.position),
    });
    const reported = providers.map((provider, nth) => providerReport(provider, Number(nth === 0 && index % 4 === 0)));
    reports.push({ subscriptionId, reportedAt: AT, position: specs.length, providers: reported, silenceTold: false });
  }
  await load(loader, 'reports', reports);
  await load(loader, 'draft_checks', checks);
  await load(loader, 'findings', findings);
}

/** Gives a draft that touches repositories. */
export async function seedInstallation(dataFolder: string, env: NodeJS.ProcessEnv, size: InstallationSize) {
  const key = generateSigningKey(AT);
  const specs = Array.from({ length: size.verified + size.drafts }, (_, index) => specAt(index, size, key));
  const followed = Array.from({ length: size.subscriptions }, (_, index) => {
    const steps = [0, 1 + (index % 13), 14 + (index % 23)];
    return [...new Set(steps.map((step) => busyProvider((index + step) % size.providers)))];
  });
  const installation = await openInstallation({ dataFolder, env, log: pino({ level: 'error' }) });
  await installation.artifacts.put(new Uint8Array());
  await installation.database.bulk.load(async (loader) => {
    await load(loader, 'signing_keys', [{ generation: 1, ...key }]);
    await loadSpecs(loader, specs);
    await loadSources(loader, size);
    await loadSubscriptions(loader, followed);
    await loadReports(loader, followed, specs);
  });
  await installation.close();
  const draft = specs[size.verified + 1];
  if (!draft) throw new Error('The installation needs at least two drafts.');
  return { draft, feedEnd: specs.length };
}
