import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { python } from '../languages/python/driver.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';

const json = (schema) => ({ description: '', content: { 'application/json': { schema } } });
const object = (properties) => ({ type: 'object', properties });
const text = { type: 'string' };

function document(isNew) {
  const order = object({
    ...(isNew ? { address: object({ postcode: text, city: text }) } : { postcode: text, city: text }),
    speed: { type: 'string', enum: ['standard', isNew ? 'next_day' : 'next-day'] },
  });
  const responses = { 200: json(object({ id: text, [isNew ? 'trackingNumber' : 'tracking_number']: text })) };
  const parameters = [{ name: isNew ? 'pageSize' : 'page_size', in: 'query', schema: { type: 'integer' } }];
  return JSON.stringify({
    openapi: '3.0.3',
    info: { title: 'Parcels', version: isNew ? '2' : '1' },
    servers: [{ url: 'https://api.parcels.test' }],
    paths: {
      [isNew ? '/v2/rates' : '/rates']: { get: { operationId: 'rates', responses } },
      '/parcels': { get: { parameters, responses }, post: { requestBody: json(order), responses } },
    },
  });
}

async function repaired(file, code) {
  const cwd = temporaryFolder({ 'old.json': document(false), 'new.json': document(true) });
  const { stdout } = await headwater(['diff', 'old.json', 'new.json', '--json'], { cwd });
  const spec = path.join(temporaryFolder({ 'spec.json': stdout }), 'spec.json');
  const dir = temporaryFolder({ 'package.json': '{}', [file]: code });
  const { json: report } = await headwater(['repair', dir, '--spec', spec, '--allow-draft', '--apply', '--json']);
  return { ...report, text: readFileSync(path.join(dir, file), 'utf8') };
}

test.each([
  ["get(API + '/parcels?page_size=5')", '/parcels?pageSize=5'],
  ["post(API + '/parcels', { postcode: 'N1' })", "{ address: { postcode: 'N1' } }"],
  ["get(API + '/rates')", "API + '/v2/rates'"],
  [
    "post(API + '/parcels', { postcode: 'N1', speed: 'standard', city: 'Leeds' })",
    "{ address: { postcode: 'N1', city: 'Leeds' }, speed: 'standard' }",
  ],
  ["post(API + '/parcels', { speed: 'next-day' })", "{ speed: 'next_day' }"],
])('a provider with one live version is followed, and the patch says so: %s', async (call, after) => {
  const head = "import axios from 'axios';\nconst API = 'https://api.parcels.test';\n";
  const report = await repaired('send.js', `${head}export const send = async () => (await axios.${call}).data.id;\n`);
  expect(report.text).toContain(after);
  expect(report).toMatchObject({
    verdictAfter: 'PASS',
    repairs: [{ assumptions: expect.arrayContaining([expect.stringContaining('in force')]) }],
  });
});

const sending = (more) => `import axios from 'axios';
const SPEED = 'next-day';
export const send = async () => (await axios.post('https://api.parcels.test/parcels', { speed: SPEED })).data.id;
${more}
`;

test('a comparison of the variable that is sent follows its value, on a path that no run takes too', async () => {
  const other = "export const wasFast = (row) => row.speed === 'next-day';";
  const { text } = await repaired('send.js', sending(`export const isFast = () => SPEED === 'next-day';\n${other}`));
  expect(text).toContain("['next-day', 'next_day'].includes(SPEED)");
  expect(text).toContain(other);
});

test('a value is not replaced while a table has no entry for its successor', async () => {
  expect(await repaired('send.js', sending("export const fee = () => ({ 'next-day': 5 })[SPEED];"))).toMatchObject({
    repairs: [],
    remaining: [{ reason: expect.stringContaining('none for `next_day`') }],
  });
});

test.runIf(python)('a Python application is repaired, and then passes', async () => {
  const report = await repaired(
    'send.py',
    `import requests


def send():
    order = {"postcode": "N1", "city": "Leeds", "speed": "next-day"}
    return requests.post("https://api.parcels.test/parcels", json=order).json()["tracking_number"]
`,
  );
  expect(report.verdictAfter).toBe('PASS');
  expect(report.text).toContain('{"address": {"postcode": "N1", "city": "Leeds"}, "speed": "next_day"}');
  expect(report.text).toContain('return _tracking_number_of(requests.post(');
});

test('a retired value gives way to the last of its successors', async () => {
  const notes = `# Deprecations

## 2024-01-01

| Shutdown date | Model | Recommended replacement |
|---|---|---|
| 2024-06-01 | \`courier-v1\` | \`courier-v2\` |
| 2024-09-01 | \`courier-v2\` | \`courier-v3\` |
`;
  const call =
    "fetch('https://api.openai.com/v1/completions', { method: 'POST', body: JSON.stringify({ model: 'courier-v1' }) })";
  const cwd = temporaryFolder({ 'notes.md': notes });
  const { stdout } = await headwater(['notes', 'notes.md', '--spec', '--provider', 'openai', '--json'], { cwd });
  const spec = path.join(temporaryFolder({ 'spec.json': stdout }), 'spec.json');
  const dir = temporaryFolder({ 'ask.js': `export const ask = async () => (await ${call}).ok;\n` });
  const { repairs, suggestions } = (await headwater(['repair', dir, '--spec', spec, '--allow-draft', '--json'])).json;
  expect(repairs).toEqual([]);
  expect(suggestions).toMatchObject([{ title: 'Replace courier-v1 with courier-v3', verified: false }]);
  expect(suggestions[0].notShown[0]).toContain('nothing shows how it behaves');
});
