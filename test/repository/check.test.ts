import { expect, test } from 'vitest';
import { mayBreak } from '../../repository/check/relevance.ts';
import { releasesFor, verifiedChain } from '../../repository/check/steps.ts';
import { findingsSchema } from '../../schema/findings.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { pypiIndex } from '../support/pypi.ts';
import { npmRegistry } from '../support/registry.ts';
import { draft } from '../support/specs.ts';
import { APPLICATION, acmeProvider } from '../verify/acme.ts';
import { dependingOn, gitRepository, READS_REMOVED_FIELD, subscribedRepository } from './repository.ts';

async function repositoryWith(files = {}) {
  const acme = await acmeProvider();
  const repository = gitRepository({ ...APPLICATION, ...READS_REMOVED_FIELD, ...files });
  const check = (flags = [], env = {}) =>
    headwater(['check', repository.dir, '--base', 'main', '--json', ...flags], { env: { ...acme.env, ...env } });
  repository.git('switch', '--create', 'bump');
  return { ...repository, acme, check };
}

test('with no server, a bump is diffed here and fails as advisory', async () => {
  const { commit, check } = await repositoryWith();
  commit(dependingOn({ acme: '2.0.0' }));
  const { code, json } = await check();
  expect(code).toBe(1);
  expect(findingsSchema.parse(json)).toMatchObject({
    advisory: true,
    bumps: [{ name: 'acme', from: '1.0.0', to: '2.0.0', basis: 'local' }],
    findings: [{ verdict: 'FAIL', sites: [{ line: 8, level: 'error' }] }],
  });
});

test('an SDK outside the catalog is known by its use, and a minor step of a library is not downloaded', async () => {
  const { write, check } = await repositoryWith(dependingOn({ acme: '1.0.0', 'some-orm': '1.0.0' }));
  write(dependingOn({ acme: '2.0.0', 'some-orm': '1.1.0' }));
  const uncatalogued = { HEADWATER_DATA: temporaryFolder() };
  const bases = ({ json }) => json.bumps.map(({ name, basis }) => `${name} ${basis}`).sort();
  expect(bases(await check(['--scan-only'], uncatalogued))).toEqual(['acme local', 'some-orm ignored']);

  write(dependingOn({ acme: '1.0.0', 'some-orm': '1.1.0' }));
  expect(await check()).toMatchObject({ code: 0, json: { verdict: 'SKIP', state: 'clear' } });
  const asked = await check(['--package', 'some-orm']);
  expect([asked.code, bases(asked)]).toEqual([4, ['some-orm unknown']]);
});

test('any imported package that takes a major step is checked, in the workspaces that were bumped', async () => {
  const registry = await npmRegistry();
  registry.publish('tidy', '1.0.0', { 'index.d.ts': 'export function sort(list: string[], by?: string): void;' });
  registry.publish('tidy', '2.0.0', { 'index.d.ts': 'export function order(list: string[]): void;' });
  const manifest = (version) => JSON.stringify({ dependencies: { tidy: version } });
  const code = "import { sort } from 'tidy';\n";
  const { dir, write } = gitRepository({
    'web/package.json': manifest('1.0.0'),
    'web/list.ts': code,
    'jobs/package.json': manifest('1.0.0'),
    'jobs/list.ts': code,
  });
  write({ 'web/package.json': manifest('2.0.0') });
  const { json } = await headwater(['check', dir, '--base', 'main', '--json'], { env: registry.env });
  expect(json).toMatchObject({
    verdict: 'FAIL',
    findings: [{ sites: [{ file: 'web/list.ts', line: 1, verdict: 'FAIL', proof: 'types' }] }],
  });
});

test.each([
  ['1.9.0', '2.0.0', true],
  ['1.0.0', '1.10.0', false],
  ['0.3.6', '0.4.0', true],
  ['0.3.6', '0.3.7', false],
  ['0.0.1', '0.0.2', true],
  ['2.0.0-beta.1', '2.0.0', true],
])('%s to %s may break: %s', (from, to, expected) => {
  expect(mayBreak({ from, to })).toBe(expected);
});

