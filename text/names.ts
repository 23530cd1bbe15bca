// The spellings of one name. An SDK, its wire format and its release notes each write a name in their own way:
// `billing_portal.Session` in Python is `billingPortal.sessions` in JavaScript.

/** Specs of one provider repeat thousands of names. The limits keep a long-running process from hoarding them. */
const MOST_REMEMBERED = 50_000;
const LONGEST_REMEMBERED = 200;

function remembered(spell: (name: string) => string): (name: string) => string {
  const known = new Map<string, string>();
  return (name) => {
    if (name.length > LONGEST_REMEMBERED) return spell(name);
    let spelling = known.get(name);
    if (spelling === undefined) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      spelling = spell(name);
      known.set(name, spelling);
    }
    return spelling;
  };
}

const SEPARATORS = /[^\p{L}\p{N}]+/gu;
/** Inside `fileId` and `APIKey`, but not inside `OAuth` or `URLs`. */
const WORD_BOUNDARY = /(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu}{2})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})/gu;

/** `customerId` and `CUSTOMER-ID` both give `customer_id`. */
export const snakeCase = remembered((name) => name.replace(WORD_BOUNDARY, '_').replace(SEPARATORS, '_').toLowerCase());

/** `customer_id` gives `customerId`. */
export function camelCase(name: string): string {
  return name.replace(/[_-]+(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** The words of an identifier, in lower case: `APIKeyIDs` gives `api`, `key` and `ids`. */
export function wordsOf(name: string): string[] {
  return snakeCase(name).split('_').filter(Boolean);
}

/** Lower case, with no separators: the same for `file_ids`, `fileIDs` and `file_ids[]`. */
export const folded = remembered((name) => name.replace(SEPARATORS, '').toLowerCase());

/** Tried in order. They match the end of a word, so that `subaddresses` is read as `addresses` is. */
const PLURAL_ENDINGS: [ending: RegExp, singular: string][] = [
  [/people$/, 'person'],
  [/children$/, 'child'],
  [/criteria$/, 'criterion'],
  [/(ind|vert)ices$/, '$1ex'],
  [/(matr|append)ices$/, '$1ix'],
  [/(analy|diagno|the)s[ei]s$/, '$1sis'],
  [/quizzes$/, 'quiz'],
  // Singulars that end in "s".
  [/(ss|status|bonus|campus|corpus|radius|virus|alias|canvas|series|^bus|^lens|^news)(?:es)?$/, '$1'],
  // Singulars that end in "ie" or "che".
  [/(cookie|movie|selfie|calorie|^[lpt]ie|cache|niche|tranche)s$/, '$1'],
  [/ies$/, 'y'],
  [/(x|ch|sh)es$/, '$1'],
  [/(..)s$/, '$1'],
];

/** The singular of a word in lower case: `addresses` and `address` both give `address`. */
export const singular = remembered((word) => {
  const rule = PLURAL_ENDINGS.find(([ending]) => ending.test(word));
  return rule ? word.replace(...rule) : word;
});

/** `LineItems` and `line_item` both give `line` and `item`. */
export function singularWordsOf(name: string): string[] {
  return wordsOf(name).map(singular);
}

/** Folded, with each word in the singular: the same for `ShippingAddress` and `shipping_addresses`. */
export const foldedSingular = remembered((name) => singularWordsOf(name).join(''));

/** Segments that organise an SDK or a URL without naming a resource. */
const FILLER_SEGMENT = /^(v\d[\w.]*|[\d.-]+|api|rest|beta|default|types|resources|api_resources|with_?raw_?response)$/i;

const segmentKey = remembered((segment) => (FILLER_SEGMENT.test(segment) ? '' : foldedSingular(segment)));

/** The same for `['v1', 'billing_portal', 'sessions']` and `['billingPortal', 'Session']`. */
export function resourceKey(segments: readonly string[]): string {
  return segments.map(segmentKey).join('');
}

const VERBS = new Map(
  Object.entries({
    retrieve: 'get fetch read aretrieve',
    update: 'modify edit patch amodify',
    delete: 'del remove destroy adelete',
    create: 'acreate',
    list: 'alist all',
  }).flatMap(([verb, synonyms]) => synonyms.split(' ').map((synonym) => [synonym, verb])),
);

/** The same for the names that SDKs give to one method: `update`, `modify` and `modify_async`. */
export const methodKey = remembered((name) => {
  const [verb = '', ...rest] = singularWordsOf(name).filter((word) => word !== 'async');
  return (VERBS.get(verb) ?? verb) + rest.join('');
});

/** `Acme.Checkout.Session` gives `session`. */
export function nounOf(typeName: string): string {
  return snakeCase(typeName.replace(/<.*/, '').split('.').at(-1) ?? '');
}
