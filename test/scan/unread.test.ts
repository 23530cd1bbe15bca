import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { workingTree } from '../../checkout/working-tree.ts';
import { createCatalog } from '../../providers/catalog.ts';
import { scanRepository } from '../../scan/scan.ts';
import { temporaryFolder } from '../support/folders.ts';
import { CLIENT, change, documentSpec, scan, sdkSpec, specOf } from './support.ts';

const READS = `${CLIENT}\nexport const due = async (id) => (await client.leases.retrieve(id)).renews_at;\n`;
const READS_IN_PYTHON = 'import acme\ndef due(id):\n    return acme.Lease.retrieve(id).renews_at\n';
const placesOf = (found) => found.map(({ file, line }) => [file, line].filter(Boolean).join(':'));
const filesWithSites = async (files) => (await scan(files)).sites.map(({ file }) => file);

function scanAfter(files, alter) {
  const dir = temporaryFolder(files);
  alter((file) => path.join(dir, file));
  return scanRepository(dir, [sdkSpec], { catalog: createCatalog([]), source: workingTree(dir) });
}

describe('a file that is named like a test, or like built or vendored code', () => {
  test.each([
    ['src/ab-test.ts', `${READS}assert(due);`],
    ['app/api/tests/route.ts', READS],
    ['src/routes/tests/+server.ts', READS],
    ['pages/api/tests/run.ts', `${READS}export default function handler() { assert(due); }`],
    ['cars/test_drive.py', READS_IN_PYTHON],
  ])('is read where it is routed or holds no test: %s', async (file, text) => {
    expect(await filesWithSites({ [file]: text })).toEqual([file]);
  });

  test.each([
    ['tests/due.ts', READS, 'main.ts', "import './tests/due';"],
    ['vendor/due.js', READS, 'main.ts', "import './vendor/due.js';"],
    ['lib/due.min.js', READS, 'main.js', "require('./lib/due.min');"],
    ['build/index.ts', READS, 'src/main.ts', "import '../build';"],
    ['lab/tests/due.py', READS_IN_PYTHON, 'main.py', 'from lab.tests import due'],
  ])('is read only where the application imports it: %s', async (file, text, importer, statement) => {
    expect(await filesWithSites({ [file]: text, [importer]: '' })).toEqual([]);
    expect(await filesWithSites({ [file]: text, [importer]: statement })).toEqual([file]);
  });

  test('is read where package.json starts it, and its source is not there', async () => {
    const files = { 'package.json': '{"scripts": {"start": "node ./build/server.js"}}', 'build/server.js': READS };
    expect(await filesWithSites(files)).toEqual(['build/server.js']);
    expect(await filesWithSites({ ...files, 'src/server.ts': READS })).toEqual(['src/server.ts']);
  });

  test('is read through another such file', async () => {
    const files = { 'main.ts': "import './vendor/a';", 'vendor/a.ts': "import './b';", 'vendor/b.ts': READS };
    expect(await filesWithSites(files)).toEqual(['vendor/b.ts']);
  });

  test('is left out where it is a test, or only a test tool imports it', async () => {
    const aTest = `${READS}it('works', () => expect(due).toBeDefined());`;
    const files = {
      'src/due-test.ts': aTest,
      'app/api/due/route.test.ts': aTest,
      'app/api/__tests__/route.ts': READS,
      'tests/app/api/route.ts': READS,
      'tests/mocks.ts': READS,
      'vitest.setup.ts': "import './tests/mocks';",
    };
    expect(await filesWithSites(files)).toEqual([]);
  });
});

