// What the scan cannot read must not come out of verify, pull, check or repair as clear.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createCatalog } from '../../providers/catalog.ts';
import { repairSpec } from '../../repair/repair.ts';
import { FORMATS } from '../../report/findings-text.ts';
import { reportMarkdown } from '../../report/verification-markdown.ts';
import { renderReport } from '../../report/verification-text.ts';
import { check } from '../../repository/check/check.ts';
import { assess } from '../../repository/pull/assess.ts';
import { conclude } from '../../repository/pull/conclude.ts';
import { findingsSchema } from '../../schema/findings.ts';
import { openRepository, verifySpec } from '../../verify/verify.ts';
import { change, documentSpec, sdkSpec, specOf } from '../scan/support.ts';
import { temporaryFolder } from '../support/folders.ts';
import { dependingOn, gitRepository } from './repository.ts';

const acme = {
  id: 'acme',
  name: 'Acme',
  packages: [
    { ecosystem: 'npm', name: 'acme' },
    { ecosystem: 'rubygems', name: 'tillbox' },
  ],
  hosts: ['own.test'],
};
const options = { catalog: createCatalog([acme as never]), today: '2030-01-01', allowDraft: true };
const verify = async (files, spec, more = {}) =>
  (await verifySpec(temporaryFolder(files), spec, { ...options, ...more } as never)).report;

async function pull(files, specs, strict = false) {
  const repository = await openRepository(temporaryFolder(files), options.catalog);
  const assessment = await assess(repository, specs, options as never);
  const rest = { folder: '.', untrusted: [], coverage: [], pending: [], bumps: [], warnings: [] };
  return conclude({ command: 'pull', ...assessment, ...rest }, { strict });
}

test('a site in a component is undecided, with no advice to add an entry point', async () => {
  const text = `<script>const lease = await (await fetch('https://api.acme.test/v1/leases/1')).json();</script>\n{lease.renews_at}`;
  const report = await verify({ 'Due.svelte': text }, documentSpec);
  expect(report).toMatchObject({
    verdict: 'INDETERMINATE',
    supply: [expect.stringContaining('components are not run')],
  });
});

describe('a repository in Go', () => {
  const goReading = (field) => ({ 'main.go': `import "github.com/acme/acme-go"\nfunc f() { save(l.${field}) }` });
  const site = {
    file: 'main.go',
    line: 2,
    column: 19,
    verdict: 'INDETERMINATE',
    reason: expect.stringMatching(/\.go files/),
  };

  test('is undecided at the line, passes where it names no change, and is skipped without the provider', async () => {
    const report = await verify(goReading('RenewsAt'), sdkSpec);
    expect(report).toMatchObject({ verdict: 'INDETERMINATE', sites: [site] });
    expect(renderReport(report)).toMatch(/main\.go:2.*\n.*RenewsAt.*\n.*does not read/);
    expect(await verify(goReading('Status'), sdkSpec)).toMatchObject({ verdict: 'PASS', sites: [] });
    expect(await verify({ 'main.go': 'save(l.RenewsAt)' }, sdkSpec)).toMatchObject({ verdict: 'SKIP' });
    expect(await verify({ 'main.ts': '\0\0' }, sdkSpec, { skipsProof: (name) => name === 'types' })).toMatchObject({
      verdict: 'INDETERMINATE',
    });
  });

  test('has that line once in a pull of two specs that tell the same, in every format', async () => {
    const pulled = await pull(goReading('RenewsAt'), [sdkSpec, documentSpec]);
    expect(findingsSchema.parse(pulled)).toMatchObject({
      verdict: 'INDETERMINATE',
      findings: [{ sites: [{ ...site, standing: 'due', alsoIn: [documentSpec.id] }] }],
    });
    for (const render of Object.values(FORMATS)) expect(render(pulled)).toContain('does not read');
  });

  test('has that line among what a repair leaves', async () => {
    expect(await repairSpec(temporaryFolder(goReading('RenewsAt')), sdkSpec, options as never)).toMatchObject({
      verdictAfter: 'INDETERMINATE',
      remaining: [{ file: 'main.go', line: 2, reason: site.reason }],
    });
  });
});

test("verify finds a provider by a host that only the caller's catalog knows", async () => {
  const files = {
    'a.ts': "export const f = async () => (await (await fetch('https://own.test/v1/leases/1')).json()).renews_at;",
  };
  expect(await verify(files, documentSpec, { whyNotRun: 'Not now.' })).toMatchObject({
    verdict: 'INDETERMINATE',
    sites: [{ file: 'a.ts', reason: 'Not now.' }],
  });
});

