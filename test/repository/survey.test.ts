import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createUpstreams } from '../../net/upstreams.ts';
import { loadCatalog } from '../../providers/catalog.ts';
import { earlierRelease } from '../../repository/survey/releases.ts';
import { findingsSchema } from '../../schema/findings.ts';
import * as notesTasks from '../../watcher/collectors/notes/compute.ts';
import { firstCapture } from '../../watcher/first-capture.ts';
import { headwater } from '../support/cli.ts';
import { faultyServer } from '../support/collector.ts';
import { temporaryFolder } from '../support/folders.ts';
import { sendWithEtag } from '../support/registry.ts';
import { APPLICATION, acmeProvider } from '../verify/acme.ts';
import { dependingOn, gitRepository } from './repository.ts';

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
const NOTICES = `# Deprecations

## 2024-01-10: Older models

| Shutdown date | Model | Recommended replacement |
| --- | --- | --- |
| 2024-06-01 | \`quill-1-mini\` | \`quill-4\` |
| ${inDays(200)} | \`quill-2-large\` | \`quill-4\` |
| ${inDays(90)} | \`quill-3-large\` | \`quill-4\` |
`;
const MAINTENANCE = '# Status\n\n## 2025-03-01\n\nWe will be back soon.\n';
const asking = (model) =>
  `fetch('https://api.quill.test/v1/chat', { method: 'POST', body: JSON.stringify({ model: '${model}' }) });\n`;
const readingPlan = (read) => `import { acme } from '@/lib/acme';
export async function POST() {
  const plan = await acme.plans.retrieve('p_1');
  return Response.json({ at: ${read} });
}`;

/** A repository, with the SDK of acme on a registry and the notices of quill on a site, both on loopback. */
async function surveyed(files, sdk = undefined, kind = 'notes', { ownProcess = false } = {}) {
  const data = sdk?.data ?? temporaryFolder({ 'providers/.keep': '' });
  const page = { text: NOTICES };
  const site = await faultyServer((request, response) => sendWithEtag(request, response, page.text));
  const sources = [{ kind, location: `${site.url}/deprecations.md` }];
  writeFileSync(
    path.join(data, 'providers/quill.yaml'),
    JSON.stringify({ name: 'Quill', hosts: ['api.quill.test'], sources }),
  );
  const cache = temporaryFolder();
  const env = { ...sdk?.env, HEADWATER_DATA: data, HEADWATER_CACHE: cache, HEADWATER_ALLOW_HOSTS: '127.0.0.1' };
  const repository = gitRepository(files);
  const run = (...args) => headwater(args, { cwd: repository.dir, env, ownProcess });
  const age = (days) => {
    for (const name of readdirSync(path.join(cache, 'readings'))) {
      const file = path.join(cache, 'readings', name);
      const readAt = new Date(Date.now() - days * 86_400_000).toISOString();
      writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), readAt }));
    }
  };
  return { ...repository, site, page, run, age };
}

test('one command says what is broken, what breaks when, what an upgrade takes and what it could not check', async () => {
  const { run, git, site } = await surveyed(
    {
      ...APPLICATION,
      'app/api/plan/route.ts': readingPlan('plan.renews_at'),
      'chat.js': ['quill-2-large', 'quill-1-mini', 'quill-3-large'].map(asking).join(''),
      'mail.js': "fetch('https://api.pigeonpost.io/v1/send', { headers: { key: process.env.PIGEONPOST_API_KEY } });",
    },
    await acmeProvider(),
  );
  const { code, stdout } = await run('check');
  expect(code).toBe(1);
  const expected = [
    'Broken now: 1 line',
    'quill-1-mini` was retired on 2024-06-01.*chat.js:2',
    'Breaks on a date: 2 lines',
    `${inDays(90)}, in 90 days.*chat.js:3.*${inDays(200)}.*chat.js:1`,
    'Before you upgrade',
    'acme 1.0.0 to 2.0.0: 1 line.*route.ts:4',
    'Not checked.*pigeonpost',
    'Failing \\(advisory\\).*headwater repair\n$',
  ];
  expect(stdout).toMatch(new RegExp(expected.join('.*'), 's'));

  const result = findingsSchema.parse((await run('check', '--json')).json);
  expect(result).toMatchObject({ advisory: true, upgrades: [{ name: 'acme', from: '1.0.0', to: '2.0.0' }] });
  expect(result.coverage.map(({ provider, covered }) => [provider, covered])).toEqual([
    ['acme', true],
    ['quill', true],
    ['pigeonpost', false],
  ]);
  expect([site.requests.length, git('status', '--porcelain')]).toEqual([1, '']);
});

