import { expect, test } from 'vitest';
import { webhookReceiver } from '../support/receiver.ts';
import { doubleClick, newTab, send, signedInTab, unfold } from './browser.ts';
import { testSite } from './site.ts';

const secretOn = (page) => page.locator('.secret input').first().inputValue();

test('a double click and a reload make one token, which is the one shown', async () => {
  const service = await testSite();
  const { page } = await signedInTab(service);
  await page.goto('./tokens');
  await page.getByLabel('Holder').fill('Dana');
  await doubleClick(page, service, 'Create');
  const token = await secretOn(page);
  await page.reload();
  expect((await service.admin.get('/v1/tokens')).body.items).toHaveLength(1);
  expect((await service.as(token).get('/v1/audit')).status).toBe(200);
});

test('a reload replaces neither a signing secret nor feed links, and the links can be revoked', async () => {
  const [service, receiver] = [await testSite(), await webhookReceiver()];
  const { id, webhook } = await service.subscribe({ webhook: { url: receiver.url } });
  const { page } = await signedInTab(service);
  await page.goto(`./webhooks/${webhook.id}`);
  await unfold(page, 'Rotate the signing secret');
  await send(page, 'Rotate');
  const secret = await secretOn(page);
  await page.reload();
  expect(await service.store.webhooks.all()).toMatchObject([{ secret }]);

  await page.goto(`./subscriptions/${id}`);
  await unfold(page, 'Make Atom');
  await send(page, 'Make Atom and calendar links');
  const atom = await secretOn(page);
  await page.reload();
  expect((await page.request.get(atom)).status()).toBe(200);
  await page.getByRole('link', { name: 'Done' }).click();
  await unfold(page, 'Revoke the links');
  await send(page, 'Revoke the links');
  expect((await page.request.get(atom)).status()).toBe(403);
});

test('a double click on a sign-in link signs in, and the link then works for nobody else', async () => {
  const service = await testSite();
  const { url } = (await service.admin.post('/v1/sign-in-links')).body;
  const [{ page }, { page: other }] = [await newTab(service), await newTab(service)];
  for (const each of [other, page]) await each.goto(url);
  await doubleClick(page, service, 'Sign in as admin');
  expect(await page.locator('h1').textContent()).toBe('Review');
  expect(await send(other, 'Sign in as admin')).toContain('has been used');
});
