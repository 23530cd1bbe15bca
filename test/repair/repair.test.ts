import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { repairReportSchema } from '../../schema/repair.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { acmeProvider, application, syncing } from './provider.ts';

const SAVING = syncing('await db.plan.update({ id, renewsAt: new Date(plan.renews_at * 1000) });');

const read = (dir, file) => readFileSync(path.join(dir, file), 'utf8');
const stamps = (dir) =>
  readdirSync(dir, { recursive: true }).map((file) => [file, statSync(path.join(dir, file)).ctimeMs]);

function gitApply(dir, repairs) {
  for (const { patch } of repairs) execFileSync('git', ['apply'], { cwd: dir, input: patch, stdio: 'pipe' });
}

test('the command offers a verified patch, leaves the folder alone, and writes it only with --apply', async () => {
  const { env, spec } = await acmeProvider();
  const dir = application({ 'sync.js': SAVING });
  execFileSync('git', ['init', '-q'], { cwd: dir });
  const file = path.join(temporaryFolder({ 'spec.json': JSON.stringify(spec) }), 'spec.json');
  const run = (...args) => headwater([...args, dir, '--spec', file], { env });
  const before = stamps(dir);

  expect((await run('repair', '--json')).json).toMatchObject({ verdictAfter: 'SKIP', repairs: [] });
  const { json, code } = await run('repair', '--allow-draft', '--json');
  expect([code, stamps(dir)]).toEqual([0, before]);
  expect(repairReportSchema.parse(json)).toMatchObject({
    verification: { verdict: 'FAIL' },
    verdictAfter: 'PASS',
    repairs: [
      {
        sites: [{ file: 'sync.js', line: 8 }],
        assumptions: [expect.stringContaining('The first item stands for all')],
        manyItems: [{ variant: 'many', verdict: 'PASS' }],
        mergeOnlyWithUpgrade: false,
      },
    ],
  });

  expect((await run('repair', '--allow-draft', '--apply')).stdout).toMatch(
    /VERIFIED.*\+.*lines\?\.\[0\].*are applied/s,
  );
  expect((await run('verify', '--allow-draft', '--json')).json.verdict).toBe('PASS');
});

test('a byte order mark, CRLF, a missing final newline and an odd path all survive git apply and --apply', async () => {
  const { repair } = await acmeProvider();
  const file = 'app/(billing) é/sync now.ts';
  const files = { [file]: `\ufeff${SAVING.trimEnd().replaceAll('\n', '\r\n')}` };
  const { dir, repairs } = await repair(files, { apply: true });
  const copy = application(files);
  gitApply(copy, repairs);
  const text = read(copy, file);
  expect(text).toBe(read(dir, file));
  expect(text).toMatch(/^\ufeffimport.*renewsAtOf\(plan\).*\}$/s);
  expect(text).not.toMatch(/[^\r]\n/);
});

test('a file that is not UTF-8 is not patched', async () => {
  const { repair } = await acmeProvider();
  const { repairs, remaining } = await repair({ 'sync.js': Buffer.from(`// café\n${SAVING}`, 'latin1') });
  expect([repairs, remaining[0].reason]).toEqual([[], expect.stringContaining('not UTF-8')]);
});

test('the part that can be repaired is offered, even where one run meets both parts', async () => {
  const { repair } = await acmeProvider();
  const body =
    'const { renews_at, lines } = plan;\n  await db.plan.update({ renews_at, lines: lines.length, code: plan.coupon_code });';
  expect(await repair({ 'sync.js': syncing(body) })).toMatchObject({
    verdictAfter: 'FAIL',
    repairs: [{ sites: [{ line: 8 }] }],
    remaining: [
      { line: 9, summary: expect.stringContaining('coupon_code'), reason: expect.stringContaining('by hand') },
    ],
  });
});

test('a renamed parameter needs the bump, so a read of what the SDK gives gets the plain new form with it', async () => {
  const { repair } = await acmeProvider();
  const text = SAVING.replace('  await db', "  await acme.plans.create({ name: 'Pro', trial_days: 14 });\n  await db");
  const { dir, repairs, verdictAfter } = await repair({ 'sync.js': text });
  expect(repairs).toMatchObject([
    { mergeOnlyWithUpgrade: true, upgrades: [{ name: 'acme', to: '2.0.0', files: ['package.json'] }] },
  ]);
  gitApply(dir, repairs);
  expect([verdictAfter, read(dir, 'package.json')]).toEqual(['PASS', expect.stringContaining('"acme": "^2.0.0"')]);
  expect(read(dir, 'sync.js')).toMatch(/trial_period: 14.*new Date\(plan\.lines\[0\]\.renews_at \* 1000/s);
});

test('a repository that has the new release gets the plain form, verified by runs', async () => {
  const { repair } = await acmeProvider();
  const text = SAVING.replace('plan.renews_at', '(plan as any).renews_at');
  const manifest = '{ "dependencies": { "acme": "2.0.0" } }';
  const { dir, repairs, verdictAfter } = await repair({ 'package.json': manifest, 'sync.ts': text }, { apply: true });
  expect(repairs).toMatchObject([{ files: ['sync.ts'], mergeOnlyWithUpgrade: false }]);
  expect(repairs[0].checks.map(({ name }) => name)).toContain('new-payloads');
  expect([verdictAfter, read(dir, 'sync.ts')]).toEqual(['PASS', text.replace('.renews_at', '.lines[0].renews_at')]);
});

test('a method whose new name the old release already has needs no bump', async () => {
  const { repair } = await acmeProvider();
  const { repairs } = await repair({ 'sync.js': syncing('await acme.plans.del(plan.id);') });
  expect(repairs).toMatchObject([
    { title: 'Replace del with archive', files: ['sync.js'], mergeOnlyWithUpgrade: false },
  ]);
});

test('a test for a renamed value comes to accept both', async () => {
  const { repair } = await acmeProvider();
  const { repairs } = await repair({
    'sync.js': syncing("if (plan.status === 'cancelled') await db.plan.delete({ id });"),
  });
  expect(repairs).toMatchObject([{ title: 'Accept canceled as well as cancelled', mergeOnlyWithUpgrade: false }]);
});

const withChecks = (...checks) => ({
  'sync.js': SAVING,
  'headwater.yaml': JSON.stringify({ checks }),
  'echo.cjs': "require('fs').writeFileSync('sync.js', ''); console.log(process.argv[2]);",
  'lint.cjs': "if (require('fs').readFileSync('sync.js', 'utf8').includes('??')) throw new Error('no ??');",
});

test("the repository's checks run on a copy, with no shell", async () => {
  const { repair } = await acmeProvider();
  const { dir, repairs } = await repair(withChecks(['node', 'echo.cjs', '$HOME; ls'], ['node', 'missing.cjs']));
  expect(repairs[0].commands).toMatchObject([{ exitCode: 0, output: '$HOME; ls' }, { exitCode: 1 }]);
  expect(repairs[0].uncertain).toContainEqual(expect.stringContaining('fails with and without the patch'));
  expect(read(dir, 'sync.js')).toBe(SAVING);
});

test('a check that only the patch fails rejects it', async () => {
  const { repair } = await acmeProvider();
  const { repairs, attempts } = await repair(withChecks(['node', 'lint.cjs']));
  expect(attempts[0]).toMatchObject({ outcome: 'rejected', commands: [{ output: expect.stringContaining('no ??') }] });
  expect(repairs).toMatchObject([
    { mergeOnlyWithUpgrade: true, patch: expect.stringContaining('plan.lines[0].renews_at') },
  ]);
});