test('a bump in a requirements file is diffed from the index', async () => {
  const index = await pypiIndex();
  index.publish('parcels', '1.0.0', {
    'parcels/__init__.py': 'def track(id: str) -> str: ...\ndef send() -> None: ...',
  });
  index.publish('parcels', '2.0.0', { 'parcels/__init__.py': 'def send() -> None: ...' });
  const { dir, write } = gitRepository({
    'requirements.txt': 'parcels==1.0.0\n',
    'app.py': 'import parcels\n\ndef find(id):\n    return parcels.track(id)\n',
  });
  write({ 'requirements.txt': 'parcels==2.0.0\n' });
  const { json } = await headwater(['check', dir, '--base', 'main', '--json', '--scan-only', '--package', 'parcels'], {
    env: index.env,
  });
  expect(json).toMatchObject({
    bumps: [{ name: 'parcels', from: '1.0.0', to: '2.0.0', basis: 'local' }],
    findings: [{ sites: [{ file: 'app.py', line: 4 }] }],
  });
});

test('what the base has bumped since is no downgrade, and a broken manifest is not clear', async () => {
  const { git, commit, write, check } = await repositoryWith();
  git('switch', 'main');
  commit(dependingOn({ acme: '2.0.0' }));
  git('switch', 'bump');
  expect((await check()).json.bumps).toEqual([]);
  write({ 'package.json': '<<<<<<< HEAD' });
  expect((await check()).code).toBe(4);
});

test('a new API version pin is verified through the SDK releases of both versions', async () => {
  const client = (apiVersion) => ({
    'lib/acme.ts': `import { Acme } from 'acme';\nexport const acme = new Acme('key', { apiVersion: '${apiVersion}' });`,
  });
  const route = `import { acme } from '@/lib/acme';
export async function POST() {
  await acme.plans.preview('p_1');
  return Response.json({ at: (await acme.plans.retrieve('p_1')).renews_at });
}`;
  const { write, check, acme } = await repositoryWith({ ...client('2024-01-01'), 'app/api/hook/route.ts': route });
  const providers = temporaryFolder({
    'acme.yaml': `name: Acme
packages: [{ ecosystem: npm, name: acme, apiVersions: { 1.0.0: "2024-01-01", 2.0.0: "2025-01-01" } }]
apiVersion: { form: "####-##-##", options: [apiVersion] }`,
  });
  write(client('2025-01-01'));
  const { json } = await check(['--scan-only'], { HEADWATER_PROVIDERS: providers });
  expect(json.bumps).toMatchObject([{ kind: 'apiVersion', basis: 'local' }]);
  expect(json.findings[0].sites).toContainEqual(expect.objectContaining({ line: 4, exposure: 'now', standing: 'due' }));
  const sdkOnly = acme.spec.changes.filter(({ layer }) => layer === 'sdk').map(({ id }) => id);
  expect(json.findings[0].sites.filter(({ changeId }) => sdkOnly.includes(changeId))).toEqual([]);
});

test('verified specs are used where they cover the bump, and the server is never needed', async () => {
  const { service, draft, run, write } = await subscribedRepository();
  write(dependingOn({ acme: '2.0.0' }));
  const check = async () => (await run(['check', '--base', 'HEAD', '--json', '--scan-only'])).json;
  expect(await check()).toMatchObject({ advisory: true, bumps: [{ basis: 'local' }] });
  await service.promote(draft);
  expect(await check()).toMatchObject({
    advisory: false,
    bumps: [{ basis: 'verified' }],
    findings: [{ standing: 'due' }],
  });
  await service.stop();
  expect(await check()).toMatchObject({ advisory: true, warnings: [expect.stringContaining('could not be read')] });
});

test('names a revision that git does not know, and a folder with no git', async () => {
  const { dir } = gitRepository({ 'a.txt': '' });
  expect((await headwater(['check', dir, '--base', 'nowhere'])).stderr).toContain('fetch it first');
  const outside = await headwater(['check', temporaryFolder(), '--base', 'main']);
  expect(outside).toMatchObject({ code: 2, stderr: expect.stringContaining('not in a git repository') });
});

