import { expect, it } from 'vitest';
import { headwater } from '../support/cli.ts';
import { signedIn } from '../support/pages.ts';
import { findingOn, reportImpact } from '../support/reports.ts';
import { ADMIN_TOKEN, testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

const step = (major, changes = [change(`field${major}`)]) =>
  draft({ from: `${major - 1}.0.0`, to: `${major}.0.0`, changes });

async function watchedShop() {
  const service = await testService({ workers: false });
  const source = await service.admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' });
  const get = async (path) => (await service.admin.get(path)).body;
  return {
    service,
    sourceId: source.body.id,
    get,
    shop: await service.subscribe(),
    findings: async (query = '') => (await get(`/v1/findings${query}`)).items,
    cell: async () => (await get('/v1/fleet')).repositories[0].providers[0],
    run: (...args) => headwater(args, { env: { HEADWATER_URL: service.url, HEADWATER_TOKEN: ADMIN_TOKEN } }),
  };
}

it('lists findings by deadline, in pages, and shows a subscriber only its own', async () => {
  const { service, shop, get, findings } = await watchedShop();
  const api = await service.subscribe({ repository: 'acme/api' });
  const [late, soon] = [await service.publish(step(2)), await service.add(step(3))];
  await reportImpact(shop, { findings: [findingOn(late), findingOn(soon, { due: '2099-04-02', exposure: 'date' })] });
  await reportImpact(api, { findings: [findingOn(late, { exposure: 'now', sites: 1 })] });

  const common = {
    provider: 'acme',
    verdict: 'FAIL',
    specId: late.id,
    changeId: late.changes[0].id,
    status: 'verified',
  };
  const ofSoon = { specId: soon.id, changeId: soon.changes[0].id, status: 'draft' };
  expect(await get('/v1/findings')).toEqual({
    items: [
      { ...common, repository: 'acme/api', sites: 1, due: null },
      { ...common, ...ofSoon, repository: 'acme/shop', sites: 2, due: '2099-04-02' },
      { ...common, repository: 'acme/shop', sites: 2, due: null },
    ],
    cursor: null,
  });
  const { cursor } = await get('/v1/findings?limit=2');
  expect(await findings(`?cursor=${cursor}`)).toMatchObject([{ repository: 'acme/shop', due: null }]);
  expect(await findings('?status=draft&detail=true')).toMatchObject([{ next: expect.stringMatching(/^Review/) }]);
  expect((await api.api.get('/v1/findings')).body.items).toMatchObject([{ repository: 'acme/api' }]);
  expect((await api.api.get('/v1/findings?repository=acme/shop')).body.items).toEqual([]);

  await reportImpact(shop);
  await service.admin.patch(`/v1/subscriptions/${api.id}`, { providers: ['other'] });
  expect(await findings()).toEqual([]);
});

it('keeps nothing of a finding whose ids it does not know', async () => {
  const { service, shop, findings } = await watchedShop();
  const [own, foreign] = [await service.add(step(2)), await service.add(draft({ provider: 'other' }))];
  const strays = [
    findingOn(foreign),
    findingOn(own, { changeId: 'src/secret.ts' }),
    findingOn(own, { digest: foreign.digest }),
  ];
  await reportImpact(shop, { findings: [...strays, findingOn(own, { changeId: 'unlisted' })] });
  expect(await findings()).toMatchObject([{ specId: own.id, changeId: 'unlisted' }]);
  expect((await shop.api.get('/v1/feed/drafts')).body.items).toMatchObject([{ id: own.id }]);
});

it('follows a spec through an edit, its promotion and its withdrawal', async () => {
  const { service, shop, findings } = await watchedShop();
  const spec = await service.add(step(2, [change('kept'), change('dropped')]));
  const both = { findings: [findingOn(spec), findingOn(spec, {}, 1)] };
  await reportImpact(shop, both);
  const correction = { digest: spec.digest, changes: [{ id: spec.changes[1].id, drop: true }] };
  const edited = (await service.admin.patch(`/v1/changespecs/${spec.id}`, correction)).body;
  const kept = { changeId: spec.changes[0].id };
  expect(await findings()).toMatchObject([{ ...kept, status: 'draft' }]);
  // A pull that began before the edit.
  await reportImpact(shop, both);
  await service.promote(edited);
  expect(await findings()).toMatchObject([{ ...kept, status: 'verified' }]);
  await service.admin.post(`/v1/changespecs/${spec.id}/withdraw`, { reason: 'A mistake.' });
  expect(await findings()).toEqual([]);
});

it("moves a finding's deadline, and its place in the list, with a corrected sunset", async () => {
  const { service, shop, findings } = await watchedShop();
  const spec = await service.add(
    step(
      2,
      ['2099-04-02', '2099-05-01'].map((sunsetOn, index) => change(`model${index}`, { sunsetOn })),
    ),
  );
  const dated = spec.changes.map(({ sunsetOn }, index) => findingOn(spec, { due: sunsetOn, exposure: 'date' }, index));
  await reportImpact(shop, { findings: dated });
  const correction = { digest: spec.digest, changes: [{ id: spec.changes[1].id, sunsetOn: '2099-01-05' }] };
  await service.admin.patch(`/v1/changespecs/${spec.id}`, correction);
  expect((await findings()).map(({ due }) => due)).toEqual(['2099-01-05', '2099-04-02']);
});

it('leaves a repository clear for a draft that it cleared, even once promoted, but not once edited', async () => {
  const { service, shop, cell } = await watchedShop();
  const [promoted, edited] = [await service.add(step(2)), await service.add(step(3))];
  await reportImpact(shop, { cleared: [promoted] });
  expect(await cell()).toMatchObject({ state: 'awaiting-review' });
  await reportImpact(shop, { cleared: [promoted, edited] });
  await service.promote(promoted);
  expect(await cell()).toMatchObject({ state: 'clear' });

  const correction = { digest: edited.digest, changes: [{ id: edited.changes[0].id, severity: 'risky' }] };
  const revised = (await service.admin.patch(`/v1/changespecs/${edited.id}`, correction)).body;
  expect(await cell()).toMatchObject({ state: 'awaiting-review' });
  await reportImpact(shop, { cleared: [edited], coverage: { covered: true, awaitingReview: true } });
  expect(await cell()).toMatchObject({ state: 'awaiting-review' });
  await service.promote(revised);
  expect(await cell()).toMatchObject({ state: 'at-risk', reason: 'A spec was verified after its last report.' });
});

it('gives the true reason for a gap, and a next step', async () => {
  const { service, shop, cell, sourceId } = await watchedShop();
  await service.admin.post('/v1/sources', { provider: 'acme', kind: 'pypi', location: 'acme' });
  await reportImpact(shop, { coverage: { covered: false, awaitingReview: false, cause: 'changes' } });
  expect((await cell()).reason).toBe('A breaking change could not be checked against its code.');
  await service.admin.patch(`/v1/sources/${sourceId}`, { paused: true });
  await reportImpact(shop, { coverage: { covered: false, awaitingReview: false } });
  expect(await cell()).toMatchObject({
    reason: "The provider's npm source is paused.",
    next: expect.stringContaining('headwater sources'),
  });
});

it('starts the queue with what touches a repository, by deadline, and folds the rest', async () => {
  const { service, shop, get, run } = await watchedShop();
  const dated = await service.add(step(2, [change('other'), change('model', { severity: 'risky' })]));
  const [upgrade, clear, unchecked] = [
    await service.add(step(3)),
    await service.add(step(4)),
    await service.add(step(5)),
  ];
  expect((await run('specs')).stdout).toContain(clear.id);
  const findings = [findingOn(upgrade), findingOn(dated, { due: '2099-04-02', exposure: 'date' }, 1)];
  await reportImpact(shop, { findings, cleared: [clear] });

  const queue = await get('/v1/releases?status=draft');
  expect(queue.items.map(({ id }) => id)).toEqual([dated.id, upgrade.id, unchecked.id, clear.id]);
  expect(queue.impacts).toEqual({ touches: 2, unchecked: 1, clear: 1 });
  const folded = '1 release touches no repository, and 1 release has not been checked by every repository.';
  const { stdout } = await run('specs');
  expect(stdout).toMatch(
    new RegExp(`${dated.id}.*acme/shop: 2 places, on 2099-04-02\\n${upgrade.id}.*\\n\\n${folded}`),
  );
  expect((await run('specs', '--all')).stdout).toContain(clear.id);
  expect((await run('show', dated.id)).stdout).toMatch(/^Touches\nacme\/shop.*2099-04-02.*\n.*Account\.model/);
  expect((await run('findings')).stdout).toMatch(/acme\/shop {2}FAIL on 2099-04-02, 2 places.*Next: Review/s);

  const pages = await signedIn(service);
  expect((await pages.open('/')).text('main')).toContain(folded);
  const opened = (await pages.open(`/specs/${dated.id}`)).text('.facts');
  expect([opened.includes('Account.model'), opened.includes('Account.other')]).toEqual([true, false]);

  await service.subscribe({ repository: 'acme/new' });
  expect((await get('/v1/releases?status=draft')).impacts).toEqual({ touches: 2, unchecked: 2, clear: 0 });
});

it('counts the queue anew for a draft, a decision or a look at the queue, and for reports only after a while', async () => {
  const { service, shop, get } = await watchedShop();
  const count = () => service.store.releases.listedInQueue();
  const [first, second] = [await service.add(step(2)), await service.add(step(3))];
  expect(await count()).toBe(2);
  await service.add(step(4));
  expect(await count()).toBe(3);

  await reportImpact(shop, { findings: [findingOn(first)] });
  await get('/v1/releases?status=draft&provider=other');
  expect(await count()).toBe(3);
  service.clock.advance(30_000);
  expect(await count()).toBe(1);

  await reportImpact(shop, { findings: [findingOn(first), findingOn(second)] });
  await get('/v1/releases?status=draft');
  expect(await count()).toBe(2);
  await service.promote(first);
  expect(await count()).toBe(1);
});
