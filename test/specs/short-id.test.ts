import { expect, test } from 'vitest';
import { namesSpec } from '../../specs/short-id.ts';

test.each([
  ['53a4dea6', '53a4dea6c0ffee001122', true],
  ['53a4d', '53a4dea6c0ffee001122', false],
  ['acme-v1', 'acme-v1', true],
  ['acme-v1', 'acme-v10', false],
])('whether %s names the spec %s', (given, id, expected) => {
  expect(namesSpec(given, id)).toBe(expected);
});
