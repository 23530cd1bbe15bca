import { expect, test } from 'vitest';
import { typesProof } from '../../verify/proofs/types.ts';

async function blamedUnder(citation) {
  const change = { id: 'gone', rule: 'r', severity: 'breaking', layer: 'wire', target: { name: 'type' } };
  const spec = {
    source: { kind: 'npm' },
    appliesTo: { packages: [{ ecosystem: 'npm', name: 'acme', from: '1.0.0', to: '2.0.0' }] },
    provenance: { artifacts: [citation] },
    changes: [change],
  };
  const breaks = [{ file: 'app.ts', line: 1, column: 1, name: 'type', message: 'It does not fit.' }];
  const comparisonFor = async () => ({ check: async () => ({ breaks, unchecked: [] }) });
  const repository = { source: { paths: ['app.ts'] } };
  const subject = { repository, spec, sites: [], earlier: [], options: { comparisonFor } } as never;
  return (await typesProof.prove(subject)).verdicts.map(({ change }) => change.id);
}

test('a type error is laid to a field of the API by its name alone only if the spec tells of the whole package', async () => {
  expect(await blamedUnder({})).toEqual(['gone']);
  expect(await blamedUnder({ focus: ['type'] })).toEqual(['unlisted']);
});