test('a chain takes harmless steps freely, and no spec that reaches past the bump', () => {
  const spec = { ...draft({ from: '1.2.0', to: '2.0.0' }), status: 'verified' as const };
  const range = (from, to, state) => ({ provider: 'acme', ecosystem: 'npm' as const, name: 'acme', from, to, state });
  const covered = [range('1.0.0', '1.2.0', 'harmless'), range('1.2.0', '2.0.0', 'verified')];
  const chain = (from, to, specs = [spec]) =>
    verifiedChain({ ecosystem: 'npm', name: 'acme', from, to }, { covered, specs });
  expect(chain('1.1.0', '2.0.0')).toEqual([spec]);
  expect(chain('1.0.0', '1.1.0')).toEqual([]);
  for (const broken of [chain('1.0.0', '1.5.0'), chain('1.2.0', '2.1.0'), chain('1.2.0', '2.0.0', [])])
    expect(broken).toBeUndefined();
});

test.each([
  ['2024-01-01', '2025-01-01', ['1.0.0', '2.0.0']],
  ['2024-03-01', '2024-06-01', ['1.0.0', '<2.0.0']],
  ['2025-01-01', '2026-01-01', ['2.0.0', 'latest']],
  ['2020-01-01', '2025-01-01', undefined],
])('the releases for API versions %s and %s', (from, to, releases) => {
  const apiVersions = { '1.0.0': '2024-01-01', '2.0.0': '2025-01-01' };
  const step = releasesFor({ ecosystem: 'npm', name: 'acme', apiVersions }, { from, to });
  expect(step && [step.from, step.to]).toEqual(releases);
});

test('a major step of a package that the code loads by a computed name is not clear', async () => {
  const registry = await npmRegistry();
  registry.publish('tidy', '1.0.0', { 'index.d.ts': 'export function sort(): void;' });
  registry.publish('tidy', '2.0.0', { 'index.d.ts': 'export function order(): void;' });
  const code = "const name = 'tidy';\nrequire(name).sort();";
  const { dir, write } = gitRepository({ ...dependingOn({ tidy: '1.0.0' }), 'lib.js': code });
  write(dependingOn({ tidy: '2.0.0' }));
  const { json } = await headwater(['check', dir, '--base', 'main', '--json'], { env: registry.env });
  expect(json.verdict).toBe('INDETERMINATE');
  expect(JSON.stringify(json)).toContain('may load tidy by a computed name at lib.js:2');
});

test('a long scan is cut short only while a failure decides the verdict', async () => {
  const registry = await npmRegistry();
  const release = (name) => ({
    'index.d.ts': `export function ${name}(): void; export function list(): { id: string };`,
  });
  registry.publish('tidy', '1.0.0', release('sort'));
  registry.publish('tidy', '2.0.0', release('order'));
  const users = Array.from({ length: 40 }, (_, index) => [
    `user-${index}.ts`,
    "import { list } from './lib';\nlist();",
  ]);
  const { dir, write } = gitRepository({
    ...dependingOn({ tidy: '1.0.0' }),
    ...Object.fromEntries(users),
    'lib.ts': "import * as tidy from 'tidy';\ntidy.sort();\nexport const list = () => tidy.list();",
  });
  write(dependingOn({ tidy: '2.0.0' }));
  const check = async () => (await headwater(['check', dir, '--base', 'main', '--json'], { env: registry.env })).json;
  const failing = await check();
  expect(failing.verdict).toBe('FAIL');
  expect(JSON.stringify(failing)).toContain('Not every value was followed');

  const dismissal = { file: 'lib.ts', change: failing.findings[0].sites[0].changeId, reason: 'We patch the package.' };
  write({ 'headwater.yaml': JSON.stringify({ dismissed: [dismissal] }) });
  const dismissed = await check();
  expect(dismissed.verdict).not.toBe('FAIL');
  expect(JSON.stringify(dismissed)).not.toContain('Not every value was followed');
});
