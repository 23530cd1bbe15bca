import { expect, test } from 'vitest';
import { addRelease } from '../support/pages.ts';
import { ADMIN_TOKEN } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';
import { navigate, newTab, signedInTab } from './browser.ts';
import { testSite } from './site.ts';

const statusOf = async ({ store }, { id }) => (await store.specs.get(id)).status;

test('signs in with a link, keeps the cookie from scripts, and signs out', async () => {
  const { page, trouble } = await signedInTab(await testSite());
  expect(await page.locator('h1').textContent()).toBe('Review');
  expect(await page.evaluate('document.cookie')).toBe('');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.waitForURL('./sign-in');
  expect(trouble).toEqual([]);
});

test('reviews by keyboard alone: evidence, a correction, a drop, a promotion and a rejection', async () => {
  const service = await testSite();
  const { sdk, notes } = await addRelease(service);
  const minor = await service.add(draft({ provider: 'other', changes: [change('note', { severity: 'info' })] }));
  const { page, trouble } = await signedInTab(service);
  await navigate(page, 'j', 'Enter');

  await page.keyboard.type('jo');
  expect(await page.locator('#item-0 .excerpt mark').textContent()).toBe('- Remove `balance` from `Account`');
  await page.keyboard.press('e');
  await page.keyboard.press('Tab');
  await page.keyboard.type('project.funds');
  await navigate(page, 'Enter');
  expect(await page.locator('#item-0 ins code').textContent()).toBe('project.funds');

  await navigate(page, 'j', 'd', 'Enter');
  expect((await service.store.specs.get(sdk.id)).changes.map(({ target }) => target.name)).toEqual(['balance']);

  await page.keyboard.press('p');
  expect(await statusOf(service, sdk)).toBe('draft');
  await navigate(page, 'Enter');
  expect([await statusOf(service, sdk), await statusOf(service, notes)]).toEqual(['verified', 'verified']);

  await page.keyboard.type('rJust noise');
  await navigate(page, 'Enter');
  expect(await statusOf(service, minor)).toBe('rejected');
  expect(trouble).toEqual([]);
});

test('promotes the selected releases, and no other', async () => {
  const service = await testSite();
  for (const provider of ['one', 'two', 'three']) await service.add(draft({ provider }));
  const { page } = await signedInTab(service);
  await page.keyboard.type('ajx');
  expect(await page.locator('output').textContent()).toBe('2 selected');
  await navigate(page, 'p', 'Enter');
  expect((await service.admin.get('/v1/changespecs?status=draft')).body.items).toMatchObject([{ provider: 'three' }]);
});

test('filters as a choice is made, and leaves keys alone once shortcuts are off', async () => {
  const service = await testSite();
  const { sdk } = await addRelease(service);
  const { page } = await signedInTab(service);
  await page.goto(`./specs/${sdk.id}`);
  await page.getByLabel('Filter by action').selectOption('added');
  await page.waitForURL(/action=added/);
  expect(await page.locator('.fact').count()).toBe(1);
  await page.keyboard.press('?');
  await page.getByLabel('Use these shortcuts').uncheck();
  await page.reload();
  await page.keyboard.type('jx');
  expect(await page.locator('.fact :checked[type=checkbox]').count()).toBe(0);
});

test('signs in, corrects and promotes with scripts off', async () => {
  const service = await testSite();
  const { sdk } = await addRelease(service);
  const { page } = await newTab(service, { javaScriptEnabled: false });
  await page.goto(`./specs/${sdk.id}`);
  await page.getByLabel('token').fill(ADMIN_TOKEN);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByLabel('Select: Account.owner_id').check();
  await page.getByRole('button', { name: 'Drop selected' }).click();
  await page.getByText('Dropped 1 change').waitFor();
  await page.getByRole('button', { name: 'Promote' }).click();
  await page.waitForURL('./');
  expect(await service.store.specs.get(sdk.id)).toMatchObject({ status: 'verified', revision: 2 });
});

test('an empty queue fills by itself while a capture is under way', async () => {
  const service = await testSite({ workers: false });
  await service.admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' });
  const { page } = await signedInTab(service);
  expect(await page.locator('.empty').textContent()).toContain('Capturing now');
  await service.add(draft());
  expect(await page.locator('.item .title > a').textContent()).toBe('acme 1.0.0 → 2.0.0');
});
