import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createCatalog } from '../../providers/catalog.ts';
import { repairSpec } from '../../repair/repair.ts';
import { renderRepair } from '../../report/repair-text.ts';
import { targetOfRetired } from '../../specs/retired.ts';
import { temporaryFolder } from '../support/folders.ts';

const catalog = createCatalog([{ id: 'acme', name: 'Acme', hosts: ['api.acme.test'] }]);

const retiring = (retired, successor = undefined) => ({
  ...{
    id: retired.name,
    rule: 'sunset',
    severity: 'breaking',
    action: 'removed',
    summary: `${retired.name} is retired.`,
  },
  target: targetOfRetired(retired),
  replacement: successor && { path: successor, cardinality: 'one' },
  sunsetOn: '2025-01-01',
  evidence: [],
});

const spec = {
  ...{ id: 'acme-notes', provider: 'acme', status: 'verified', to: 'retirements', provenance: { artifacts: [] } },
  source: { kind: 'notes' },
  changes: [
    retiring({ what: 'value', name: 'atlas-2-0301' }, 'atlas-2-0613'),
    retiring({ what: 'value', name: 'atlas-1' }, 'zephyr-3'),
    retiring({ what: 'value', name: 'atlas-mini-1' }, 'zephyr-4'),
    retiring({ what: 'value', name: 'atlas-0' }, 'zephyr-3 or zephyr-4'),
    retiring({ what: 'value', name: 'atlas-embed-1' }, 'atlas-embed-2'),
    retiring({ what: 'value', name: 'voice-classic' }, 'voice-standard'),
    retiring({ what: 'model-parameter', name: 'seed', models: ['zephyr-4'] }),
  ],
};

async function repaired(files, applySuggestions = false) {
  const dir = temporaryFolder(files);
  const report = await repairSpec(dir, spec, {
    catalog,
    cacheFolder: dir,
    apply: true,
    applySuggestions,
    whyNotRun: 'Nothing is run.',
  });
  return { ...report, read: (file) => readFileSync(path.join(dir, file), 'utf8') };
}

const asking = (fields) => `HTTP.post("https://api.acme.test/v1/ask", json: { ${fields} })\n`;

test('a value with one successor is replaced in any language and in settings', async () => {
  const go = (id) => `package main\n\nvar url = "https://api.acme.test"\nvar ask = Request{Model: "${id}"}\n`;
  const { read, repairs, suggestions } = await repaired(
    {
      'ask.rb': asking('model: "atlas-1"'),
      'ask.go': go('atlas-2-0301'),
      '.env.example': 'ACME_MODEL=atlas-1\r\n',
    },
    true,
  );
  expect([read('ask.rb'), read('ask.go'), read('.env.example')]).toEqual([
    asking('model: "zephyr-3"'),
    go('atlas-2-0613'),
    'ACME_MODEL=zephyr-3\r\n',
  ]);
  expect([repairs, suggestions]).toMatchObject([[{ files: ['ask.go'] }], [{ applied: true }]]);
});

test('a value that is no model is verified', async () => {
  const { read, verdictAfter } = await repaired({ 'ask.rb': asking('voice: "voice-classic"') });
  expect([read('ask.rb'), verdictAfter]).toEqual([asking('voice: "voice-standard"'), 'PASS']);
});

test('a swap is only suggested while the call sets parameters that the successor may not take', async () => {
  const files = {
    'ask.rb': asking('model: "atlas-1", temperature: 0'),
    'later.rb': asking('model: "atlas-2-0301", top_p: 1'),
  };
  const { read, ...report } = await repaired(files);
  expect(read('ask.rb')).toBe(files['ask.rb']);
  expect(report).toMatchObject({
    verdictAfter: 'FAIL',
    repairs: [{ files: ['later.rb'] }],
    suggestions: [{ verified: false, patch: expect.stringContaining('+HTTP.post') }],
    remaining: [{ file: 'ask.rb' }],
  });
  expect(renderRepair(report)).toMatch(/NOT VERIFIED.*Not shown.*ask\.rb sets `temperature`/s);
});

const fetching = (fields) => `fetch('https://api.acme.test/v1/ask', { body: JSON.stringify({ ${fields} }) });\n`;

test.each([
  ['a parameter in short form', { 'ask.js': fetching("model: 'atlas-1', temperature") }, '`temperature`'],
  [
    'parameters that are spread from another file',
    { 'ask.js': fetching("model: 'atlas-1', ...tuning"), 'tuning.js': 'export const tuning = { top_p: 1 };\n' },
    'tuning.js sets `top_p`',
  ],
  ['another model, with no parameters', { 'ask.js': fetching("model: 'atlas-1'") }, 'nothing shows how it behaves'],
  ['an embedding model', { 'ask.js': fetching("model: 'atlas-embed-1'") }, 'must be made again'],
])('a swap is only suggested for %s', async (_, files, doubt) => {
  const { repairs, suggestions } = await repaired(files);
  expect([repairs, suggestions[0]?.notShown[0]]).toEqual([[], expect.stringContaining(doubt)]);
});

test('a swap is rejected where the successor refuses a parameter of the call', async () => {
  const { repairs, suggestions, remaining } = await repaired({ 'ask.rb': asking('model: "atlas-mini-1", seed: 4') });
  expect([repairs, suggestions, remaining[0].reason]).toEqual([[], [], expect.stringContaining('`seed` is refused')]);
});

test('a choice between successors is left to a person', async () => {
  const { repairs, remaining } = await repaired({ 'ask.rb': asking('model: "atlas-0"') });
  expect([repairs, remaining[0].reason]).toEqual([[], expect.stringContaining('no single successor')]);
});
