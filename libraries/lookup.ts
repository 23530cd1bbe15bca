// The questions that shared code asks of the table, so that it names no library itself.
import type { EffectKind, Library } from './library.ts';
import { LIBRARIES } from './table.ts';

export function libraryImportedAs(ecosystem: Library['ecosystem'], specifier: string): Library | undefined {
  return LIBRARIES.find((library) => library.ecosystem === ecosystem && library.packages?.test(specifier));
}

/** What all libraries say on one point, in the order of the table. */
export function fromLibraries<Item>(pick: (library: Library) => Item | readonly Item[] | undefined): Item[] {
  return LIBRARIES.flatMap((library) => pick(library) ?? []) as Item[];
}

/** Matches the calls that have this kind of effect: those of any library, and those that `words` matches. */
export function effectPattern(kind: EffectKind, words: RegExp, ecosystem?: Library['ecosystem']): RegExp {
  const libraries = LIBRARIES.filter((library) => !ecosystem || (library.ecosystem ?? ecosystem) === ecosystem);
  const patterns = [words, ...libraries.flatMap(({ effects }) => effects?.[kind] ?? [])];
  return new RegExp(patterns.map(({ source }) => source).join('|'), words.flags);
}

/** Whether the framework's handlers take their own arguments, and not a request and a response. */
export function hasOwnArguments(framework: string): boolean {
  return LIBRARIES.some(
    ({ id, router, exports = [] }) =>
      (id === framework && router?.hasOwnArguments) ||
      exports.some((convention) => (convention.framework ?? id) === framework && convention.hasOwnArguments),
  );
}
