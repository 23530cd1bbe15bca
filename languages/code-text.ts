// Looking through code without parsing it: an inventory must cost much less than a scan.

/** How a language writes comments and strings. */
export interface Lexicon {
  /** What starts a comment that runs to the end of its line. */
  lineComments: readonly string[];
  /** Whether it has C's block comments. */
  hasBlockComments: boolean;
  /** A comment of another form, such as Ruby's `=begin`. The pattern has no groups. */
  otherComment?: RegExp;
  /** What begins like a line comment and is none, such as PHP's `#[`. */
  notComments?: readonly string[];
  /** Each way to write a string, tried in order. The pattern's last group is the text between the quotes. */
  strings: readonly RegExp[];
}

/** Strings that end on their line and have backslash escapes, as most languages have. */
export const DOUBLE_QUOTED = /"((?:[^"\\\n]|\\[\s\S])*)"/;
export const SINGLE_QUOTED = /'((?:[^'\\\n]|\\[\s\S])*)'/;
/** Java's text blocks, and the raw strings of Kotlin and C#. */
export const TEXT_BLOCK = /"""([\s\S]*?)"""/;
/** One character. Read as a string, so that `'"'` opens none. */
export const CHARACTER = /'([^'\\\n]|\\.)'/;

/** A file in no language is one of settings. */
const SETTINGS: Lexicon = { lineComments: ['#'], hasBlockComments: false, strings: [DOUBLE_QUOTED, SINGLE_QUOTED] };

export interface Code {
  path: string;
  language?: Lexicon;
  text: string;
}

/** Beyond this, a line is generated, and looking back along it for each match would take quadratic time. */
const LOOK_BACK = 400;
const NEWLINE = 10;

export function lineBefore(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - LOOK_BACK), index);
  return before.slice(before.lastIndexOf('\n') + 1);
}

/** Patterns for what starts a line comment. */
function lineCommentMarks({ lineComments, notComments = [] }: Lexicon): string[] {
  const exceptions = notComments.map((start) => `(?!${escapePattern(start)})`).join('');
  return lineComments.map((mark) => exceptions + escapePattern(mark));
}

/** A pattern, with no groups, for a whole comment. */
function commentOf(lexicon: Lexicon): string {
  const comments = lineCommentMarks(lexicon).map((mark) => `${mark}.*`);
  if (lexicon.hasBlockComments) comments.push(String.raw`/\*[\s\S]*?(?:\*/|$)`);
  if (lexicon.otherComment) comments.push(lexicon.otherComment.source);
  return comments.join('|');
}

const commentStarts = new Map<Lexicon, RegExp>();

/** Matches the start of a line if what follows it is in a comment. */
function commentStartOf(lexicon: Lexicon): RegExp {
  let pattern = commentStarts.get(lexicon);
  if (!pattern) {
    const { hasBlockComments } = lexicon;
    const marks = [...lineCommentMarks(lexicon), ...(hasBlockComments ? [escapePattern('/*')] : [])].join('|');
    pattern = new RegExp(hasBlockComments ? `^\\s*\\*|(?:^|[\\s;{])(?:${marks})` : `(?:^|\\s)(?:${marks})`);
    commentStarts.set(lexicon, pattern);
  }
  return pattern;
}

/** The text of each string literal as it is written, with its offset. Comments are passed over. */
export function* stringLiteralsIn({ text, language = SETTINGS }: Code): Iterable<{ text: string; index: number }> {
  const tokens = new RegExp([commentOf(language), ...language.strings.map(({ source }) => source)].join('|'), 'gd');
  for (const { indices } of text.matchAll(tokens)) {
    const content = indices?.slice(1).findLast(Boolean);
    if (content) yield { text: text.slice(...content), index: content[0] };
  }
}

/** The text with its comments blanked, so that offsets stay the same. */
export function blankComments({ text, language = SETTINGS }: Omit<Code, 'path'>): string {
  const tokens = new RegExp(
    [`(${commentOf(language)})`, ...language.strings.map(({ source }) => source)].join('|'),
    'g',
  );
  return text.replace(tokens, (token, comment) => (comment === undefined ? token : token.replace(/[^\r\n]/g, ' ')));
}

/** The matches of a global pattern that are not in a comment. */
export function* matchesIn({ text, language = SETTINGS }: Code, pattern: RegExp): Iterable<RegExpExecArray> {
  const comment = commentStartOf(language);
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (!comment.test(lineBefore(text, match.index))) yield match;
  }
}

/** Matches come in order, so counting goes on from the last place that was asked for. */
const counted = new WeakMap<Code, { index: number; line: number }>();

export function placeOf(code: Code, index: number): { file: string; line: number } {
  const last = counted.get(code);
  let { index: at, line } = last && last.index <= index ? last : { index: 0, line: 1 };
  for (; at < index; at += 1) if (code.text.charCodeAt(at) === NEWLINE) line += 1;
  counted.set(code, { index, line });
  return { file: code.path, line };
}

export function escapePattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** Whether a name such as `@ai-sdk/acme` or `ACME_API_KEY` has these words in it. */
export function hasWords(name: string, words: string): boolean {
  const spaced = (text: string) =>
    ` ${text
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, ' ')
      .trim()} `;
  return spaced(name).includes(spaced(words));
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

export function offsetOf(text: string, line: number, column: number): number {
  let start = 0;
  for (let passed = 1; passed < line; passed += 1) start = text.indexOf('\n', start) + 1;
  return start + column - 1;
}

/** What the first group of a global pattern captures, outside comments, each with the offset of its match. */
export function namesMatching(code: Code, pattern: RegExp): { name: string; index: number }[] {
  return Array.from(matchesIn(code, pattern), ({ 1: name = '', index }) => ({ name, index }));
}