describe('a breaking change with no target', () => {
  const spec = specOf([change('notes-changed', { kind: 'other' }, { summary: 'Amounts are now in cents.' })]);
  const using = dependingOn({ acme: '1.0.0' });

  test('keeps verify from passing, where the repository uses the provider', async () => {
    const report = await verify(using, spec);
    expect(report).toMatchObject({ verdict: 'INDETERMINATE', unchecked: [{ changeId: spec.changes[0].id }] });
    for (const render of [renderReport, reportMarkdown]) expect(render(report)).toMatch(/Not checked\s.*now in cents/s);
    expect(await verify({}, spec)).toMatchObject({ verdict: 'SKIP', unchecked: [] });
  });

  test('keeps a pull from being clear, and decides its exit code only when that is strict', async () => {
    const pulled = await pull(using, [spec]);
    expect(pulled).toMatchObject({
      verdict: 'SKIP',
      state: 'not-covered',
      unaffected: [],
      unchecked: [{ blocking: true }],
    });
    for (const render of Object.values(FORMATS)) expect(render(pulled)).toContain('now in cents');
    expect(FORMATS.text(pulled)).not.toContain('Touch no line');
    expect((await pull(using, [spec], true)).verdict).toBe('INDETERMINATE');
  });

  test('is settled by a snooze', async () => {
    const snoozed = {
      ...using,
      'headwater.yaml': `snoozes: [{ spec: "${spec.id}", reason: Read, until: 2031-01-01 }]`,
    };
    expect(await pull(snoozed, [spec], true)).toMatchObject({
      state: 'clear',
      unchecked: [],
      snoozes: [{ state: 'active' }],
    });
  });
});

describe('check', () => {
  async function checkAfter(before, after) {
    const { dir } = gitRepository({ ...dependingOn({ acme: '*' }), ...before });
    for (const [file, content] of Object.entries(after)) writeFileSync(path.join(dir, file), content as string);
    const diff = async () => specOf([]);
    const { outcome } = await check(dir, { ...options, base: 'main', diff, connect: async () => undefined } as never);
    return [outcome.verdict, ...outcome.bumps.map(({ name, basis }) => `${name} ${basis}`)];
  }
  const lock = (version) => JSON.stringify({ packages: { 'node_modules/acme': { version } } });
  const goMod = (sdk, other) => `require (\n\tgithub.com/x/acme-go v${sdk}\n\tgithub.com/x/other v${other}\n)\n`;
  const cargo = (name) => (version) => `name = "acme"\nversion = "0"\n\nname = "${name}"\nversion = "${version}"\n`;

  test.each([
    ['bun.lockb', (version) => Buffer.from([0, 0xfd + version])],
    [
      'package-lock.json',
      (version) => (version === 1 ? lock('1.0.0') : `<<<<<<< a\n${lock('2.0.0')}\n=======\n>>>>>>> b`),
    ],
    ['package-lock.json', (version) => `{"lockfileVersion": 99, "graph": {\n"acme@${version}.0.0": {}}}`],
    ['deno.lock', (version) => `{"specifiers": {\n"npm:acme@*": "${version}.0.0"}}`],
    ['deno.json', (version) => `{"imports": {"acme": "npm:acme@${version}.0.0"}}`],
    ['environment.yml', (version) => `dependencies:\n  - pip:\n      - acme==${version}.0.0\n`],
    ['pnpm-workspace.yaml', (version) => `catalog:\n  acme: ${version}.0.0\n`],
    ['package.json', (version) => JSON.stringify({ dependencies: { acme: `github:x/y#v${version}` } })],
    ['go.mod', (version) => goMod(version, 1)],
    ['Cargo.lock', cargo('acme-rs')],
    ['Gemfile', (version) => `gem 'tillbox', '~> ${version}.0'`],
  ])('is undecided where %s may hide a bump (%#)', async (file, content) => {
    expect(await checkAfter({ [file]: content(1) }, { [file]: content(2) })).toEqual([
      'INDETERMINATE',
      `${file} unknown`,
    ]);
  });

  test.each([
    ['go.mod', (version) => goMod(1, version)],
    ['Cargo.lock', cargo('other')],
  ])('lists %s and goes on where no changed line names a provider', async (file, content) => {
    expect(await checkAfter({ [file]: content(1) }, { [file]: content(2) })).toEqual(['SKIP', `${file} ignored`]);
  });

  test('compares a bump that only a catalog states', async () => {
    const catalog = (version) => ({ 'pnpm-workspace.yaml': `catalog:\n  acme: ${version}\n` });
    const before = { ...dependingOn({ acme: 'catalog:' }), ...catalog('1.0.0') };
    expect(await checkAfter(before, catalog('2.0.0'))).toEqual(['PASS', 'acme local']);
  });

  test('passes over an unreadable lockfile that has not changed, and reads one in UTF-16', async () => {
    const binary = { 'bun.lockb': Buffer.from([0, 0xff]) };
    expect(await checkAfter(binary, binary)).toEqual(['SKIP']);
    const saved = { 'package-lock.json': Buffer.from(`\ufeff${lock('2.0.0')}`, 'utf16le') };
    expect(await checkAfter({ 'package-lock.json': lock('1.0.0') }, saved)).toEqual(['PASS', 'acme local']);
  });
});
