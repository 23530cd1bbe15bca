import { expect, it } from 'vitest';
import { hasValidSignature } from '../../specs/signature.ts';
import { prepareDraft } from '../../store/specs/add-revision.ts';
import { headwater } from '../support/cli.ts';
import { ADMIN_TOKEN, testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

const RULE = '/v1/promotion-rule';

async function collecting() {
  const service = await testService({ workers: false });
  await service.admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' });
  const [lease] = await service.store.jobs.claim(1);
  return {
    service,
    /** Drafts them as a collector does. */
    collect: (...specs) =>
      service.store.jobs.commit(lease, { state: {}, baseline: [], drafts: specs.map(prepareDraft) }),
    statuses: (...specs) => Promise.all(specs.map(async ({ id }) => (await service.store.specs.get(id)).status)),
  };
}

it('is off by default, and then promotes as a rule, not a person', async () => {
  const { service, collect, statuses } = await collecting();
  const run = (...args) => headwater(args, { env: { HEADWATER_URL: service.url, HEADWATER_TOKEN: ADMIN_TOKEN } });
  const [waiting, later, last] = ['2.0.0', '3.0.0', '4.0.0'].map((to) => draft({ to }));
  await collect(waiting);
  expect([(await service.admin.get(RULE)).body, await statuses(waiting)]).toEqual([{ rule: null }, ['draft']]);

  expect((await run('rule', 'set')).stdout).toContain('It promoted 1 waiting draft.');
  await collect(later);
  const spec = await service.store.specs.get(later.id);
  expect(spec).toMatchObject({ status: 'verified', provenance: { verifiedBy: 'rule:promote-mechanical' } });
  expect(hasValidSignature(spec, (await service.admin.get('/v1/keys')).body.keys)).toBe(true);
  expect((await service.admin.get(`/v1/audit?subject=${later.id}`)).body.items).toMatchObject([
    { actor: 'rule:promote-mechanical', reason: expect.stringContaining('admin set the rule') },
  ]);
  expect((await run('show', later.id)).stdout).toContain('verified by the promotion rule (not a person)');

  await service.admin.delete(RULE);
  await collect(last);
  expect(await statuses(waiting, later, last)).toEqual(['verified', 'verified', 'draft']);
});

it("never covers prose, a model's output, an import, or what a person has decided", async () => {
  const { service, collect, statuses } = await collecting();
  const rejected = draft({ to: '5.0.0' });
  await collect(rejected);
  await service.admin.post(`/v1/changespecs/${rejected.id}/reject`, { reason: 'Internal.' });
  const imported = await service.add(draft({ to: '6.0.0' }));
  await service.admin.call('PUT', RULE, {});
  const collected = [draft({ kind: 'notes' }), draft({ kind: 'github' }), draft({ origin: 'model' })];
  await collect(...collected, draft({ to: '5.0.0', changes: [change('other')] }));
  expect(await statuses(...collected, imported, rejected)).toEqual(Array(5).fill('draft'));
});

it('keeps to its providers and severity', async () => {
  const { service, collect, statuses } = await collecting();
  await service.admin.call('PUT', RULE, { providers: ['acme'], maxSeverity: 'risky' });
  const changes = [change('note', { severity: 'risky' })];
  const specs = [draft({ changes }), draft({ to: '3.0.0' }), draft({ provider: 'other', changes })];
  await collect(...specs);
  expect(await statuses(...specs)).toEqual(['verified', 'draft', 'draft']);
});

it('is set only by an admin, and no token can pose as it', async () => {
  const { admin, as } = await testService({ workers: false });
  const { token } = (await admin.post('/v1/tokens', { name: 'ana', scope: 'reviewer' })).body;
  expect((await as(token).call('PUT', RULE, {})).status).toBe(403);
  expect((await admin.post('/v1/tokens', { name: 'rule:promote-mechanical', scope: 'reviewer' })).status).toBe(400);
});
