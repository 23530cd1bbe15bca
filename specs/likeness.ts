// Where no `factKey` agrees: how well two reports of a change, or a change and a sentence, fit by their words.
import type { Change } from '../schema/changespec.ts';
import { foldedSingular, singularWordsOf } from '../text/names.ts';

/** A change in the words that any source would use for it. */
export interface ChangeWords {
  change: Change;
  /** What changed: `order` for `OrdersResource`, and `cancel` for `cancel_async`. Empty if it has no name. */
  name: string;
  /** The words of what holds it: its types, its parents or, failing types, its routes. */
  holders: Set<string>;
}

/** Found in the names of holders everywhere, so no sign that two are the same. */
const FILLER = /^(?:param|request|response|resource|service|option|api|v\d+|\d+)$/;
const TWIN_SUFFIX = /(?<=.)(?:_async|Async|Resource|Service)$/;

/** `LineItems` and `line_items` are both "line" and "item". */
function wordsIn(text: string): string[] {
  return singularWordsOf(text).filter((word) => !FILLER.test(word));
}

const withoutParameters = (path = '') => path.replace(/\{[^}]*\}/g, '');

/** `roots` are the provider's and the package's names, which hold everything. */
export function wordsOfChange(change: Change, roots: string): ChangeWords {
  const { kind, name = '', owners = [], within = [], member = '', path } = change.target;
  const routes = path ? [path] : (change.operations ?? []).map((operation) => operation.path);
  // A module has no name but the end of its path.
  const isModule = kind === 'symbol' && !name;
  const written = isModule ? (owners[0]?.split(/[./]/).at(-1) ?? '') : name;
  const places = isModule ? [] : [...(owners.length > 0 ? owners : routes.map(withoutParameters)), ...within, member];
  const holders = new Set(wordsIn(places.join(' ')));
  for (const root of wordsIn(roots)) holders.delete(root);
  const plain = kind === 'symbol' ? written.replace(TWIN_SUFFIX, '') : written;
  return { change, name: kind === 'other' ? '' : foldedSingular(plain), holders };
}

const isGone = ({ action }: Change) => action === 'removed' || action === 'moved';

export function isSameAction(a: Change, b: Change): boolean {
  const [one, other] = [a.target.direction, b.target.direction];
  return (a.action === b.action || (isGone(a) && isGone(b))) && (!one || !other || one === other);
}

/** From 0, for holders with no word in common, to 1. */
export function holderLikeness(a: ChangeWords, b: ChangeWords): number {
  const shared = [...a.holders].filter((word) => b.holders.has(word)).length;
  return shared && shared / (a.holders.size + b.holders.size - shared);
}

/** An entry of the notes, for finding what it names. */
export interface EntryWords {
  /** Whole identifiers, so that `total_tax` does not name `tax`. */
  names: Set<string>;
  words: Set<string>;
}

export function wordsOfEntry({ summary, evidence, target }: Change): EntryWords {
  const text = [summary, ...evidence.map(({ quote }) => quote ?? '')].join('\n');
  const identifiers = [...(text.match(/\w+/g) ?? []), ...(text.match(/\w+(?:[-.]\w+)*/g) ?? [])];
  // Notes may put a type's parent before its name: their `OrderUsageRecord` is the SDK's `UsageRecord`.
  const ofType = target.kind === 'symbol' && /^[A-Z]/.test(target.name ?? '') ? wordsIn(target.name ?? '') : [];
  const endings = ofType.slice(0, -1).map((_, index) => ofType.slice(index).join(''));
  return { names: new Set([...identifiers.map(foldedSingular), ...endings]), words: new Set(wordsIn(text)) };
}

/** What prose must name to speak of it. */
export function namesToMention({ change, name }: ChangeWords): string[] {
  if (name) return [name];
  const segments = change.target.kind === 'operation' ? withoutParameters(change.target.path).split('/') : [];
  return segments.map(foldedSingular).filter((segment) => segment && !FILLER.test(segment));
}

/** How many of its holders' words the prose has, if it names the change at all. */
export function mentionStrength({ names, words }: EntryWords, sought: ChangeWords): number | undefined {
  if (!namesToMention(sought).every((name) => names.has(name))) return undefined;
  const closeness = [...sought.holders].filter((word) => words.has(word)).length;
  // A name such as `status` says little alone, so its holder must be named too.
  const standsAlone = sought.holders.size === 0 || /[a-z][_A-Z-]|\d/.test(sought.change.target.name ?? '');
  return standsAlone || closeness > 0 ? closeness : undefined;
}
