import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { planWorkflows } from '../../../cli/github/workflows.ts';
import { packagePath } from '../../../platform/package-path.ts';
import { dependingOn, gitRepository, READS_REMOVED_FIELD } from '../../repository/repository.ts';
import { shortenPauses } from '../../support/builtins.ts';
import { loopbackServer } from '../../support/loopback.ts';
import { npmRegistry } from '../../support/registry.ts';
import { testService } from '../../support/service.ts';
import { APPLICATION, acmeProvider, publishAcme } from '../../verify/acme.ts';
import { APP_ENV, hubApp, sendEvent } from './hub/app.ts';
import { hubRepository } from './hub/repository.ts';
import { hubServer } from './hub/server.ts';
import { runJob } from './steps.ts';

const ROUTE = 'app/api/hook/route.ts';
const WAIT = { timeout: 20_000, interval: 25 };

test('a release goes from its provider to a draft pull request with a verified fix', { timeout: 180_000 }, async () => {
  // Only the service's. The jobs have processes of their own, and wait as long as they would for GitHub.
  shortenPauses();
  const { dir, git } = gitRepository({ ...APPLICATION, ...READS_REMOVED_FIELD });
  const [app, remote] = [hubApp(), hubRepository(dir)];
  const hub = await hubServer({ ...app.routes, ...remote.routes });
  const registry = await npmRegistry();
  publishAcme(registry, '1.0.0');
  const service = await testService({ env: { ...APP_ENV, ...registry.env, GITHUB_API_URL: hub.url } });
  const source = await service.admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' });
  await service.settled(source.body.id);

  const [planned] = await planWorkflows(dir, { githubAction: 'acme/headwater@v1', draftPullRequests: true });
  const { on, jobs } = parse(planned.text);
  const run = { GITHUB_EVENT_NAME: 'repository_dispatch', GITHUB_API_URL: hub.url };
  const env = { ...(await acmeProvider()).env, ...registry.env, ...run };
  const verify = () =>
    runJob(jobs.verify, { cwd: dir, env, secrets: { ...app.secrets['acme/shop'], HEADWATER_URL: service.url } });

  // Installing the App subscribes the repository, and its first run names its providers.
  app.install(1, { 10: 'acme/shop' });
  await sendEvent(service, 'installation', 1);
  await expect.poll(() => app.dispatches.length, WAIT).toBe(1);
  const first = await verify();
  expect(first.code, first.log).toBe(0);
  await service.settled(source.body.id);

  // The provider publishes, and a draft appears. No repository hears of a draft.
  publishAcme(registry, '2.0.0');
  await service.admin.post(`/v1/sources/${source.body.id}/collect`);
  await service.settled(source.body.id);
  const [draft] = (await service.admin.get('/v1/changespecs?status=draft')).body.items;
  expect(draft).toMatchObject({ from: '1.0.0', to: '2.0.0' });
  expect(app.dispatches).toHaveLength(1);

  // A person promotes it, and the webhook fires.
  await service.promote(draft);
  await expect.poll(() => app.dispatches.length, WAIT).toBe(2);
  expect(app.dispatches[1].client_payload).toMatchObject({ type: 'changespec.verified', spec: draft.id });
  expect(on.repository_dispatch.types).toContain(app.dispatches[1].event_type);

  // The repository fails verification, in a job that has no GitHub token and changes nothing.
  const requestsBefore = hub.requests.length;
  const verified = await verify();
  expect([verified.code, verified.outputs.verdict], verified.log).toEqual([1, 'FAIL']);
  expect(verified.settings).not.toHaveProperty('GITHUB_TOKEN');
  expect(hub.requests).toHaveLength(requestsBefore);
  expect(git('status', '--porcelain')).toBe('');

  // Another job, with no checkout, publishes.
  const GITHUB_SHA = git('rev-parse', 'HEAD').trim();
  const published = await runJob(jobs.publish, {
    token: 'job',
    results: verified.results,
    env: { ...run, GITHUB_SHA },
  });
  expect(published.code, published.log).toBe(0);
  expect(remote.checkRuns).toMatchObject([
    { head_sha: GITHUB_SHA, conclusion: 'failure', annotations: [{ path: ROUTE, start_line: 8 }] },
  ]);
  expect(remote.pulls).toMatchObject([{ draft: true, base: 'main', title: 'Adapt to acme 2.0.0' }]);
  const [{ body, head, html_url }] = remote.pulls;
  for (const part of [draft.provenance.artifacts[0].sha256, `${ROUTE}:8`, '### Attempts', '### Remaining uncertainty'])
    expect(body).toContain(part);
  expect(published.summary).toContain(html_url);
  const writes = hub.requests.slice(requestsBefore).filter(({ method }) => method !== 'GET');
  expect(writes.at(-1).at - writes[0].at).toBeGreaterThan((writes.length - 2) * 1000);

  // What is on the draft's branch passes.
  git('checkout', head);
  expect(git('diff', '--name-only', 'main')).toBe(`${ROUTE}\n`);
  const fixed = await verify();
  expect([fixed.code, fixed.outputs.verdict], fixed.log).toEqual([0, 'PASS']);
});

