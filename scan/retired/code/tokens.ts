// Splits a file of any language, or of settings, into strings, names and marks, and pairs its brackets.
import { type Lexicon, stringLiteralsIn } from '../../../languages/code-text.ts';
import type { Span } from '../../../languages/places.ts';

/** The span of a string is that of the text between its quotes. */
export interface CodeToken extends Span {
  /** A `word` is a value or a key that a file of settings writes with no quotes. */
  kind: 'string' | 'word' | 'name' | 'number' | 'mark';
  text: string;
  previous?: CodeToken;
  next?: CodeToken;
  /** The opening bracket around it. */
  parent?: CodeToken;
  /** For a bracket: the other one of its pair. */
  partner?: CodeToken;
  startsLine: boolean;
}

const MARKS = String.raw`[=!]==?|[=!]~|=>|->|::|:=|:-|\?[.?:]|\|\||&&|[<>]=|[^\s"'\`]`;
const IN_CODE = new RegExp(String.raw`([\r\n])|(\d[\w.]*)|([\p{L}_$@][\p{L}\d_$]*)|${MARKS.replace('\\`', '`')}`, 'gu');
/** A colon is part of a word, as in a URL, unless a space or a shell's default follows it. */
const WORD = String.raw`(?:[^\s"',;:=<>|&!$()[\]{}]|:(?![\s=-]|$))+`;
const IN_SETTINGS = new RegExp(String.raw`([\r\n])|([\d_.]+(?:e-?\d+)?(?![^\s,\]}]))|(?!-\s)(${WORD})|${MARKS}`, 'g');
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };
/** A bracket in text that was not recognised as such is never closed. This many are passed over. */
const MOST_UNCLOSED = 3;

/** `code` has no comments. With `hasBareWords`, text needs no quotes. */
export function tokensOf(code: string, lexicon: Lexicon, hasBareWords: boolean): CodeToken[] {
  const tokens: CodeToken[] = [];
  const open: CodeToken[] = [];
  let startsLine = true;

  const add = (kind: CodeToken['kind'], text: string, start: number) => {
    const previous = tokens.at(-1);
    const end = start + text.length;
    const token: CodeToken = { kind, text, start, end, previous, next: undefined, parent: open.at(-1), startsLine };
    if (previous) previous.next = token;
    tokens.push(token);
    startsLine = false;
    if (kind !== 'mark') return;
    if (text === '(' || text === '[' || text === '{') open.push(token);
    const depth =
      text in OPENERS ? open.slice(-MOST_UNCLOSED).findLastIndex((each) => each.text === OPENERS[text]) : -1;
    if (depth < 0) return;
    const [opener] = open.splice(Math.max(0, open.length - MOST_UNCLOSED) + depth);
    Object.assign(token, { partner: opener, parent: opener?.parent });
    if (opener) opener.partner = token;
  };

  const addBetween = (start: number, end: number) => {
    // What opens a string, as in `f"` and `r#"`, is not a name.
    const between = code.slice(start, end).replace(/(?:\b[rbfu]{1,2}#*|[@$]{1,2}|%[qw])["'[({]{1,3}$/i, '');
    for (const match of between.matchAll(hasBareWords ? IN_SETTINGS : IN_CODE)) {
      const [text, lineEnd, number, name] = match;
      if (lineEnd) startsLine = true;
      else add(number ? 'number' : name ? (hasBareWords ? 'word' : 'name') : 'mark', text, start + match.index);
    }
  };

  let position = 0;
  const language = { lineComments: [], hasBlockComments: false, otherComment: /(?!)/, strings: lexicon.strings };
  for (const { text, index } of stringLiteralsIn({ path: '', text: code, language })) {
    addBetween(position, index);
    add('string', text, index);
    position = index + text.length + 1;
  }
  addBetween(position, code.length);
  return tokens;
}

/** The token that holds an offset. There is none in a comment. */
export function tokenAt(tokens: readonly CodeToken[], offset: number): CodeToken | undefined {
  let [low, high] = [0, tokens.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((tokens[middle]?.start ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  const token = tokens[low];
  return token && token.start <= offset && offset < token.end ? token : undefined;
}

/** The text of a mark or a name. A string that holds the same text is neither. */
export function codeOf(token: CodeToken | undefined): string {
  return token === undefined || token.kind === 'string' ? '' : token.text;
}

export const isTextToken = (token: CodeToken | undefined) => token?.kind === 'string' || token?.kind === 'word';

/** The tokens directly inside a pair of brackets, split at its commas. An inner pair is given by its opening bracket. */
export function itemsIn(opener: CodeToken, most = 200): CodeToken[][] {
  const items: CodeToken[][] = [[]];
  for (let token = opener.next; token && token !== opener.partner && items.length <= most; ) {
    if (codeOf(token) === ',') items.push([]);
    else items.at(-1)?.push(token);
    token = (token.partner ?? token).next;
  }
  return items.filter((item) => item.length > 0);
}

const MEMBER_MARKS = new Set(['.', '?.', '::', '->', '\\']);

/** The names of `a.b(x).c`, where `last` is `c`, and the token that it starts with. */
export function chainEndingAt(last: CodeToken): { names: string[]; first: CodeToken } {
  const names = [last.text];
  let first = last;
  while (MEMBER_MARKS.has(codeOf(first.previous))) {
    let owner = first.previous?.previous;
    while (/^[!?&]$/.test(codeOf(owner))) owner = owner?.previous;
    if (codeOf(owner) === ')') owner = owner?.partner?.previous;
    if (owner?.kind !== 'name') break;
    names.unshift(owner.text);
    first = owner;
  }
  return { names, first };
}
