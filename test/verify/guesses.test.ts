import { describe, expect, test } from 'vitest';
import { urlBeforeMove } from '../../verify/payloads/moved.ts';
import { numberOf, sampleTextOf } from '../../verify/payloads/scalars.ts';
import { eventTypesFor } from '../../verify/run/event-types.ts';
import { outlinesOf } from '../scan/outline/files.ts';

test.each([
  ['GET /v1/rates/{id}', 'GET /v2/prices/{id}', '/v2/prices/7?a=1', '/v1/rates/7?a=1'],
  ['GET /v1/rates/{id}', 'GET /v2/prices/{id}', '/v2/other/7', '/v2/other/7'],
  ['GET /v2/rates', 'GET /rates', '/v2/rates', '/v2/rates'],
  ['GET /v1/rates/{id}', 'GET /v2/rates/{code}', '/v2/rates/7', '/v2/rates/7'],
])('after a move from %s to %s, %s is answered as %s was', (from, to, path, expected) => {
  const [method, old] = from.split(' ');
  const change = { target: { kind: 'operation', method, path: old }, replacement: { path: to } };
  expect(urlBeforeMove([change], { method, url: `https://a.test${path}` })).toBe(`https://a.test${expected}`);
});

test.each([
  ['date', undefined, /^\d{4}-\d\d-\d\d$/],
  ['billingEmail', undefined, /^\w+@example\.test$/],
  ['receipt_url', undefined, /^https:\/\/example\.test\//],
  ['phone', undefined, /^\+1\d{10}$/],
  ['total', undefined, /^\d+$/],
  ['key', 'uuid', /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/],
])('a made-up %s in the format %s would pass a check of its form', (name, format, form) => {
  expect(sampleTextOf({ name, format, seed: 0 })).toMatch(form);
});

test.each(['unix-time', 'unix-timestamp', 'epoch'])('a number in the format %s is a time in seconds', (format) => {
  expect(new Date(numberOf({ name: 'moment', format, seed: 0 }) * 1000).getUTCFullYear()).toBe(2025);
});

describe('the events to deliver', () => {
  const holding = (ref) => ({ members: { data: { type: { ref } } } });
  const graph = { types: {}, events: { 'plan.ended': holding('Plan'), 'bill.paid': holding('Bill') } };
  const eventsFor = async (text, line) => {
    const place = { file: 'hook.ts', line };
    const site = { ...place, why: { origin: { kind: 'annotation', ...place }, steps: [] } };
    return eventTypesFor(site, place, ['Plan'], graph, await outlinesOf({ 'hook.ts': text }));
  };

  test('are those that the code names, the nearest above first, and not those of comments', async () => {
    const text =
      "on('plan.ended');\non({ 'bill.paid': pay });\n// 'bill.voided'\nread(plan.created);\non('bill.sent');";
    expect(await eventsFor(text, 4)).toEqual(['bill.paid', 'plan.ended', 'bill.sent']);
  });

  test('are otherwise those that carry the changed type', async () => {
    expect(await eventsFor('read(plan);', 1)).toEqual(['plan.ended']);
  });
});
