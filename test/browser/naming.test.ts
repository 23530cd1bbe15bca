import { expect, test } from 'vitest';
import { answering, webhookReceiver } from '../support/receiver.ts';
import { reportImpact } from '../support/reports.ts';
import { change, draft } from '../support/specs.ts';
import { send, signedInTab, unfold } from './browser.ts';
import { testSite } from './site.ts';

test('refuses a mistyped provider and a name that is taken in plain words, and gives a failure its next step', async () => {
  const service = await testSite({ workers: false });
  const counts = { failing: 1, undecided: 0, later: 0, snoozed: 0, passing: 0 };
  await reportImpact(await service.subscribe(), { verdict: 'FAIL', counts });
  const { id } = await service.subscribe({ repository: 'acme/blog', providers: ['inhouse'] });
  const { page } = await signedInTab(service);
  await page.goto('./fleet');
  expect(await page.locator('tbody tr').first().textContent()).toContain('1 finding failed. Run "headwater repair"');

  await page.goto(`./subscriptions/${id}`);
  expect(await page.locator('.pairs .flag').textContent()).toBe('Nothing is watched for inhouse');
  await unfold(page, /^Settings/);
  async function save(repository, providers) {
    await page.locator('[name=repository]').fill(repository);
    await page.locator('[name=providers]').fill(providers);
    return send(page, 'Save');
  }
  expect(await save('acme/blog', 'strpie')).toContain('There is no provider "strpie". Did you mean stripe?');
  expect(await save('Acme/Shop', 'inhouse')).toContain('Acme/Shop is subscribed already.');
  expect(await save('acme/blog', ',')).toBe('"Providers" must not be empty.');
  expect(await save('acme/blog', 'a/b')).toMatch(/^a\/b in "Providers" must be lower-case/);
});

test('search is newest first, finds versions and dates, and titles notes without their URL', async () => {
  const service = await testSite({ workers: false });
  await service.add(draft({ to: '18.1.0', releasedOn: '2026-03-31' }));
  const notes = { kind: 'notes', name: 'docs.acme.example/api/changelog/index.html', from: null, to: '7.0.0' };
  await service.add(
    draft({ ...notes, releasedOn: '2024-01-02', changes: [change('old_balance', { sunsetOn: '2999-05-06' })] }),
  );
  const { page } = await signedInTab(service);
  async function found(q) {
    await page.goto(`./search?q=${q}`);
    return page.locator('.title > a').allTextContents();
  }
  const [newer, older] = ['acme 1.0.0 → 18.1.0', 'acme changelog 7.0.0'];
  expect(await found('balance')).toEqual([newer, older]);
  expect(await found('2024-01')).toEqual([older]);
  expect(await found('2999-05-06')).toEqual([older]);
  expect(await found('v18.1+balance')).toEqual([newer]);
  await page.getByRole('link', { name: newer }).click();
  expect(await page.locator('.fact .summary').textContent()).toBe('Account.balance was removed.');
});

test('folds changes that are nearly the same, and the keys reach them', async () => {
  const service = await testSite({ workers: false });
  const inType = (owner) =>
    change('meta', { target: { kind: 'property', owners: [owner], name: 'meta' }, summary: `${owner}.meta is gone.` });
  const spec = await service.add(draft({ changes: [inType('Card'), change(), inType('Refund'), inType('Payout')] }));
  const { page } = await signedInTab(service);
  await page.goto(`./specs/${spec.id}`);
  expect(await page.locator('.fact:visible .summary').allTextContents()).toEqual([
    'Card.meta is gone.',
    'Account.balance was removed.',
  ]);
  expect(await page.locator('.others').textContent()).toMatch(/2 more changes like this\s+Refund, Payout/);
  await page.keyboard.type('jjojx');
  await send(page, 'Drop selected');
  expect((await service.store.specs.get(spec.id)).changes.map(({ target }) => target.owners[0])).toEqual([
    'Card',
    'Account',
    'Payout',
  ]);
});

test('deliveries name their webhook and say that they are retrying, and audit rows name their subjects', async () => {
  const [service, receiver] = [await testSite(), await webhookReceiver(answering(500))];
  const { id } = await service.subscribe();
  await service.admin.post('/v1/webhooks', { subscriptionId: id, name: 'deploy bot', url: receiver.url });
  await service.publish(draft());
  await expect
    .poll(async () => (await service.admin.get('/v1/deliveries')).body.items[0].attempts.length, { timeout: 20_000 })
    .toBeGreaterThan(0);
  const { page } = await signedInTab(service);
  await page.goto(`./subscriptions/${id}`);
  expect(await page.locator('[aria-label=Deliveries] tbody').textContent()).toMatch(/deploy bot.*retrying/s);

  await service.admin.delete(`/v1/subscriptions/${id}`);
  await page.goto('./audit');
  expect(await page.locator('[data-label=Subject]').allTextContents()).toEqual([
    'acme/shop',
    'acme 1.0.0 → 2.0.0',
    'acme 1.0.0 → 2.0.0',
    'deploy bot',
    'acme/shop',
  ]);
});
