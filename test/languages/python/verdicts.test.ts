// The built command on Python applications, with an SDK of our own on a loopback index.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { availableIsolation } from '../../../sandbox/sandbox.ts';
import { headwater } from '../../support/cli.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { loopbackServer } from '../../support/loopback.ts';
import { pypiIndex } from '../../support/pypi.ts';
import { dedent, python } from './driver.ts';

const CATALOG_FILE = `
name: Parcels
packages: [{ ecosystem: pypi, name: parcels }]
hosts: [api.parcels.test]
webhooks:
  signature: { algorithm: sha256, signs: "{body}", encoding: hex, secret: { encoding: text } }
  headers: { Parcels-Signature: "{signature}" }
  type: { path: type }
  object: data
  parsers: { pypi: [parse_event] }
`;

const SDK = dedent(`
  import hashlib, hmac, json

  def parse_event(body, signature, secret):
      if hmac.new(secret.encode(), body, hashlib.sha256).hexdigest() != signature:
          raise ValueError("bad signature")
      return json.loads(body)
`);

function document(isNew) {
  const json = (schema) => ({ description: '', content: { 'application/json': { schema } } });
  const object = (properties) => ({ type: 'object', required: Object.keys(properties), properties });
  const parcel = { $ref: '#/components/schemas/Parcel' };
  const id = { name: 'id', in: 'path', required: true, schema: { type: 'string' } };
  const event = object({ type: { type: 'string', enum: ['parcel.shipped'] }, data: parcel });
  return JSON.stringify({
    openapi: '3.1.0',
    info: { title: 'Parcels', version: isNew ? '2' : '1' },
    servers: [{ url: 'https://api.parcels.test/v1' }],
    paths: { '/parcels/{id}': { get: { parameters: [id], responses: { 200: json(parcel) } } } },
    webhooks: { 'parcel.shipped': { post: { requestBody: json(event), responses: { 200: { description: '' } } } } },
    components: {
      schemas: {
        Parcel: object({
          id: { type: 'string' },
          [isNew ? 'arrives_at' : 'eta']: { type: 'string', format: 'date-time' },
        }),
      },
    },
  });
}

/** A Flask route in which `body` has the shipped `parcel` and its database `row`. */
const webhook = (body) => `
  import os, parcels
  from flask import Flask, request
  from some_orm import Delivery

  app = Flask(__name__)

  @app.post("/hook")
  def hook():
      event = parcels.parse_event(request.data, request.headers["Parcels-Signature"], os.environ["WEBHOOK_SECRET"])
      if event["type"] == "parcel.shipped":
          parcel = event["data"]
          row = Delivery.objects.get(reference=parcel["id"])
          ${body.join('\n          ')}
      return {"received": True}`;

async function verify(source, flags = ['--allow-draft']) {
  const index = await pypiIndex();
  index.publish('parcels', '1.0', { 'parcels/__init__.py': SDK });
  const data = temporaryFolder({ 'providers/parcels.yaml': CATALOG_FILE, old: document(false), new: document(true) });
  const env = {
    ...index.env,
    HEADWATER_DATA: data,
    HEADWATER_PYTHON: python.executable,
  };
  const { stdout } = await headwater(['diff', 'old', 'new', '--provider', 'parcels', '--json'], { cwd: data, env });
  const spec = path.join(temporaryFolder({ 'spec.json': stdout }), 'spec.json');
  const dir = temporaryFolder({ 'requirements.txt': 'parcels==1.0\n', 'app.py': dedent(source), '.env': 'KEY=hidden' });
  const { code, json } = await headwater(['verify', dir, '--spec', spec, '--json', ...flags], { env });
  return { ...json, code, dir };
}

