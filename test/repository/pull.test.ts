import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { entryPath } from '../../platform/package-path.ts';
import { findingsSchema } from '../../schema/findings.ts';
import { isolatedEnv } from '../support/cli.ts';
import { faultyServer } from '../support/collector.ts';
import { temporaryFolder } from '../support/folders.ts';
import { signedIn } from '../support/pages.ts';
import { webhookReceiver } from '../support/receiver.ts';
import { serverProcess } from '../support/server-process.ts';
import { draft } from '../support/specs.ts';
import { webhookRoute } from '../verify/acme.ts';
import { dependingOn, subscribedRepository } from './repository.ts';

const UPGRADED = dependingOn({ acme: '2.0.0' });

test('a break is awaited, then reported at every pull, until it is fixed', async () => {
  const { service, draft, run, write, git, subscription } = await subscribedRepository(UPGRADED);
  const fleetState = async () => (await service.admin.get('/v1/fleet')).body.repositories[0].state;
  const channel = await webhookReceiver();
  await service.admin.post('/v1/webhooks', { name: 'team', url: channel.url, topics: ['fleet'] });
  const waiting = await run(['pull', '--json']);
  expect(waiting.code).toBe(0);
  expect(waiting.json).toMatchObject({ state: 'awaiting-review', pending: [{ id: draft.id, breaking: 2 }] });
  expect((await run(['pull', '--strict'])).code).toBe(4);

  await service.promote(draft);
  const out = temporaryFolder();
  const failing = await run(['pull', '--details', '--output', path.join(out, 'findings.json'), '--save-specs', out]);
  expect(failing.code).toBe(1);
  expect(failing.stdout).toMatch(/FAIL.*route\.ts:8.*plan\.renews_at.*lines\[\]\.renews_at.*does not exist.*Failing/s);
  const saved = (name) => JSON.parse(readFileSync(path.join(out, name), 'utf8'));
  expect(findingsSchema.parse(saved('findings.json')).findings).toMatchObject([{ standing: 'due', verdict: 'FAIL' }]);
  expect(saved(`${draft.id}.json`)).toMatchObject({ digest: draft.digest, status: 'verified' });
  expect((await (await signedIn(service)).open('/fleet')).text('tbody')).toMatch(/failing.*1 finding failed/);
  expect(await channel.received(1)).toMatchObject([{ json: { type: 'repository.failing' } }]);

  const HEADWATER_TOKEN = readFileSync(subscription.tokenFile, 'utf8');
  const fresh = { HEADWATER_URL: service.url, HEADWATER_TOKEN, HEADWATER_DATA: temporaryFolder() };
  const annotated = await run(['pull', '--format', 'github', '--scan-only'], fresh);
  expect(annotated).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^::error file=app\/api\/hook\/route.ts,line=8.*::FAIL: /),
  });

  git('switch', '--create', 'fix');
  write(webhookRoute('await db.plan.update({ id: plan.id, renewsAt: plan.lines[0].renews_at });'));
  expect((await run(['pull', '--json'])).json).toMatchObject({ verdict: 'PASS', state: 'clear' });
  expect(await fleetState()).toBe('failing');
  git('switch', 'main');
  await run(['pull']);
  expect(await fleetState()).toBe('clear');
});

test('a break that waits for an upgrade is listed, exits with 0, and is not clear', async () => {
  const files = {
    'app/api/hook/route.ts': `import { acme } from '@/lib/acme';
export async function POST() {
  return Response.json({ at: (await acme.plans.retrieve('p_1')).renews_at });
}`,
  };
  const { service, draft, run, write, sourceId } = await subscribedRepository(files);
  await service.promote(draft);
  const { code, json } = await run(['pull', '--json']);
  expect([code, json.state]).toEqual([0, 'at-risk']);
  expect(json.findings).toMatchObject([{ verdict: 'FAIL', standing: 'later', sites: [{ exposure: 'upgrade' }] }]);

  write(dependingOn({ acme: '2.1.0' }));
  const upgraded = await run(['pull', '--scan-only', '--format', 'markdown']);
  expect(upgraded.stdout).toMatch(/, due.*Not covered.*has not compared acme 2\.1\.0/s);
  expect((await service.admin.get(`/v1/sources/${sourceId}`)).body.installed).toContain('2.1.0');
});

