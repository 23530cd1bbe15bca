// One spelling for a name, whichever SDK or document wrote it: `billing_portal.Session` is `billingPortal.sessions`.

/** Lower case, with no separators: the same for `current_period_end` and `currentPeriodEnd`. */
export function folded(name: string): string {
  return name.replace(/[^a-z0-9]/gi, '').toLowerCase();
}

function singular(word: string): string {
  return word
    .replace(/ies$/, 'y')
    .replace(/(ss|x|ch|sh)es$/, '$1')
    .replace(/([^s])s$/, '$1');
}

export function wordsOf(name: string): string[] {
  const words = name.replace(/([a-z0-9])([A-Z])/g, '$1 $2').split(/[^a-z0-9]+/i);
  return words.filter(Boolean).map((word) => singular(word.toLowerCase()));
}

/** Segments that organise an SDK or a URL without naming a resource. */
const FILLER = /^(v\d[\w.]*|[\d.-]+|api|rest|default|types|resources|api_resources|with_?raw_?response)$/i;

export function resourceKey(segments: readonly string[]): string {
  return segments
    .filter((segment) => !FILLER.test(segment))
    .flatMap(wordsOf)
    .join('');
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

export function methodKey(name: string): string {
  const [verb = '', ...rest] = wordsOf(name).filter((word) => word !== 'async');
  return (VERBS.get(verb) ?? verb) + rest.join('');
}
