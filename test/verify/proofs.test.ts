import { expect, test } from 'vitest';
import { mergeVerdicts, unlistedChange, verdictOnSite } from '../../verify/proofs/proof.ts';

const change = { ...unlistedChange('A field is gone.'), id: 'gone' };
const at = (line, column, more = {}) => ({ file: 'a.ts', line, column, change, reason: '', ...more }) as never;
const [first, second] = [at(1, 5), at(1, 20)];
const shown = (verdicts) => verdicts.map(({ line, column, verdict, proof }) => `${line}:${column} ${verdict} ${proof}`);
const ran = (site, verdict) => ({ ...verdictOnSite(site, verdict, ''), proof: 'run' as const, executed: true });

test('any FAIL wins, and keeps the name of the first proof that gave it', () => {
  const typed = [at(1, 20, { verdict: 'FAIL', proof: 'types' }), at(1, 1, { verdict: 'FAIL', proof: 'types' })];
  const merged = mergeVerdicts([first, second], [...typed, ran(first, 'FAIL'), ran(second, 'PASS')]);
  expect(shown(merged)).toEqual(['1:5 FAIL types', '1:20 FAIL types']);
  expect(merged.map(({ traced }) => traced)).toEqual([first, second]);
});

test('doubt outweighs a PASS on its line, and places that the scan did not trace come last', () => {
  const unlisted = at(1, 9, { verdict: 'FAIL', proof: 'types', change: unlistedChange('A new compiler error.') });
  const doubts = [at(1, 6, { verdict: 'INDETERMINATE' }), at(2, 1, { verdict: 'INDETERMINATE' })];
  const merged = mergeVerdicts([first], [unlisted, ran(first, 'PASS'), ...doubts]);
  expect(shown(merged)).toEqual(['1:5 INDETERMINATE undefined', '1:9 FAIL types', '2:1 INDETERMINATE undefined']);
  expect(merged[0].executed).toBe(true);
});
