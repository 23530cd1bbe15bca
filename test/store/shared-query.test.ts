import { expect, test } from 'vitest';
import { sharedQuery } from '../../store/database/shared-query.ts';

test('callers of one turn share queries of a bounded size, and a later one starts its own', async () => {
  const asked = [];
  const double = sharedQuery(2, async (numbers) => {
    asked.push(numbers);
    return (number) => number * 2;
  });
  expect(await Promise.all([1, 2, 3].map(double))).toEqual([2, 4, 6]);
  expect(await double(4)).toBe(8);
  expect(asked).toEqual([[1, 2], [3], [4]]);
});

test('a failed query fails all who shared it', async () => {
  const failing = sharedQuery(8, () => Promise.reject(new Error('away')));
  const outcomes = await Promise.allSettled([failing(1), failing(2)]);
  expect(outcomes).toMatchObject([{ reason: { message: 'away' } }, { reason: { message: 'away' } }]);
});