test('a cast that reads a field which went before the installed release is broken now', async () => {
  const files = { ...APPLICATION, ...dependingOn({ acme: '2.0.0' }) };
  const route = (read) => ({ 'app/api/plan/route.ts': readingPlan(read) });
  const { run, write } = await surveyed({ ...files, ...route('(plan as any).renews_at') }, await acmeProvider());
  const { code, json } = await run('check', '--json');
  expect(code).toBe(1);
  expect(json.findings).toMatchObject([{ standing: 'due', sites: [{ line: 4, exposure: 'now', proof: 'run' }] }]);
  write(route('plan.lines[0].renews_at'));
  expect((await run('check', '--json')).json).toMatchObject({ state: 'clear', upgrades: [] });
});

test('a comparison that was kept for other code is made again when the code reaches further', async () => {
  const idle = { ...dependingOn({ acme: '2.0.0' }), 'idle.ts': "import 'acme';" };
  const { run, write } = await surveyed(idle, await acmeProvider(), 'notes', { ownProcess: true });
  expect((await run('check')).code).toBe(0);
  write({
    'idle.ts': readingPlan('(plan as any).renews_at').replace(
      /.*/,
      "import { Acme } from 'acme';\nconst acme = new Acme('key');",
    ),
  });
  expect((await run('check')).code).toBe(1);
});

test('a source that cannot be reached is never clear, and its copy is used with its age', async () => {
  const { run, site, page, age, write } = await surveyed({ 'chat.js': asking('quill-4') });
  const refuse = () => site.fail((_, response) => response.writeHead(403).end());
  refuse();
  expect(await run('check')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Not checked.*quill.*Not clear/s),
  });
  expect((await run('check', '--strict')).code).toBe(4);

  site.fail();
  expect((await run('check', '--json')).json.state).toBe('clear');
  age(1);
  expect((await run('check', '--json')).json.state).toBe('clear');
  expect(site.requests.at(-1).headers['if-none-match']).toBeDefined();

  page.text += '| 2024-07-01 | `quill-0-tiny` | `quill-4` |\n';
  write({ 'chat.js': asking('quill-0-tiny') });
  expect((await run('check', '--refresh')).code).toBe(1);
  age(3);
  refuse();
  expect(await run('check')).toMatchObject({ code: 1, stdout: expect.stringContaining('the copy from 3 d') });
});

test('no result is kept for a file that is saved while the sources are read', async () => {
  const { run, page, write } = await surveyed({ 'chat.js': asking('quill-4') });
  Object.defineProperty(page, 'text', {
    get() {
      write({ 'chat.js': asking('quill-1-mini') });
      return NOTICES;
    },
  });
  await run('check');
  expect((await run('check')).code).toBe(1);
});

test('a page that stands in for the notices does not undo them', async () => {
  const { run, page, age } = await surveyed({ 'chat.js': asking('quill-1-mini') });
  expect((await run('check')).code).toBe(1);
  page.text = MAINTENANCE;
  age(1);
  expect(await run('check')).toMatchObject({ code: 1, stdout: expect.stringContaining('may be an error page') });
  expect((await run('repair')).stdout).toMatch(/Not checked\n.*quill/);
});

test('a page that stands in for notices that were never read is not checked, and is not kept', async () => {
  const { run, page } = await surveyed({ 'chat.js': asking('quill-1-mini') });
  page.text = MAINTENANCE;
  expect((await run('check', '--json')).json).toMatchObject({
    state: 'not-covered',
    coverage: [{ provider: 'quill', covered: false, cause: 'unreachable' }],
  });
  page.text = NOTICES;
  expect((await run('check')).code).toBe(1);
});