test("a fork's bump gets annotations and a summary with no secret and a read-only token", async () => {
  const { dir, git, commit } = gitRepository({ ...APPLICATION, ...READS_REMOVED_FIELD });
  const base = { sha: git('rev-parse', 'HEAD').trim() };
  commit(dependingOn({ acme: '2.0.0' }));
  const event = { pull_request: { number: 3, base, head: { sha: git('rev-parse', 'HEAD').trim() } } };
  const remote = hubRepository(dir);
  const hub = await hubServer(remote.routes);
  const { jobs } = parse(readFileSync(packagePath('templates/github/headwater-bumps.yml'), 'utf8'));

  const verified = await runJob(jobs.verify, { cwd: dir, event, env: (await acmeProvider()).env });
  expect([verified.code, verified.outputs.verdict], verified.log).toEqual([1, 'FAIL']);
  expect(verified.log).toMatch(/^::stop-commands::(.+)\n[\s\S]+renews_at[\s\S]+\n::\1::\n$/);

  const env = { GITHUB_API_URL: hub.url, GITHUB_SHA: 'f'.repeat(40) };
  const published = await runJob(jobs.publish, { token: 'read-only', event, env, results: verified.results });
  expect(published.code, published.log).toBe(0);
  expect(published.log).toMatch(/^::error file=app\/api\/hook\/route\.ts,line=8,/m);
  expect(published.summary).toMatch(/FAIL[\s\S]+### Verified fix[\s\S]+```diff/);
  expect(hub.requests.find(({ method }) => method === 'POST').body.head_sha).toBe(event.pull_request.head.sha);
  expect([remote.checkRuns, remote.comments]).toEqual([[], []]);
});

test('alone, the verifying job annotates, and repairs from a document that only the server still has', async () => {
  let field = 'eta';
  const provider = await loopbackServer((_, response) => {
    const schema = { type: 'object', required: [field], properties: { [field]: { type: 'string' } } };
    const responses = { 200: { description: '', content: { 'application/json': { schema } } } };
    const servers = [{ url: 'https://api.parcels.test' }];
    const paths = { '/parcel': { get: { responses } } };
    response.end(JSON.stringify({ openapi: '3.0.3', info: { title: 'Parcels', version: field }, servers, paths }));
  });
  const service = await testService();
  const source = await service.admin.post('/v1/sources', { provider: 'parcels', kind: 'openapi', location: provider });
  await service.settled(source.body.id);
  field = 'eta_at';
  await service.admin.post(`/v1/sources/${source.body.id}/collect`);
  await service.settled(source.body.id);
  await service.promote((await service.admin.get('/v1/changespecs')).body.items[0]);

  const { token } = await service.subscribe({ providers: ['parcels'] });
  const { dir } = gitRepository({
    'api/track.js': `import { queue } from 'some-queue';
export async function track() {
  const parcel = await (await fetch('https://api.parcels.test/parcel')).json();
  await queue.add({ at: parcel.eta });
}`,
  });
  const inputs = { command: 'pull', directory: 'api', server: service.url, token };
  const { log, summary, results } = await runJob({ steps: [{ with: inputs }] }, { cwd: dir });
  expect(log).toMatch(/^::error file=api\/track\.js,line=4,/m);
  expect(summary).toContain('Headwater: Failing');
  expect(JSON.parse(results).repairs, log).toMatchObject([{ verification: { verdict: 'FAIL' } }]);
});
