/** The items that share a key. Those without a key are left out. */
export function groupsOf<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key | undefined) {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