test('an OpenAPI document dates the calls of operations that end, and of no others', async () => {
  const ending = (day) => ({ deprecated: true, 'x-sunset': day });
  const paths = {
    '/teams/{id}': { get: ending(inDays(30)), delete: {} },
    '/teams/mine': { get: {} },
    '/orgs/{org}/teams/{id}': { get: {} },
    '/imports': { post: ending('2021-02-01') },
    '/drafts': { get: { deprecated: true } },
  };
  const api = 'https://api.quill.test/v1';
  const calls = [
    `fetch(\`${api}/teams/\${id}\`)`,
    `fetch(\`${api}/teams/\${id}\`, { method: 'DELETE' })`,
    `fetch('${api}/teams/mine')`,
    `fetch(\`${api}/orgs/\${id}/teams/\${id}\`)`,
    `fetch('${api}/orgs/' + id + '/teams/' + id)`,
    `fetch('${api}/imports', { method: 'POST' })`,
    `fetch('${api}/drafts')`,
    `fetch('${api}/engines/' + id)`,
    `fetch('${api}/graphql')`,
  ];
  const files = {
    'api.js': calls.map((call, index) => `export const call${index} = (id) => ${call};\n`).join(''),
    'api.go': `package api\nfunc a() { http.Get("${api}/teams/" + id) }\nfunc b() { http.Get("${api}/orgs/o/teams/" + id) }\n`,
    'method.go': `package api\nfunc c() { url := "${api}/teams/" + id; http.Get(url) }\n`,
  };
  const { run, page } = await surveyed(files, undefined, 'openapi');
  page.text = JSON.stringify({ openapi: '3.0.0', info: { title: 'Quill' }, servers: [{ url: api }], paths });
  const { json } = await run('check', '--json');
  const sites = json.findings.flatMap(({ sites }) => sites);
  expect(sites.map(({ file, line, verdict, exposure }) => `${file}:${line} ${verdict} ${exposure}`).sort()).toEqual([
    'api.go:2 FAIL date',
    'api.js:1 FAIL date',
    'api.js:6 INDETERMINATE now',
    'method.go:2 INDETERMINATE date',
  ]);
  expect(json.coverage).toMatchObject([
    { covered: false, reason: expect.stringMatching(/^`\/v1\/engines\/` at api.js:8 is not in .* unlisted.$/) },
    { covered: false, cause: 'needs-server' },
  ]);
});

test('the OpenAPI document of a provider that the code does not call is not requested', async () => {
  const { run, site } = await surveyed({ '.env.example': 'QUILL_API_KEY=\n' }, undefined, 'openapi');
  expect((await run('check', '--json')).json.coverage).toMatchObject([{ covered: false, cause: 'needs-server' }]);
  expect(site.requests).toEqual([]);
});

const dated = (...days) => days.map((day) => `## ${day}\n\n- Searching is faster.\n`).join('\n');
test.each([
  ['one dated entry', 'changelog', MAINTENANCE, false],
  ['the last days of a status page', 'changelog', dated('2025-03-03', '2025-03-02', '2025-03-01'), false],
  ['an empty feed', 'changelog', '<rss version="2.0"><channel><title>News</title></channel></rss>', false],
  ['a changelog, where retirements should be', 'deprecations', dated('2025-03-03', '2025-01-02', '2024-11-01'), false],
  ['months of entries', 'changelog', dated('2025-03-03', '2025-01-02', '2024-11-01'), true],
  ['three versions', 'changelog', dated('1.2.0', '1.1.0', '1.0.0'), true],
  ['one retirement', 'deprecations', NOTICES, true],
])('with no earlier copy, %s at /%s is judged rightly', async (_, name, text, isTaken) => {
  const site = await faultyServer((_, response) => response.end(text));
  const upstreams = createUpstreams({ allowHosts: ['127.0.0.1'], env: {} });
  const pool = { run: async ({ name, args }) => Reflect.get(notesTasks, name)(...args), close() {} };
  const source = { provider: 'quill', kind: 'notes' as const, location: `${site.url}/${name}` };
  const capture = firstCapture(source, { upstreams, pool, isOnly: true, signal: AbortSignal.timeout(20_000) });
  await (isTaken ? expect(capture).resolves.toBeDefined() : expect(capture).rejects.toThrow('may be an error page'));
  await upstreams.close();
});

