import { expect, test } from 'vitest';
import { typeBudget } from '../../repository/pull/type-budget.ts';
import { draft } from '../support/specs.ts';

test('drafts are compiled until the time is spent, and never for a step that the repository is past', () => {
  let seconds = 100;
  const packages = JSON.parse('[{ "ecosystem": "npm", "name": "acme", "version": "3.0.0" }]');
  const { skipsProof, unproven } = typeBudget({ packages }, () => seconds);
  const [behind, installed, near, far] = ['2.0.0', '3.0.0', '4.0.0', '5.0.0'].map((to) => draft({ to }));
  expect([behind, installed, near].map((spec) => skipsProof('types', spec))).toEqual([true, false, false]);
  seconds += 16;
  expect([skipsProof('types', far), skipsProof('notice', far)]).toEqual([true, false]);
  expect([...unproven]).toEqual([far.id]);
});
