import { expect, test } from 'vitest';
import { addRelease } from '../support/pages.ts';
import { change, draft } from '../support/specs.ts';
import { navigate, send, signedInTab, unfold } from './browser.ts';
import { testSite } from './site.ts';

const namesIn = ({ changes }) => changes.map(({ target }) => target.name);
const withStatus = async ({ admin }, status) => (await admin.get(`/v1/changespecs?status=${status}`)).body.items;

async function openRelease(service, { id }) {
  const { page } = await signedInTab(service);
  await page.goto(`./specs/${id}`);
  return page;
}

async function drop(page, summary) {
  await page.getByLabel(`Select: ${summary}`).check();
  await send(page, 'Drop selected');
}

async function decideWithReason(page, button, reason) {
  await page.getByLabel('Reason').fill(reason);
  return send(page, button);
}

test('a rejected edit leaves the release verified, the next edit starts from that, and Withdraw takes every source', async () => {
  const service = await testSite();
  const { sdk, notes } = await addRelease(service);
  for (const spec of [sdk, notes]) await service.promote(spec);
  const page = await openRelease(service, sdk);
  await drop(page, 'Account.owner_id');
  expect(await page.getByText('Withdraw what is in force').count()).toBe(1);
  await decideWithReason(page, 'Reject', 'It is used');

  await page.goto(`./specs/${sdk.id}`);
  expect(await page.locator('.spec .badge').allTextContents()).toEqual(['verified', 'verified']);
  await page.getByLabel('Select: Account.balance').check();
  await send(page, 'Set severity');
  await send(page, 'Promote');
  const inForce = await service.store.specs.get(sdk.id);
  expect([inForce.revision, inForce.status, namesIn(inForce)]).toEqual([3, 'verified', ['balance', 'owner_id']]);

  await page.goto(`./specs/${sdk.id}`);
  await drop(page, 'Account.owner_id');
  await decideWithReason(page, 'Reject', 'It is still used');
  await page.goto(`./specs/${sdk.id}`);
  expect(await decideWithReason(page, 'Withdraw', 'Reverted')).toContain('Withdrawn: acme 1.0.0 → 2.0.0');
  expect(await withStatus(service, 'verified')).toEqual([]);
});

test('a decision that was begun on one row and left does not stick to it', async () => {
  const service = await testSite();
  for (const name of ['lower', 'upper']) await service.add(draft({ provider: name, name }));
  const { page } = await signedInTab(service);
  await page.keyboard.type('jrNo');
  await navigate(page, 'Escape', 'j', 'p', 'Enter');
  expect(await page.locator('.notice').textContent()).toBe('Promoted 1 release: lower 1.0.0 → 2.0.0.');
  expect(await withStatus(service, 'draft')).toMatchObject([{ provider: 'upper' }]);
  expect((await service.admin.get('/v1/audit')).body.items[0].reason).toBeNull();
});

test('a slow second click on Promote decides nothing more', async () => {
  const service = await testSite();
  await service.add(draft({ provider: 'other' }));
  const page = await openRelease(service, await service.add(draft()));
  const { x, y } = await page.getByRole('button', { name: 'Promote' }).boundingBox();
  expect(await send(page, 'Promote')).toBe('Promoted acme 1.0.0 → 2.0.0.');
  await page.mouse.click(x + 10, y + 10);
  await page.getByRole('link', { name: 'Next release' }).click();
  expect(await withStatus(service, 'verified')).toMatchObject([{ provider: 'acme' }]);
});

test.each([
  ['Reject', 'reject', 'rejected'],
  ['Withdraw', 'withdraw', 'withdrawn'],
])('%s on a stale page names the colleague who was first', async (button, verb, status) => {
  const service = await testSite();
  const spec = await service[verb === 'reject' ? 'add' : 'publish'](draft());
  const page = await openRelease(service, spec);
  const { token } = (await service.admin.post('/v1/tokens', { name: 'Dana', scope: 'reviewer' })).body;
  await service.as(token).post(`/v1/changespecs/${spec.id}/${verb}`, { reason: 'Noise' });
  expect(await decideWithReason(page, button, 'Wrong')).toMatch(
    new RegExp(`already ${status} by Dana.*"Noise".*not recorded`),
  );
});

test('an unsaved edit holds back Promote and outlasts another edit, and a sunset can be corrected', async () => {
  const service = await testSite();
  const sunset = change('old', { sunsetOn: '2999-01-01', summary: '`old` stops on 2999-01-01.' });
  const spec = await service.add(draft({ changes: [sunset, change('other')] }));
  const page = await openRelease(service, spec);
  await page.keyboard.type('je');
  await page.locator('#item-0').getByLabel('Stops working on').fill('2999-02-03');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Promote' }).click();
  expect(await page.getByRole('alert').textContent()).toBe('Save or discard this edit first.');

  await page.goto(`./specs/${spec.id}?q=other`);
  await page.getByRole('button', { name: 'Promote' }).click();
  expect(await page.getByRole('alert').textContent()).toContain('not shown here is unsaved');

  await page.goto(`./specs/${spec.id}`);
  await drop(page, 'Account.other');
  await send(page, 'Save');
  await send(page, 'Promote');
  expect(await withStatus(service, 'verified')).toMatchObject([
    { changes: [{ sunsetOn: '2999-02-03', summary: '`old` stops on 2999-02-03.' }] },
  ]);
});

test('restores a dropped change, a rejected release and an earlier revision', async () => {
  const service = await testSite();
  const spec = await service.add(draft({ changes: [change('kept'), change('dropped')] }));
  const current = () => service.store.specs.get(spec.id);
  const page = await openRelease(service, spec);
  await drop(page, 'Account.dropped');
  await unfold(page, '1 dropped change');
  await send(page, 'Restore');
  expect(namesIn(await current())).toEqual(['kept', 'dropped']);

  await decideWithReason(page, 'Reject', 'A slip');
  await page.goto(`./specs/${spec.id}`);
  expect(await send(page, 'Restore as a draft')).toBe('Restored acme 1.0.0 → 2.0.0 as a draft.');
  expect(await current()).toMatchObject({ status: 'draft', revision: 4 });

  await page.goto(`./specs/${spec.id}?revision=2`);
  await send(page, 'Restore as a draft');
  expect(namesIn(await current())).toEqual(['kept']);
});