test('a workspace that has made an upgrade does not narrow the plan of one that has not', async () => {
  const workspace = (folder, acme, call) => ({
    [`${folder}/package.json`]: JSON.stringify({ dependencies: { acme } }),
    [`${folder}/app.ts`]: `import { Acme } from 'acme';\nexport const run = async () => ${call};\n`,
  });
  const { run } = await surveyed(
    {
      ...workspace('behind', '1.0.0', "new Acme('key').plans.preview('p_1')"),
      ...workspace('current', '2.0.0', "'preview'"),
    },
    await acmeProvider(),
  );
  expect((await run('check', '--json')).json.findings).toMatchObject([
    { standing: 'later', sites: [{ file: 'behind/app.ts', verdict: 'FAIL', proof: 'types' }] },
  ]);
});

test('a dismissal follows its line, holds for one change only, and lets the repository be clear', async () => {
  const stranger = "fetch('https://api.pigeonpost.io/v1/send');";
  const { run, write, dir } = await surveyed({ 'chat.js': asking('quill-1-mini'), 'mail.js': stranger });
  expect(await run('check', dir, '--details')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`dismiss FILE:LINE ${dir} --reason`),
  });
  expect((await run('dismiss', 'chat.js:7', '--reason', 'x')).code).toBe(2);
  await run('dismiss', './chat.js:1', '--reason', 'Our gateway: it maps # this name');
  await run('dismiss', 'pigeonpost', '--reason', 'It is our own.');
  const reformatted = asking('quill-1-mini').replaceAll("'", '"').replaceAll('{ ', '{');
  write({ 'chat.js': `// Chat\n\n  ${reformatted}` });
  const dismissed = [{ file: 'chat.js', reason: 'Our gateway: it maps # this name' }];
  expect((await run('check', '--json')).json).toMatchObject({ verdict: 'PASS', state: 'clear', dismissed });
  expect(await run('repair', '--json')).toMatchObject({ code: 0, json: { repairs: [], suggestions: [] } });

  const config = readFileSync(path.join(dir, 'headwater.yaml'), 'utf8');
  write({ 'headwater.yaml': config.replace(/change: .*/, 'change: another') });
  expect((await run('check')).code).toBe(1);
});

test('a dismissal hides one line, and neither its copies nor the lines that contain it', async () => {
  const line = asking('quill-1-mini');
  const { run, write } = await surveyed({ 'chat.js': `void ${line}${line}// Through the gateway\n${line}${line}` });
  const failing = async () =>
    (await run('check', '--json')).json.findings.flatMap(({ sites }) => sites.map((site) => site.line));
  expect(await failing()).toEqual([1, 2, 4, 5]);
  expect((await run('dismiss', 'chat.js:5', '--reason', 'x')).stderr).toContain('reads the same');
  await run('dismiss', 'chat.js:4', '--reason', 'The gateway maps it');
  expect(await failing()).toEqual([1, 2, 5]);

  write({ 'chat.js': `\n// Through the gateway\n${line}` });
  expect((await run('dismiss', 'chat.js:2', '--reason', 'x')).stderr).toContain('has changed');
  expect(await failing()).toEqual([]);
});

test('no test can reach a source of the built-in catalog', async () => {
  const locations = (await loadCatalog()).providers.flatMap(({ sources }) => sources.map(({ location }) => location));
  expect(locations.filter((location) => location.startsWith('http:'))).toEqual([]);
});

test.each([
  ['the last of the oldest major within two years', ['1.9.0 2020', '2.0.0 2021', '2.5.0 2024', '3.1.0 2025'], '2.5.0'],
  ['the previous major, however old', ['1.0.0 2015', '3.0.0 2018', '4.0.0 2025'], '3.0.0'],
  ['a recent release of the only major', ['4.0.0 2019', '4.1.0 2025', '4.2.0 2025'], '4.1.0'],
  ['none for a first release', [], undefined],
])('the earlier release to compare with is %s', (_, listed, expected) => {
  const before = listed.map((text) => ({ version: text.split(' ')[0], publishedAt: `${text.split(' ')[1]}-06-01` }));
  expect(earlierRelease(before, { version: '4.3.0', publishedAt: '2026-01-01' })).toBe(expected);
});
