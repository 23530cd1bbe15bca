import path from 'node:path';
import { expect, test } from 'vitest';
import { acmeProvider, application, syncing } from '../repair/provider.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';

test('a site that changes a value does not pass because another site of the run fails', async () => {
  const { env, spec } = await acmeProvider();
  const file = path.join(temporaryFolder({ 'spec.json': JSON.stringify(spec) }), 'spec.json');
  const dir = application({
    'sync.js': syncing("await db.save({ at: plan.renews_at,\ncoupon: plan.coupon_code ? 'some' : 'none' });"),
  });
  const { json } = await headwater(['verify', dir, '--spec', file, '--allow-draft', '--no-types', '--json'], { env });
  expect([json.verdict, ...json.sites.map(({ verdict }) => verdict)]).toEqual(['FAIL', 'FAIL', 'ESCALATE']);
});
