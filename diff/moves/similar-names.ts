// What the names alone say about whether two fields are the same.
import { folded, singularWordsOf, wordsOf } from '../../text/names.ts';

const COMMON_NAME =
  /^(id|type|object|kind|name|title|description|url|status|state|value|data|metadata|created|updated)(at)?$/;

/** With one of these a name means something else: `max_amount` is not `amount`. */
const QUALIFIERS = new Set(
  `no not non is has min max minimum maximum first last previous prev next old original default parent
  net gross include exclude enable disable`.split(/\s+/),
);

/** Nearly every object has such a field, so meeting the name again shows nothing by itself. */
export function isCommonName(name: string): boolean {
  return COMMON_NAME.test(folded(name));
}

/** As `amount` and `total_amount`, or `tag` and `tags`. The last word, which says what the thing is, must agree. */
export function differByOneWord(a: string, b: string): boolean {
  const [shorter = '', longer = ''] = [a, b].sort((one, other) => wordsOf(one).length - wordsOf(other).length);
  const [fewer, more] = [singularWordsOf(shorter), singularWordsOf(longer)];
  if (more.length === fewer.length) return fewer.length > 0 && String(fewer) === String(more);
  const extra = more.findIndex((word, index) => word !== fewer[index]);
  const isInserted = extra < fewer.length && String(more.toSpliced(extra, 1)) === String(fewer);
  return isInserted && !QUALIFIERS.has(more[extra] ?? '') && !isCommonName(shorter);
}

const ADVICE =
  /(?:\buse|favou?r of|replaced (?:by|with)|renamed to)\s+(?:the\s+)?(?:\{@link\s+)?[`'"[]*([\w$-]+)(?![\w$-]|\.\w)/i;

/** The name in a notice such as "Use `latest_charge` instead". */
export function nameAdvisedIn(notice: string): string | undefined {
  return ADVICE.exec(notice.replace(/\b(?:not|n't|never) use\b/gi, ''))?.[1];
}
