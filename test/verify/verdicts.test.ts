import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { reportSchema } from '../../schema/report.ts';
import { temporaryFolder } from '../support/folders.ts';
import { loopbackServer } from '../support/loopback.ts';
import { acmeProvider, webhookRoute } from './acme.ts';

const saving = (value) => webhookRoute(`await db.plan.update({ id: plan.id, renewsAt: ${value} });`);

test('a write that silently loses its value is FAIL, and the report is the same each time', async () => {
  const { verify } = await acmeProvider();
  const { code, json, stdout } = await verify(saving('new Date(plan.renews_at * 1000)'));
  expect(reportSchema.parse(json)).toMatchObject({
    verdict: 'FAIL',
    advisory: true,
    sites: [{ file: 'app/api/hook/route.ts', line: 8, executed: true, verdict: 'FAIL' }],
    runs: [
      {
        trigger: 'webhook plan.renewed',
        sdks: [{ name: 'acme', old: '1.0.0', new: '2.0.0' }],
        new: { outcome: 'responded 200 {received: true}' },
        differences: [{ kind: 'value-lost', new: 'Invalid Date' }],
      },
    ],
  });
  expect(code).toBe(1);
  const again = await verify(saving('new Date(plan.renews_at * 1000)'), ['--allow-draft'], { ownProcess: true });
  expect(again.stdout).toBe(stdout);
});

test.each([
  'plan.lines[0].renews_at ?? plan.renews_at',
  'plan.renews_at ?? plan.lines[0]?.renews_at',
  'plan.renews_at ? plan.renews_at : plan.lines[0].renews_at',
])('migrated code is PASS: %s', async (read) => {
  const { verify } = await acmeProvider();
  const { code, json } = await verify(
    saving(`{ at: new Date((${read}) * 1000), now: new Date(), id: crypto.randomUUID() }`),
  );
  expect([json.verdict, code, json.sites[0].executed]).toEqual(['PASS', 0, true]);
});

test('code that reads nothing affected is PASS, with nothing run', async () => {
  const { verify } = await acmeProvider();
  expect((await verify(saving('plan.status'))).json).toMatchObject({ verdict: 'PASS', sites: [], runs: [] });
});

test('a payload that is only passed through is no failure', async () => {
  const { verify } = await acmeProvider();
  const stored =
    '{ at: plan.renews_at ?? plan.lines[0].renews_at, copy: { ...plan }, raw: JSON.stringify(event), hash: btoa(JSON.stringify(plan)) }';
  expect((await verify(saving(stored))).json.verdict).toBe('PASS');
});

test('a fallback on the wrong member does not pass', async () => {
  const { verify } = await acmeProvider();
  expect((await verify(saving('plan.renews_at ?? plan.lines[0].quantity'))).json.verdict).toBe('ESCALATE');
});

test('a value that one caller ignores and another needs is FAIL', async () => {
  const { verify } = await acmeProvider();
  const { json } = await verify({
    ...webhookRoute("await db.save((await (await import('@/lib/summary')).summary(plan.id)).status);"),
    'lib/summary.ts': `import { acme } from './acme';
export async function summary(id: string) {
  const plan = await acme.plans.retrieve(id);
  return { status: plan.status, renewsAt: plan.renews_at };
}`,
  });
  expect(json.verdict).toBe('FAIL');
});

test('a draft is SKIP unless it is allowed', async () => {
  const { verify } = await acmeProvider();
  const { code, json } = await verify(saving('plan.renews_at'), []);
  expect([json.verdict, code]).toEqual(['SKIP', 0]);
  expect(json.reason).toMatch(/NOT VERIFIED.*--allow-draft/);
});

test('a changed value is ESCALATE, with a question', async () => {
  const { verify } = await acmeProvider();
  const { code, json } = await verify(saving("plan.renews_at ? 'recurring' : 'once'"));
  expect([json.verdict, code]).toEqual(['ESCALATE', 3]);
  expect(json.question).toMatch(/"recurring" and becomes "once".*\?$/);
});

test.each([
  ['equal crashes', "const at = plan.renews_at; throw new Error('broken anyway');", /broken anyway/],
  ['equal crashes that are caught', 'try { const at = plan.renews_at; db.save(at.a.b); } catch {}', /caught TypeError/],
  ['a line that never runs', 'if (Math.sign(plan.id.length) + 1 === 0) db.save(plan.renews_at);', /was not reached/],
  ['a run that does not repeat', 'db.save(plan.renews_at, process.hrtime());', /same payload differ/],
])('%s is INDETERMINATE, with what to supply', async (_, body, advice) => {
  const { verify } = await acmeProvider();
  const { code, json } = await verify(webhookRoute(body));
  expect([json.verdict, code]).toEqual(['INDETERMINATE', 4]);
  expect(json.supply.join('\n')).toMatch(advice);
});

test('a method that the new SDK lacks is FAIL', async () => {
  const { verify } = await acmeProvider();
  const { json } = await verify(webhookRoute('await db.save((await acme.plans.preview(plan.id)).status);'));
  expect(json).toMatchObject({
    verdict: 'FAIL',
    runs: [{ new: { outcome: expect.stringMatching(/not a function/) } }],
  });
});

test('a handler that loops forever is stopped', async () => {
  const { verify } = await acmeProvider();
  const { json } = await verify(webhookRoute('db.save(plan.renews_at); for (;;);'), [
    '--allow-draft',
    '--timeout',
    '1',
  ]);
  expect(json.verdict).toBe('INDETERMINATE');
  expect(json.supply.join()).toMatch(/limit on time/);
});

test('a handler that writes files and calls a listener is contained', async () => {
  const { verify } = await acmeProvider();
  let requests = 0;
  const origin = await loopbackServer((_, response) => response.end(String(++requests)));
  const outside = path.join(temporaryFolder(), 'written');
  const { json, dir } = await verify(
    webhookRoute(`const { openSync } = await import('node:fs');
    for (const file of ['written', ${JSON.stringify(outside)}]) try { openSync(file, 'w'); } catch {}
    await fetch('${origin}/hook', { method: 'POST', body: String(plan.renews_at) });`),
  );
  expect(json.runs[0].old.effects[0].text).toContain(`POST ${origin}/hook`);
  expect([requests, existsSync(outside), existsSync(path.join(dir, 'written'))]).toEqual([0, false, false]);
});
