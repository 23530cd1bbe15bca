import { expect, it } from 'vitest';
import { isCut, lostTail } from '../../../diff/openapi/read/lost-tail.ts';

const start = { properties: { card: { properties: { last4: {} } } } };
const endingWith = (inCard) => ({
  properties: { card: { properties: { last4: {} }, ...inCard }, note: {} },
  required: ['note'],
});

it('takes `required` that is dropped at two depths for an edit, and an unrelated loss for a cut', () => {
  expect(isCut(lostTail(endingWith({ required: ['last4'] }), start))).toBe(false);
  expect(isCut(lostTail(endingWith({ nullable: true }), start))).toBe(true);
});
