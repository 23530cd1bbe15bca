import type { Digest } from '../../schema/notice.ts';

const DIGEST_ITEMS = 10;

export function noticeDigestOf<Item>(items: readonly Item[]): Digest<Item> {
  return { count: items.length, items: items.slice(0, DIGEST_ITEMS) };
}
