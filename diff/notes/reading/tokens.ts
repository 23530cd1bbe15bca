// Splits an entry into words, punctuation and the names of things in an API.
import { allMatches } from '../../../text/matches.ts';
import { isModelId } from '../model/names.ts';

export interface WordToken {
  /** Lower-case prose or punctuation. Empty for a name. */
  word: string;
  /** As written, without backticks. */
  text: string;
}

const METHOD = '(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)';
const ONLY_METHOD = new RegExp(`^${METHOD}$`);
const TOKEN = new RegExp(
  [
    `(${METHOD}) \`?(/[\\w/{}<>:.$@-]*[\\w/}>])\`?`,
    '`([^`]+)`',
    String.raw`https?://\S+|#\d+`,
    String.raw`([\w$/@][\w$/{}'’-]*(?:[.#:]{1,2}[\w$\{][\w$/{}'’-]*|\[\])*(?:\(\))?)`,
    String.raw`->|=>|[→.,;:()[\]!?|—–-]`,
  ].join('|'),
  'g',
);
/** snake_case, camelCase, a call, a path, or Owner.member. */
const IDENTIFIER =
  /[a-z\d]_[a-z]|[A-Z]_[A-Z]|^[a-z]{2,}[A-Z][a-z]|\(\)$|^\/[a-z]\w*\/|^[A-Za-z]\w+[.#](?!(?:js|ts|md|py|com|io|org|net|json|ya?ml|txt|x)$)[A-Za-z]\w/;

/** Past either end of the entry, a sentence has ended. */
export const wordAt = (tokens: WordToken[], at: number) => tokens[at]?.word ?? '.';

export function tokenize(text: string): WordToken[] {
  const tokens: WordToken[] = [];
  for (const [whole, method, path, code, bare] of allMatches(text, TOKEN)) {
    const named = bare && (IDENTIFIER.test(bare) || (/^[a-z].*\d/.test(bare) && !/^v\d/.test(bare) && isModelId(bare)));
    const name = method ? `${method} ${path}` : (code?.trim() ?? (named ? bare : undefined));
    const previous = tokens.at(-1);
    // `GET` `/path`
    if (name?.startsWith('/') && previous && ONLY_METHOD.test(previous.text)) {
      tokens[tokens.length - 1] = { word: '', text: `${previous.text} ${name}` };
    } else tokens.push(name ? { word: '', text: name } : { word: whole.toLowerCase().replace('’', "'"), text: whole });
  }
  return tokens;
}
