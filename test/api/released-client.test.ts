// What release 0.1.0 made and asks for. `client-1.json` holds the requests of its `subscribe` and `pull --report`, and
// the schemas by which it reads the answers. `spec-1.json` is from its `diff --json`. Neither file ever changes.
import { verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { readSpecFile } from '../../cli/spec-file.ts';
import { canonicalJson } from '../../platform/hash.ts';
import { digestOf } from '../../specs/draft.ts';
import { temporaryFolder } from '../support/folders.ts';
import { testService } from '../support/service.ts';
import { draft } from '../support/specs.ts';

const SPEC_FILE = 'test/formats/spec-1.json';

it('reads a spec file of release 0.1.0 whole, also as PowerShell saves it', async () => {
  const text = readFileSync(SPEC_FILE, 'utf8');
  const folder = temporaryFolder({ 'spec.json': Buffer.from(`\ufeff${text}`, 'utf16le') });
  for (const file of [SPEC_FILE, `${folder}/spec.json`]) {
    const spec = await readSpecFile(file);
    expect([spec, digestOf(spec)]).toEqual([JSON.parse(text), spec.digest]);
  }
});

it('answers a client of release 0.1.0 in a form that it reads and trusts', async () => {
  const { requests, accepts } = JSON.parse(readFileSync('test/formats/client-1.json', 'utf8'));
  const service = await testService({ workers: false });
  await service.publish(draft());
  await service.add(draft({ from: '2.0.0', to: '3.0.0' }));
  const answers = new Map();
  let api = service.admin;
  for (const { method, path, body, status } of requests) {
    const cursor = body?.cursor && answers.get('/v1/feed/current').cursor;
    const answer = await api.call(method, path, body && { ...body, cursor });
    expect([method, path, answer.status]).toEqual([method, path, status]);
    answers.set(path, answer.body);
    if (answer.body.token) api = service.as(answer.body.token);
  }

  const ajv = new Ajv2020({ strict: false });
  for (const path of Object.keys(accepts))
    expect(ajv.validate(accepts[path], answers.get(path)), ajv.errorsText()).toBe(true);
  const { specs, pending } = answers.get('/v1/feed/current');
  expect([specs.length, pending.length]).toEqual([1, 1]);
  const [{ id, revision, digest, status, provenance, signature }] = specs;
  const [{ keyId, publicKey }] = answers.get('/v1/keys').keys;
  const { verifiedBy, verifiedAt } = provenance;
  const signed = Buffer.from(canonicalJson({ id, revision, digest, status, verifiedBy, verifiedAt, keyId }));
  const key = { key: Buffer.from(publicKey, 'base64'), format: 'der', type: 'spki' } as const;
  expect(verify(null, signed, key, Buffer.from(signature.value, 'base64'))).toBe(true);
});
