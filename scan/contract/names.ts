// One spelling for a name, whichever SDK or document wrote it: `billing_portal.Session` is `billingPortal.sessions`.

/** Specs of one provider repeat thousands of names. The limit keeps a long-running process from hoarding them. */
const MOST_REMEMBERED = 50_000;

function remembered(spell: (name: string) => string): (name: string) => string {
  const known = new Map<string, string>();
  return (name) => {
    let spelling = known.get(name);
    if (spelling === undefined) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      spelling = spell(name);
      known.set(name, spelling);
    }
    return spelling;
  };
}

/** Lower case, with no separators: the same for `current_period_end` and `currentPeriodEnd`. */
export const folded = remembered((name) => name.replace(/[^a-z0-9]/gi, '').toLowerCase());

function singular(word: string): string {
  return word
    .replace(/ies$/, 'y')
    .replace(/(ss|x|ch|sh)es$/, '$1')
    .replace(/([^s])s$/, '$1');
}

function wordsOf(name: string): string[] {
  const words = name.replace(/([a-z0-9])([A-Z])/g, '$1 $2').split(/[^a-z0-9]+/i);
  return words.filter(Boolean).map((word) => singular(word.toLowerCase()));
}

/** Segments that organise an SDK or a URL without naming a resource. */
const FILLER = /^(v\d[\w.]*|[\d.-]+|api|rest|beta|default|types|resources|api_resources|with_?raw_?response)$/i;

const segmentKey = remembered((segment) => (FILLER.test(segment) ? '' : wordsOf(segment).join('')));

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

export const methodKey = remembered((name) => {
  const [verb = '', ...rest] = wordsOf(name).filter((word) => word !== 'async');
  return (VERBS.get(verb) ?? verb) + rest.join('');
});
