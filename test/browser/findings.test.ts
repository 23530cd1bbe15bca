import { expect, test } from 'vitest';
import { findingOn, reportImpact } from '../support/reports.ts';
import { change, draft } from '../support/specs.ts';
import { signedInTab } from './browser.ts';
import { testSite } from './site.ts';

test('a reviewer goes from the fleet to a finding, and from the queue to the change that touches it', async () => {
  const service = await testSite({ workers: false });
  const touching = await service.add(draft({ changes: [change('unused'), change('balance')] }));
  const harmless = await service.add(draft({ from: '2.0.0', to: '3.0.0' }));
  const findings = [findingOn(touching, { due: '2099-04-02', exposure: 'date' }, 1)];
  await reportImpact(await service.subscribe(), { findings, cleared: [harmless] });
  const { page, trouble } = await signedInTab(service);
  const texts = (selector) => page.locator(selector).allTextContents();

  await page.getByRole('link', { name: 'Fleet' }).click();
  await page.getByRole('link', { name: 'See 1 finding' }).click();
  await page.waitForURL(/findings/);
  expect(await texts('tbody tr')).toEqual([
    expect.stringMatching(/acme\/shop.*balance.*on 2099-04-02.*Review the draft/s),
  ]);

  await page.goto('./');
  expect(await texts('.item')).toEqual([expect.stringContaining('Touches acme/shop: 2 places, on 2099-04-02')]);
  expect(await texts('.side .count')).toEqual(['1']);
  expect(await texts('.folded')).toEqual([expect.stringContaining('1 release touches no repository.')]);
  await page.keyboard.type('jo');
  await page.waitForURL(/specs/);
  expect(await texts('.fact .summary')).toEqual(['Account.balance was removed.']);
  await page.getByRole('link', { name: /^All/ }).click();
  await page.waitForURL(/show=all/);
  expect(await texts('.fact .summary')).toEqual(['Account.balance was removed.', 'Account.unused was removed.']);
  expect(trouble).toEqual([]);
});

test('an admin sets the promotion rule, and turns it off', async () => {
  const service = await testSite({ workers: false });
  const { page } = await signedInTab(service);
  await page.getByRole('link', { name: 'a rule' }).click();
  await page.getByLabel('Providers').fill('acme');
  await page.getByRole('button', { name: 'Set the rule' }).click();
  await page.getByText('Mechanical specs of acme are promoted by rule.').waitFor();
  await page.getByRole('button', { name: 'Turn off' }).click();
  await page.getByText('only a person promotes').waitFor();
  expect((await service.admin.get('/v1/promotion-rule')).body).toEqual({ rule: null });
});