describe('an odd file', () => {
  test.each(['le', 'be'])('in UTF-16%s has the same sites', async (order) => {
    const bytes = Buffer.from(`\ufeff${READS}`, 'utf16le');
    const { sites } = await scanAfter({}, (at) => writeFileSync(at('a.ts'), order === 'be' ? bytes.swap16() : bytes));
    expect(placesOf(sites)).toEqual(['a.ts:2']);
  });

  test('that is no text, or a link out of the repository, is a gap for the spec', async () => {
    const outside = temporaryFolder({ 'a.ts': READS });
    const { sites, gaps } = await scanAfter({ 'main.ts': "import './shared/a';" }, (at) => {
      writeFileSync(at('bare.ts'), Buffer.from(READS, 'utf16le'));
      for (const link of ['link.ts', 'link.go']) symlinkSync(path.join(outside, 'a.ts'), at(link));
      symlinkSync(outside, at('shared'));
      symlinkSync(outside, at('unused'));
    });
    expect(sites).toEqual([]);
    const named = gaps.filter(({ specIds }) => specIds.includes(sdkSpec.id));
    expect(placesOf(named)).toEqual(['bare.ts', 'link.ts', 'link.go', 'shared']);
  });

  test('in a submodule that is not checked out is a gap where it is imported', async () => {
    const { gaps } = await scanAfter({ 'main.ts': "import './pay/index.js';" }, (at) => {
      mkdirSync(at('pay'));
      execFileSync('git', ['init', '-q', at('.')]);
      execFileSync('git', ['-C', at('.'), 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},pay`]);
    });
    expect(gaps).toMatchObject([{ file: 'pay', specIds: [sdkSpec.id] }]);
  });

  test('behind a link inside the repository is read', async () => {
    const files = {
      'due.txt': READS,
      'common/client.ts': CLIENT,
      'main.ts': "import { client } from './shared/client';\n(await client.leases.retrieve('1')).renews_at;",
    };
    const { sites } = await scanAfter(files, (at) => {
      symlinkSync('due.txt', at('due.ts'));
      symlinkSync('common', at('shared'));
    });
    expect(placesOf(sites)).toEqual(['due.ts:2', 'main.ts:2']);
  });

  test('that is too large to parse is searched, and so is what imports it', async () => {
    const { gaps } = await scan({
      'large.ts': `${READS}${`// ${'-'.repeat(1020)}\n`.repeat(8200)}`,
      'main.ts': "import { client } from './large';\n(await client.leases.retrieve('1')).renews_at;",
    });
    const renewal = gaps.filter(({ kind, changeId }) => kind === 'too-large' && changeId === sdkSpec.changes[0].id);
    expect(placesOf(renewal)).toEqual(['large.ts:2', 'main.ts:2']);
  });
});

describe('code in a language that is not read', () => {
  const doubted = async (files, spec = sdkSpec) => {
    const { gaps } = await scan(files, spec);
    const nameOf = (id) => spec.changes.find((each) => each.id === id)?.target;
    return gaps.map(({ file, line, changeId }) => `${file}:${line} ${nameOf(changeId).name ?? nameOf(changeId).path}`);
  };

  test('is not in doubt for a name that an unchanged type has too, unless the file names the owner', async () => {
    const types = { ...sdkSpec.reach.types, 'Acme.Permit': { members: { renews_at: { type: 'number' } } } };
    const spec = specOf(sdkSpec.changes, { appliesTo: sdkSpec.appliesTo, reach: { ...sdkSpec.reach, types } });
    const reading = (type) => ({ 'a.go': `var it acme.${type}\nsave(it.RenewsAt)` });
    expect(await doubted(reading('Permit'), spec)).toEqual([]);
    expect(await doubted(reading('Lease'), spec)).toContain('a.go:2 renews_at');
  });

  test.each([
    ['a.go', 'import "github.com/acme/acme-go/v2"', 'save(l.RenewsAt)'],
    ['a.rb', 'l = Acme::Client.find(id)', 'puts "#{l[:renews_at]}"'],
    ['A.java', 'import com.acme.Client;', 'save(l.getRenewsAt());'],
    ['a.php', '$key = getenv("ACME_KEY");', 'save($l->renews_at);'],
    ['app/models/spec/a.rb', 'l = Acme.find', 'l.renews_at'],
    ['Makefile', 'due:', '\tcurl https://api.acme.test/v1/x | jq .renews_at'],
    ['a.zig', 'const client = newAcmeClient();', 'save(l.renewsAt);'],
    ['bin/due', '#!/bin/sh', 'curl https://api.acme.test/v1/x | jq .renews_at'],
  ])('is in doubt where it names a change: %s', async (file, sign, use) => {
    for (const end of ['\n', '\r\n', '\r'])
      expect(await doubted({ [file]: sign + end + use + end })).toEqual([`${file}:2 renews_at`]);
  });

  test.each([
    ['no changed name', { 'a.rb': 'Acme::Plan.find(1).renews_at_most' }],
    ['no sign of the provider', { 'a.go': '// Not acme\nsave(l.RenewsAt, acmeology)' }],
    ['comments', { 'a.rb': 'Acme.x # l.renews_at\n=begin\nl.renews_at\n=end', 'a.go': 'acme.X()\n/*\nl.RenewsAt */' }],
    ['tests', { 'a_test.go': 'acme.X().RenewsAt', 'spec/a_spec.rb': 'Acme.x.renews_at' }],
    ['prose and data', { 'a.md': 'acme l.renews_at', 'a.sql': 'select acme.renews_at', NOTES: 'acme l.renews_at' }],
    ["a change to another language's SDK", { 'a.go': 'acme.Bills.Preview(id)' }],
    ['a common word without its owner', { 'a.go': 'acme.X()\nsave(car.Lease, unit)' }],
  ])('is not in doubt for %s', async (_, files) => {
    expect(await doubted(files)).toEqual([]);
  });

  test("is in doubt for an SDK's own change where it is a script in that SDK's language", async () => {
    const script = (program) => ({ 'bin/due': `#!/usr/bin/env ${program}\nacme.bills.preview(id) // acme.Legacy` });
    expect(await doubted(script('node'))).toEqual(['bin/due:2 preview']);
    expect(await doubted(script('python3'))).toEqual([]);
  });

  test("is in doubt at a common word only where its owner's first word is in the file", async () => {
    const spec = specOf([
      change('response-property-removed', { kind: 'property', owners: ['Acme.BillItem'], name: 'price' }),
    ]);
    expect(await doubted({ 'a.go': 'acme.Items.Get().Price' }, spec)).toEqual([]);
    expect(await doubted({ 'a.go': 'acme.Bills.Get().Items[0].Price' }, spec)).toEqual(['a.go:1 price']);
  });

  test('is in doubt in other files, where the name is read as a member', async () => {
    const files = {
      'client.rb': 'Acme.api_key = key',
      'due.rb': 'renews_at + 1\nl.renews_at\nbill.lease\ncar.lease',
      'other.go': 'l.RenewsAt',
    };
    expect(await doubted(files)).toEqual(['due.rb:2 renews_at', 'due.rb:3 lease', 'other.go:1 renews_at']);
  });

  test('is in doubt at a removed operation, and at a call that may lack a required field', async () => {
    const files = { 'a.go': 'url := "https://api.acme.test/v1/leases/" + id +\n"/pause"' };
    expect(await doubted(files, documentSpec)).toEqual(['a.go:1 unit', 'a.go:2 /v1/leases/{id}/pause']);
    expect(await doubted({ 'a.go': 'acme.Leases.New(Params{Unit: 1})' }, documentSpec)).toEqual([]);
  });

  test('is in doubt at an event as a text or a constant', async () => {
    const spec = specOf([change('webhook-removed', { kind: 'webhook', name: 'bill.paid' })]);
    const files = {
      'a.go': 'case acme.EventBillPaid:\ncase "bill.paid":',
    };
    expect((await doubted(files, spec)).sort()).toEqual(['a.go:1 bill.paid', 'a.go:2 bill.paid']);
  });
});

describe('a breaking change that cannot be looked for', () => {
  const uncheckedIn = async (text, ...changes) => (await scan({ 'a.ts': text }, specOf(changes))).unchecked;

  test('is listed, unless it is only risky', async () => {
    const vague = (severity) => change('notes-changed', { kind: 'other', name: severity }, { severity });
    expect(await uncheckedIn(CLIENT, vague('breaking'), vague('risky'))).toMatchObject([
      { summary: 'notes-changed breaking', blocking: true },
    ]);
  });

  test('of one operation is listed only where that is in sight', async () => {
    const body = change('request-body-became-required', { kind: 'other', method: 'POST', path: '/v1/leases' });
    expect(await uncheckedIn(CLIENT, body)).toEqual([]);
    expect(await uncheckedIn(READS, body)).toMatchObject([{ blocking: true }]);
  });

  test('does not block where it breaks only some uses, or shows at once', async () => {
    const nullable = change('response-became-nullable', {
      kind: 'property',
      owners: ['Lease'],
      name: 'renews_at',
      direction: 'response',
    });
    const engine = change('engine-narrowed', { kind: 'other', name: 'node' }, { layer: 'sdk' });
    expect(await uncheckedIn(CLIENT, nullable)).toEqual([]);
    expect(await uncheckedIn(READS, nullable)).toMatchObject([
      { blocking: false, reason: expect.stringContaining('a.ts:2') },
    ]);
    expect(await uncheckedIn(CLIENT, engine)).toMatchObject([{ blocking: false }]);
  });
});
