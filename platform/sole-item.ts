/** The item of a list that has exactly one. */
export function soleItem<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
