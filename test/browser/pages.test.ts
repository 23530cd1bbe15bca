import axe from 'axe-core';
import { expect, test } from 'vitest';
import { addRelease } from '../support/pages.ts';
import { answering, webhookReceiver } from '../support/receiver.ts';
import { findingOn, reportImpact } from '../support/reports.ts';
import { change, draft } from '../support/specs.ts';
import { signedInTab } from './browser.ts';
import { testSite } from './site.ts';

const HOSTILE = `"'></title></code><img id=planted src=x onerror=alert(1)><script>alert(2)</script>\`<b id=planted>\``;

/** An installation with `text` wherever others can put some, and the address of every kind of page. */
async function filledService(text) {
  const [service, receiver] = [await testSite(), await webhookReceiver(answering(500, {}, text))];
  const { sdk } = await addRelease(service);
  const subscription = await service.subscribe({ repository: text, webhook: { url: receiver.url } });
  const source = (
    await service.admin.post('/v1/sources', {
      provider: 'acme',
      kind: 'notes',
      location: `${receiver.url}?${text}`,
      paused: true,
    })
  ).body;
  const sha256 = await service.artifacts.put(Buffer.from(`<html>\n${text}\n</html>`));
  const told = change(text, {
    summary: text,
    rule: text,
    before: text,
    sunsetOn: '2999-01-01',
    replacement: { path: text, cardinality: 'one' },
    target: { kind: 'property', name: text, owners: [text, text] },
    evidence: [
      { sha256, pointer: 'line:2', quote: text },
      { sha256, pointer: text },
    ],
  });
  const artifacts = [{ sha256, url: `javascript:${text}`, capturedAt: '2025-01-01T00:00:00.000Z' }];
  const step = { name: text, from: text, artifacts, warnings: [text], changes: [told] };
  const spec = await service.add(draft({ ...step, to: '7.0.0' }));
  await service.publish(draft({ ...step, to: '8.0.0', changes: [{ ...told, action: 'changed' }] }));
  const alike = ['A', 'B', text].map((owner) =>
    change('id', { target: { kind: 'property', owners: [owner], name: 'id' } }),
  );
  const edited = await service.publish(draft({ provider: 'other', changes: [change(text), ...alike] }));
  const drop = { digest: edited.digest, changes: [{ id: edited.changes[0].id, drop: true }] };
  await service.admin.patch(`/v1/changespecs/${edited.id}`, drop);
  await receiver.received(1);
  const shared = { places: [{ file: text, line: 1 }], owners: [text], due: '2999-01-01', exposure: 'date' };
  await reportImpact(subscription, { findings: [findingOn(spec, shared), findingOn(spec, { changeId: 'unlisted' })] });
  const paths = [
    ...['/findings', `/findings?repository=${encodeURIComponent(text)}`, '/promotion-rule', '/?show=all'],
    ...[
      '/',
      '/search?q=2999+onerror',
      `/search?q=${encodeURIComponent(text)}`,
      '/sunsets',
      '/providers',
      '/providers/acme',
    ],
    ...['/sources', `/sources/${source.id}`, '/fleet', '/subscriptions', `/subscriptions/${subscription.id}`],
    ...['/webhooks', `/webhooks/${subscription.webhook.id}`, '/tokens', '/audit', `/specs/${encodeURIComponent(text)}`],
    ...[`/specs/${edited.id}`, `/specs/${edited.id}?revision=1`],
    ...[`/specs/${sdk.id}`, `/specs/${spec.id}/evidence?change=${spec.changes[0].id}`, `/specs/${spec.id}`],
  ];
  return { service, paths };
}

test("others' text stays text on every page, and captured HTML is never rendered", async () => {
  const { service, paths } = await filledService(HOSTILE);
  const { page, trouble } = await signedInTab(service);
  for (const path of paths) {
    await page.goto(`.${path}`);
    expect(await page.locator('#planted, main script, [href^=javascript]').count(), path).toBe(0);
  }
  await page.keyboard.type('jo');
  expect(await page.locator('.excerpt mark').textContent()).toBe(HOSTILE);
  expect(await page.locator('#planted').count()).toBe(0);
  await page
    .locator('.excerpt [download]')
    .first()
    .evaluate((link) => link.removeAttribute('download'));
  const [download] = await Promise.all([page.waitForEvent('download'), page.locator('.excerpt a').first().click()]);
  expect(download.suggestedFilename()).toMatch(/^[0-9a-f]{64}/);
  expect(trouble).toEqual([]);
});

test.each([
  ['light, on a desktop', { colorScheme: 'light', viewport: { width: 1280, height: 800 } }],
  ['dark, on a phone', { colorScheme: 'dark', viewport: { width: 360, height: 740 } }],
])('every page passes axe and fits the window in %s', { timeout: 180_000 }, async (_, options) => {
  const { service, paths } = await filledService(`long_${'name'.repeat(30)}`);
  const { page } = await signedInTab(service, options);
  async function check(path) {
    await page.goto(`.${path}`);
    await page.evaluate(
      "for (const details of document.querySelectorAll('details:not(.confirm)')) details.open = true",
    );
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run()');
    expect
      .soft(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        path,
      )
      .toEqual([]);
    expect
      .soft(await page.evaluate('document.documentElement.scrollWidth'), path)
      .toBeLessThanOrEqual(options.viewport.width);
  }
  for (const path of paths) await check(path);
  await page.context().clearCookies();
  await check('/sign-in');
});