describe.runIf(python)('verify on Python', () => {
  test('FAIL: both sides answer 200, and a value is silently lost', async () => {
    const report = await verify(webhook(['row.due = parcel.get("eta")']));
    expect(report).toMatchObject({ verdict: 'FAIL', code: 1, sites: [{ file: 'app.py', line: 13, executed: true }] });
    expect(report.runs[0]).toMatchObject({
      sdks: [{ name: 'parcels', old: '1.0', new: '1.0' }],
      new: { outcome: expect.stringMatching(/^responded 200/) },
      differences: [{ kind: 'value-lost' }],
    });
  });

  test('FAIL: raw HTTP in a plain asynchronous function', async () => {
    const report = await verify(`
      import httpx

      async def due(parcel_id):
          async with httpx.AsyncClient() as client:
              response = await client.get(f"https://api.parcels.test/v1/parcels/{parcel_id}")
              return response.json()["eta"]`);
    expect(report).toMatchObject({ verdict: 'FAIL', reason: expect.stringContaining("KeyError: 'eta'") });
  });

  test('FAIL: a value that is kept on a class', async () => {
    const report = await verify(`
      import requests

      class Store:
          due = {}

      def track(parcel_id):
          Store.due["a"] = requests.get(f"https://api.parcels.test/v1/parcels/{parcel_id}").json().get("eta")`);
    expect(report.verdict).toBe('FAIL');
  });

  test('PASS: the old name is only a fallback', async () => {
    const report = await verify(webhook(['row.due = parcel.get("arrives_at") or parcel.get("eta")']));
    expect(report).toMatchObject({ verdict: 'PASS', code: 0, sites: [{ executed: true }] });
  });

  test('PASS: the value is read and never used', async () => {
    const report = await verify(webhook(['unused = parcel.get("eta")', 'row.shipped = True']));
    expect(report).toMatchObject({ verdict: 'PASS', code: 0, sites: [{ executed: true }] });
  });

  test('SKIP: a draft is not run', async () => {
    expect(await verify(webhook(['row.due = parcel["eta"]']), [])).toMatchObject({
      verdict: 'SKIP',
      code: 0,
      runs: [],
    });
  });

  test('ESCALATE: a default takes the place of the value', async () => {
    const report = await verify(webhook(['row.due = parcel.get("eta", "soon")']));
    expect(report).toMatchObject({ verdict: 'ESCALATE', code: 3, question: expect.stringContaining('soon') });
  });

  test('INDETERMINATE: both sides crash alike', async () => {
    const report = await verify(webhook(['due = parcel.get("eta")', 'raise RuntimeError("not configured")']));
    expect(report).toMatchObject({
      verdict: 'INDETERMINATE',
      code: 4,
      reason: expect.stringContaining('not configured'),
    });
  });

  test('a handler that never ends is stopped', async () => {
    const report = await verify(webhook(['due = parcel.get("eta")', 'while due: pass']), [
      '--allow-draft',
      '--timeout',
      '1',
    ]);
    expect(report.verdict).toBe('INDETERMINATE');
    expect(report.supply.join()).toContain('limit on time');
  });

  test('a handler can neither write a file, nor read `.env`, nor reach a listener', async ({ skip }) => {
    skip(!(await availableIsolation('python')).operatingSystem);
    let connections = 0;
    const { port } = new URL(await loopbackServer((_, response) => response.end(String(++connections))));
    const report = await verify(
      webhook([
        'import contextlib, socket',
        'with contextlib.suppress(OSError): os.close(os.open("written", os.O_CREAT | os.O_WRONLY))',
        `with contextlib.suppress(OSError): socket.create_connection(("127.0.0.1", ${port})).send(b"GET / HTTP/1.0\\r\\n\\r\\n")`,
        'with contextlib.suppress(OSError): row.settings = open(".env").read()',
        'row.due = parcel["eta"]',
      ]),
    );
    expect(report.verdict).toBe('FAIL');
    expect(JSON.stringify(report)).not.toContain('hidden');
    expect([connections, readdirSync(report.dir)]).toEqual([0, ['.env', 'app.py', 'requirements.txt']]);
  });
});
