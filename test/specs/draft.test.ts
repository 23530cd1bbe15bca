import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../platform/package-path.ts';
import { changeSpecSchema } from '../../schema/changespec.ts';
import { changeSpecJsonSchema } from '../../schema/json-schema.ts';
import { asDraft, digestOf, specId } from '../../specs/draft.ts';
import { change, draft } from '../support/specs.ts';

const cited = (url, capturedAt) => [{ sha256: 'a'.repeat(64), url, capturedAt }];

describe('the digest', () => {
  it('leaves out review state, capture times and URLs', () => {
    const spec = draft({ artifacts: cited('https://one.test/', '2026-01-01T00:00:00.000Z') });
    const elsewhere = draft({ artifacts: cited('https://two.test/', '2026-02-02T00:00:00.000Z') });
    const provenance = { ...elsewhere.provenance, verifiedBy: 'reviewer', verifiedAt: '2026-03-03T00:00:00.000Z' };
    expect(digestOf({ ...elsewhere, revision: 4, status: 'verified', provenance })).toBe(spec.digest);
  });

  it('survives parsing and another order of keys', () => {
    const spec = draft();
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    expect(digestOf(changeSpecSchema.parse(JSON.parse(JSON.stringify(spec, reversed))))).toBe(spec.digest);
  });

  it.each([
    ['a severity', (spec) => ({ ...spec, changes: [{ ...spec.changes[0], severity: 'info' }] })],
    ['the origin', (spec) => ({ ...spec, provenance: { ...spec.provenance, origin: 'model' } })],
    ['a cited hash', (spec) => ({ ...spec, provenance: { ...spec.provenance, artifacts: cited('', '') } })],
    ['an unknown field', (spec) => ({ ...spec, extra: true })],
  ])('covers %s', (_, alter) => {
    expect(digestOf(alter(draft()))).not.toBe(draft().digest);
  });
});

it('tells apart the occurrences of one step', () => {
  const source = { provider: 'acme', kind: 'openapi', location: 'https://acme.test/api.json' };
  const ids = [1, 2, undefined].map((occurrence) => specId(source, { from: 'a', to: 'b', occurrence }));
  expect(ids[0]).not.toBe(ids[1]);
  expect(ids[0]).toBe(ids[2]);
});

it('lists changes strongest first, with distinct ids', () => {
  const { changes } = draft({ changes: [change('a', { severity: 'info' }), change('b'), change('b')] });
  expect(changes.map(({ severity }) => severity)).toEqual(['breaking', 'breaking', 'info']);
  expect(new Set(changes.map(({ id }) => id)).size).toBe(3);
});

it('strips a claimed review from a draft', () => {
  const claimed = { ...draft(), status: 'verified', signature: { keyId: 'k', value: '' } };
  claimed.provenance.verifiedBy = 'nobody';
  expect(asDraft(claimed)).toEqual(draft());
});

it('publishes the current JSON Schema', () => {
  expect(JSON.parse(readFileSync(packagePath('schema/changespec.schema.json'), 'utf8'))).toEqual(
    changeSpecJsonSchema(),
  );
});
