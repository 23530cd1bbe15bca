/** Pairs old items with new ones, in passes from the surest evidence to the weakest. */
export class Matching<Item> {
  readonly pairs: [old: Item, next: Item][] = [];
  readonly old: Set<Item>;
  readonly next: Set<Item>;

  constructor(old: Iterable<Item>, next: Iterable<Item>) {
    this.old = new Set(old);
    this.next = new Set(next);
  }

  join(old: Item, next: Item): void {
    this.pairs.push([old, next]);
    this.old.delete(old);
    this.next.delete(next);
  }

  /** Pairs the items that are alone on their sides in having a key. */
  by(keyOf: (item: Item, side: 'old' | 'next') => string | undefined): this {
    if (this.old.size === 0 || this.next.size === 0) return this;
    const next = uniqueBy(this.next, (item) => keyOf(item, 'next'));
    for (const [key, old] of uniqueBy(this.old, (item) => keyOf(item, 'old'))) {
      const partner = next.get(key);
      if (old && partner) this.join(old, partner);
    }
    return this;
  }
}

function uniqueBy<Item>(items: Set<Item>, keyOf: (item: Item) => string | undefined): Map<string, Item | undefined> {
  const byKey = new Map<string, Item | undefined>();
  for (const item of items) {
    const key = keyOf(item);
    if (key) byKey.set(key, byKey.has(key) ? undefined : item);
  }
  return byKey;
}
