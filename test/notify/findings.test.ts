import { expect, it } from 'vitest';
import { tellChannels } from '../../notify/channels/channel-messages.ts';
import { cardOf } from '../../notify/formats/cards.ts';
import { webhookReceiver } from '../support/receiver.ts';
import { findingOn, reportImpact } from '../support/reports.ts';
import { testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

const HOUR = 3_600_000;
const DATED = { due: '2099-04-02', exposure: 'date' };
const sunset = (name) =>
  draft({ kind: 'notes', to: name, changes: [change(name, { target: { kind: 'value', name }, sunsetOn: DATED.due })] });

/** A channel with the default topics. `heard` gives the cards of what it was told since the last call. */
async function defaultChannel() {
  const service = await testService({ workers: false });
  await service.admin.post('/v1/webhooks', { name: 'team', url: 'http://127.0.0.1:9/unused' });
  let seen = 0;
  async function heard() {
    await tellChannels(service.store);
    const all = (await service.admin.get('/v1/deliveries')).body.items.reverse();
    const news = all.slice(seen);
    seen = all.length;
    return news.map(cardOf);
  }
  return { service, heard, shop: await service.subscribe() };
}

it('delivers a finding as soon as it is reported', async () => {
  const [service, receiver] = [await testService(), await webhookReceiver()];
  await service.admin.post('/v1/webhooks', { name: 'team', url: receiver.url });
  const spec = await service.publish(sunset('atlas-mini'));
  await reportImpact(await service.subscribe(), { findings: [findingOn(spec, DATED)], verdict: 'FAIL' });
  const items = [{ specId: spec.id, due: DATED.due, repositories: { items: [{ repository: 'acme/shop', sites: 2 }] } }];
  expect(await receiver.received(1)).toMatchObject([{ json: { type: 'findings.raised', data: { items } } }]);
});

it('tells of a finding once, and again only when it gets worse or comes back', async () => {
  const { service, heard, shop } = await defaultChannel();
  const spec = await service.add(sunset('atlas-mini'));
  const report = (overrides) => reportImpact(shop, { findings: [findingOn(spec, { ...DATED, ...overrides })] });
  await report({ snoozed: true });
  expect(await heard()).toEqual([]);
  await report({});
  expect(await heard()).toMatchObject([{ title: 'atlas-mini stops on 2 April 2099: acme/shop, 2 places' }]);
  await service.promote(spec);
  await report({ sites: 1 });
  expect(await heard()).toEqual([]);
  await report({ exposure: 'now' });
  expect(await heard()).toMatchObject([{ title: expect.stringContaining('atlas-mini stopped on') }]);
  await reportImpact(shop);
  await report({});
  expect(await heard()).toHaveLength(1);
});

it('says nothing during a backfill, and then everything in one message', async () => {
  const { service, heard, shop } = await defaultChannel();
  await service.admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' });
  const [lease] = await service.store.jobs.claim(1);
  const [upgrade, dated] = [await service.publish(draft()), await service.add(sunset('atlas-mini'))];
  await reportImpact(shop, { findings: [findingOn(upgrade), findingOn(dated, DATED)] });
  expect(await heard()).toEqual([]);
  await service.store.jobs.finish(lease, { outcome: 'succeeded' });
  const lines = [
    'atlas-mini stops on 2 April 2099: acme/shop, 2 places. Not yet reviewed.',
    '`Account.balance` was removed (acme 1.0.0 → 2.0.0; breaks at an upgrade): acme/shop, 2 places',
  ].map((text) => ({ text }));
  expect(await heard()).toMatchObject([{ title: '2 changes touch your code', lines }]);
});

it('gathers the reports of a large fleet into few messages', async () => {
  const { service, heard } = await defaultChannel();
  const spec = await service.publish(sunset('atlas-mini'));
  const cards = [];
  for (let index = 0; index < 7; index++) {
    await reportImpact(await service.subscribe({ repository: `r${index}` }), { findings: [findingOn(spec, DATED)] });
    cards.push(...(await heard()));
  }
  expect(cards).toHaveLength(3);
  service.clock.advance(HOUR);
  expect(await heard()).toMatchObject([{ title: expect.stringMatching(/r3, 2 places; r4.*r5.*and 1 more$/) }]);
});

it('does not hold a deadline back behind messages about upgrades', async () => {
  const { service, heard, shop } = await defaultChannel();
  const findings = [];
  for (const to of ['2.0.0', '3.0.0', '4.0.0']) {
    findings.push(findingOn(await service.add(draft({ to }))));
    await reportImpact(shop, { findings });
    expect(await heard()).toHaveLength(1);
  }
  await reportImpact(shop, { findings: [...findings, findingOn(await service.add(sunset('atlas-mini')), DATED)] });
  expect(await heard()).toMatchObject([{ title: expect.stringContaining('atlas-mini stops') }]);
});

it('tells of the other releases once a week, and of an empty week not at all', async () => {
  const { service, heard, shop } = await defaultChannel();
  const touching = await service.publish(sunset('atlas-mini'));
  await service.publish(draft());
  await reportImpact(shop, { findings: [findingOn(touching, DATED)] });
  expect(await heard()).toHaveLength(1);
  service.clock.advance(7 * 24 * HOUR);
  expect(await heard()).toMatchObject([
    {
      title: 'This week: 1 release with no finding; 1 finding is open',
      lines: [{ text: 'acme 1.0.0 → 2.0.0 (breaking)' }],
    },
  ]);
  await reportImpact(shop);
  service.clock.advance(7 * 24 * HOUR);
  await reportImpact(shop);
  expect(await heard()).toEqual([]);
});
