import { expect, test } from 'vitest';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { CLIENT, sdkSpec } from './support.ts';

const APP = {
  'app/package.json': '{ "dependencies": { "acme": "1.0.0" } }',
  'app/a,b.ts': [
    CLIENT,
    "const lease = await client.leases.retrieve('a');",
    '\tdb.save(lease.renews_at); // \u001b[2J',
    'use(lease.items.data[0].renews_at ?? lease.renews_at);',
  ].join('\n'),
};

function run(args, { files = APP, summary = 'It is gone.' } = {}) {
  const spec = { ...sdkSpec, changes: sdkSpec.changes.map((change) => ({ ...change, summary })) };
  const cwd = temporaryFolder({ ...files, 'spec.json': JSON.stringify(spec) });
  return headwater(['scan', 'app', '--spec', 'spec.json', ...args], { cwd });
}

test('--json lists sites with their exposure, and migrated reads apart', async () => {
  const { code, json } = await run(['--json']);
  expect(code).toBe(0);
  expect(json.sites).toMatchObject([{ file: 'a,b.ts', line: 3, changeId: sdkSpec.changes[0].id, exposure: 'upgrade' }]);
  expect(json.migrated).toMatchObject([{ line: 4 }]);
});

test('a terminal gets a code frame, the reason and the replacement, and no control characters', async () => {
  const { stdout } = await run([]);
  expect(stdout).toContain('3 │  db.save(lease.renews_at); // [2J\n    │                ^^^^^^^^^');
  expect(stdout).toContain('From leases.retrieve of the acme SDK (line 2).');
  expect(stdout).toContain('Use items.data[].renews_at');
  expect(stdout).toContain('1 site in 1 file, 1 already migrated.');
});

test("SARIF and annotations keep a provider's words as text", async () => {
  const summary = '100% [gone](x)\n::error::injected';
  const [sarif, github] = await Promise.all(['sarif', 'github'].map((name) => run(['--format', name], { summary })));
  const [result] = sarif.json.runs[0].results;
  expect(result.locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'app/a%2Cb.ts' },
    region: { startLine: 3, startColumn: 16, endColumn: 25 },
  });
  expect(result.message.text).toContain('\\[gone\\]');
  expect(github.stdout).toMatch(
    /^::warning file=app\/a%2Cb\.ts,line=3,col=16,endColumn=25,title=[^:]+::100%25 \[gone\]\(x\)%0A: :error.*\n$/,
  );
});

test('a spec for a provider that the repository does not use is skipped, with the reason', async () => {
  const { code, json } = await run(['--json'], { files: { 'app/a.js': 'use(row.renews_at);' } });
  expect(code).toBe(0);
  expect(json).toMatchObject({ sites: [], specs: [{ skipped: expect.stringContaining('acme') }] });
});

test('a folder that does not exist is bad input', async () => {
  expect(await run([], { files: {} })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('app is not a folder'),
  });
});

test('names a manifest that it cannot read, since the exposure is then unknown', async () => {
  const files = { ...APP, 'app/package.json': '{ "dependencies": { "acme": "1.0.0", } }' };
  const { json, stderr } = await run(['--json'], { files });
  expect(json.sites).toMatchObject([{ exposure: 'unknown' }]);
  expect(stderr).toContain('Cannot read package.json');
});

test.each([
  ['a Markdown fence', '```json\n{}\n```\n', /^headwater: spec\.json is not JSON: .* Remove the Markdown fence .*\n$/],
  ['nothing', '', /^headwater: spec\.json is not JSON: it is empty\.\n$/],
])('says in one line that a spec holds %s', async (_, text, message) => {
  const cwd = temporaryFolder({ 'spec.json': text });
  const refused = await headwater(['scan', '--spec', 'spec.json'], { cwd });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
