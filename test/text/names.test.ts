import { expect, it } from 'vitest';
import {
  camelCase,
  folded,
  foldedSingular,
  methodKey,
  resourceKey,
  singular,
  snakeCase,
  wordsOf,
} from '../../text/names.ts';

it.each([
  ['current_period_end', 'current period end'],
  ['currentPeriodEnd', 'current period end'],
  ['X-REQUEST-ID', 'x request id'],
  ['APIKeyIDs', 'api key ids'],
  ['imageURLsByHost', 'image urls by host'],
  ['HTTPAsset', 'http asset'],
  ['OAuth2Token', 'oauth2 token'],
  ['_links[]', 'links'],
  ['größeÄnderung', 'größe änderung'],
])('splits %s into words', (name, words) => {
  expect(wordsOf(name)).toEqual(words.split(' '));
});

const NOUNS = `address/addresses status/statuses alias/aliases tax/taxes batch/batches cache/caches hash/hashes
  response/responses database/databases size/sizes entry/entries cookie/cookies property/properties key/keys sku/skus
  id/ids person/people child/children index/indices index/indexes analysis/analyses series/series abuse/abuses`;

it.each(NOUNS.split(/\s+/))('knows the singular in %s', (pair) => {
  const [one, many] = pair.split('/');
  expect([singular(one), singular(many)]).toEqual([one, one]);
});

it('converts between cases', () => {
  expect(['customerId', 'CUSTOMER-ID', '_customerID'].map(snakeCase)).toEqual([
    'customer_id',
    'customer_id',
    '_customer_id',
  ]);
  expect(camelCase('current_period-end')).toBe('currentPeriodEnd');
});

it('folds case and separators, and keeps the letters of every script', () => {
  expect(['file_ids[]', 'fileIDs', '名前_1'].map(folded)).toEqual(['fileids', 'fileids', '名前1']);
  expect(foldedSingular('shipping_addresses')).toBe(foldedSingular('ShippingAddress'));
});

it('gives one key to a resource and to a method, whichever SDK names them', () => {
  expect(resourceKey(['v1', 'billing_portal', 'sessions'])).toBe(resourceKey(['billingPortal', 'Session']));
  expect(methodKey('modify_async')).toBe(methodKey('update'));
  expect(methodKey('listLineItems')).not.toBe(methodKey('list'));
});