test('a snooze holds until its date, and a withdrawal ends the finding', async () => {
  const { service, draft, run, dir, write } = await subscribedRepository(UPGRADED);
  await service.promote(draft);
  const pull = async () => (await run(['pull', '--json', '--scan-only'])).json;
  expect((await run(['snooze', draft.id, '--until', '2020-01-01', '--reason', 'x'])).code).toBe(2);
  expect((await run(['snooze', draft.id, '--until', '7d'])).code).toBe(2);
  await run(['snooze', draft.id.slice(0, 8), '--until', '1d', '--reason', 'first']);
  await run(['snooze', draft.id, '--until', '7d', '--reason', 'planned: next sprint # 4']);
  const snoozes = [{ state: 'active', reason: 'planned: next sprint # 4' }];
  expect(await pull()).toMatchObject({ verdict: 'SKIP', state: 'at-risk', snoozes });
  const [sarif] = (await run(['pull', '--format', 'sarif', '--scan-only'])).json.runs;
  expect(sarif.results).toMatchObject([{ level: 'note' }]);
  expect(sarif.invocations[0].toolExecutionNotifications[0].message.text).toContain('next sprint');

  const config = readFileSync(path.join(dir, 'headwater.yaml'), 'utf8');
  write({ 'headwater.yaml': config.replace(/until: .*/, 'until: 2020-01-01') });
  expect(await pull()).toMatchObject({ verdict: 'FAIL', snoozes: [{ state: 'expired' }] });

  await service.admin.post(`/v1/changespecs/${draft.id}/withdraw`, { reason: 'A mistake.' });
  expect(await pull()).toMatchObject({ findings: [], state: 'not-covered', snoozes: [{ state: 'unused' }] });
  await run(['snooze', draft.id, '--remove']);
  expect((await pull()).snoozes).toEqual([]);
});

test('a spec that was altered on the way is loud, and never reads as clear', async () => {
  const { service, draft, run, subscription } = await subscribedRepository(UPGRADED);
  await service.admin.post('/v1/keys');
  await service.promote(draft);
  const token = readFileSync(subscription.tokenFile, 'utf8').trim();
  const proxy = await faultyServer(async (request, response) => {
    const { body } = await service.as(token).get(request.url);
    for (const spec of body.specs ?? []) spec.changes = [];
    response.end(JSON.stringify(body));
  });
  expect((await run(['pull', '--json', '--scan-only'])).json.untrusted).toEqual([]);
  const altered = await run(['pull', '--no-report'], { HEADWATER_URL: proxy.url, HEADWATER_TOKEN: token });
  expect(altered).toMatchObject({ code: 4, stdout: expect.stringMatching(/NOT TRUSTED.*does not match its digest/s) });
});

test('where nothing can be run, the sites are still shown', async () => {
  const cast = webhookRoute('await db.plan.update({ renewsAt: (plan as any).renews_at });');
  const { service, draft, run } = await subscribedRepository({ ...UPGRADED, ...cast });
  await service.promote(draft);
  const closed = await faultyServer((_, response) => response.writeHead(404).end());
  const { code, json } = await run(['pull', '--json'], {
    npm_config_registry: closed.url,
    HEADWATER_CACHE: temporaryFolder(),
  });
  expect(code).toBe(4);
  expect(json.findings[0].sites).toMatchObject([{ line: 8, verdict: 'INDETERMINATE' }]);
});

async function localSubscriber() {
  const server = await serverProcess();
  const dir = temporaryFolder();
  await server.run(['subscribe', dir, '--provider', 'acme']);
  return { server, dir };
}

test('--exec runs for each new spec until it succeeds, with the spec in its environment only', async () => {
  const { server, dir } = await localSubscriber();
  const spec = await server.publish(draft({ kind: 'openapi', to: '$(touch owned)' }));
  const line = 'cat "$HEADWATER_SPEC" >> seen; echo noise; test -f ready';
  const pull = () => server.run(['pull', dir, '--json', '--exec', line]);
  const seen = () => readFileSync(path.join(dir, 'seen'), 'utf8').trim().split('\n');
  const failed = await pull();
  expect([failed.code, failed.json.command]).toEqual([1, 'pull']);
  await server.run(['pull', dir, '--exec', 'touch ready']);
  expect([(await pull()).code, (await pull()).code]).toEqual([0, 0]);
  expect(seen().map((text) => JSON.parse(text).digest)).toEqual([spec.digest, spec.digest]);
});

test('--watch prints news as it comes, and outlives the server', async () => {
  const { server, dir } = await localSubscriber();
  const env = isolatedEnv({ HEADWATER_DATA: server.env.HEADWATER_DATA });
  const child = spawn(process.execPath, [entryPath('headwater'), 'pull', dir, '--watch', '--json'], { env });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  // A pull that meets a spec while it is still a draft prints a result of its own.
  async function specsAfter(known) {
    const { length } = JSON.parse((await lines.next()).value).skipped;
    return length === known ? specsAfter(known) : length;
  }
  expect(await specsAfter(undefined)).toBe(0);
  await server.publish(draft({ to: '2.0.0' }));
  expect(await specsAfter(0)).toBe(1);

  await server.stop();
  const again = await serverProcess({ env: server.env, args: ['--port', new URL(server.url).port] });
  await again.publish(draft({ from: '2.0.0', to: '3.0.0' }));
  expect(await specsAfter(1)).toBe(2);
});
