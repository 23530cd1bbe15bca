import { expect, test } from 'vitest';
import { signedIn } from '../support/pages.ts';
import { webhookReceiver } from '../support/receiver.ts';
import { testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

const DAY = 86_400_000;
const PATH = '/v1/subscriptions/self/report';

function entry({ counts = {}, coverage = {}, ...rest } = {}) {
  return {
    provider: 'acme',
    verdict: 'PASS',
    counts: { failing: 0, undecided: 0, later: 0, snoozed: 0, passing: 1, ...counts },
    coverage: { covered: true, awaitingReview: false, ...coverage },
    ...rest,
  };
}

const FAILING = entry({ verdict: 'FAIL', counts: { failing: 2 } });

/** A repository of one provider, which is watched. */
async function fleet({ workers = false } = {}) {
  const service = await testService({ workers });
  if (!workers) await service.admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' });
  const { api } = await service.subscribe();
  const head = async () => (await api.get('/v1/feed/current')).body.cursor;
  const report = async (providers, cursor = undefined) =>
    api.call('PUT', PATH, { cursor: cursor ?? (await head()), providers });
  const row = async () => (await service.admin.get('/v1/fleet')).body.repositories[0];
  return { service, api, head, report, row, state: async () => (await row()).state };
}

test.each([
  ['clear', entry()],
  ['clear', entry({ verdict: 'SKIP' })],
  ['failing', FAILING],
  ['failing', entry({ verdict: 'FAIL_REASONED' })],
  ['at-risk', entry({ verdict: 'INDETERMINATE' })],
  ['at-risk', entry({ verdict: 'ESCALATE', counts: { undecided: 1 } })],
  ['at-risk', entry({ counts: { later: 1 } })],
  ['at-risk', entry({ counts: { snoozed: 1 } })],
  ['not-covered', entry({ coverage: { covered: false } })],
])('is %s after report %#', async (expected, reported) => {
  const { report, state } = await fleet();
  expect(await state()).toBe('silent');
  expect((await report([reported])).status).toBe(204);
  expect(await state()).toBe(expected);
});

test('a report that predates a draft or a verified spec does not read as clear', async () => {
  const { service, head, report, state } = await fleet();
  await report([entry()]);
  await service.publish(draft({ to: '1.1.0', changes: [change('note', { severity: 'info' })] }));
  expect(await state()).toBe('clear');
  const spec = await service.add(draft());
  expect(await state()).toBe('awaiting-review');
  const before = await head();
  await service.promote(spec);
  await report([entry()], before);
  expect(await state()).toBe('at-risk');
  await report([entry()]);
  expect(await state()).toBe('clear');
});

test('a slow run does not replace the report of one that read further', async () => {
  const { service, head, report, state } = await fleet();
  const before = await head();
  await service.publish(draft());
  await report([FAILING]);
  await report([entry()], before);
  expect(await state()).toBe('failing');
});

test('is not covered for a provider that nobody watches, or that it does not subscribe to', async () => {
  const { service, report, row } = await fleet();
  const [{ id }] = await service.store.sources.list();
  await service.admin.patch(`/v1/sources/${id}`, { paused: true });
  await report([entry(), entry({ provider: 'stripe' })]);
  expect((await row()).providers).toMatchObject([
    { state: 'not-covered', reason: "The provider's npm source is paused." },
    { state: 'not-covered', reason: expect.stringContaining('does not subscribe') },
  ]);
});

test('an old pass is not heard from, and an old failure still fails', async () => {
  const { service, report, state } = await fleet();
  await report([entry()]);
  service.clock.advance(7.5 * DAY);
  expect(await state()).toBe('clear');
  service.clock.advance(DAY);
  expect(await state()).toBe('silent');
  await report([FAILING]);
  service.clock.advance(30 * DAY);
  expect(await state()).toBe('failing');
});

test.each([
  ['a path', [entry({ file: 'src/billing.ts' })]],
  ['text as a count', [entry({ counts: { failing: 'src/billing.ts' } })]],
  ['text as a verdict', [entry({ verdict: 'FAIL at line 3' })]],
  ['text as a provider', [entry({ provider: 'billing.ts' })]],
  ['a provider twice', [FAILING, entry()]],
])('refuses a report with %s', async (_, providers) => {
  const { report, row } = await fleet();
  expect((await report(providers)).status).toBe(400);
  expect((await row()).reportedAt).toBeNull();
});

test('a repository reports only for itself, and cannot read the fleet', async () => {
  const { service, api } = await fleet();
  expect((await api.get('/v1/fleet')).status).toBe(403);
  expect((await service.admin.call('PUT', PATH, { cursor: '', providers: [] })).status).toBe(403);
});

test('a channel hears once when a repository turns failing, and once when it falls silent', async () => {
  const [{ service, report }, receiver] = [await fleet({ workers: true }), await webhookReceiver()];
  await service.admin.post('/v1/webhooks', { name: 'team', url: receiver.url, topics: ['fleet'] });
  for (const reported of [entry(), FAILING, FAILING, entry(), FAILING]) await report([reported]);
  await service.store.fleet.tellOfSilence();
  await receiver.received(2);
  service.clock.advance(9 * DAY);
  await Promise.all([service.store.fleet.tellOfSilence(), service.store.fleet.tellOfSilence()]);
  const told = (await receiver.received(3)).map(({ json }) => `${json.type} ${json.data.repository}`);
  expect(told).toEqual(['repository.failing acme/shop', 'repository.failing acme/shop', 'repository.silent acme/shop']);
  expect((await service.admin.get('/v1/deliveries')).body.items).toHaveLength(3);
});

test('the page lists the worst first, and filters by state', async () => {
  const { service, report } = await fleet();
  await service.subscribe({ repository: 'acme/admin', providers: ['acme', 'other'] });
  await report([FAILING]);
  const person = await signedIn(service);
  expect((await person.open('/fleet')).text('tbody')).toMatch(
    /shop.*failing.*2 findings failed.*admin.*not heard from/,
  );
  expect((await person.open('/fleet?state=silent')).text('tbody a')).toBe('acme/admin');
});

test('a report changes its own repository and no other, and new and removed ones show at once', async () => {
  const { service, head, report } = await fleet();
  const states = async () =>
    Object.fromEntries(
      (await service.admin.get('/v1/fleet')).body.repositories.map((row) => [row.repository, row.state]),
    );
  await report([entry()]);
  expect(await states()).toEqual({ 'acme/shop': 'clear' });
  const other = await service.subscribe({ repository: 'acme/other' });
  expect(await states()).toEqual({ 'acme/shop': 'clear', 'acme/other': 'silent' });
  await other.api.call('PUT', PATH, { cursor: await head(), providers: [entry()] });
  expect(await states()).toEqual({ 'acme/shop': 'clear', 'acme/other': 'clear' });
  await report([FAILING]);
  expect(await states()).toEqual({ 'acme/shop': 'failing', 'acme/other': 'clear' });
  await service.admin.delete(`/v1/subscriptions/${other.id}`);
  expect(await states()).toEqual({ 'acme/shop': 'failing' });
});
