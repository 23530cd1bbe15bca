// What holds an expression: the keys, variables, lists and calls around it, from the inside out. Languages differ
// little in how they write these, so one reader serves all of them and files of settings too.
import type { SearchedFile } from './searched-files.ts';
import { type CodeToken, chainEndingAt, codeOf, isTextToken } from './tokens.ts';

export type Holder =
  /** A key, a keyword argument, a variable, a field or a command's flag. */
  | { kind: 'name'; name: string }
  /** Also a literal of a named type, as in `Options{…}`. `name` is the whole callee, with dots. */
  | { kind: 'call'; name: string; opener: CodeToken; position: number }
  | { kind: 'list' | 'record' | 'index'; name: ''; opener?: CodeToken };

const BINDERS = new Set(['=', ':=', ':', '=>', ':-']);
const CONTINUES = /^(?:[=?:+|&.,(\\]|:=|=>|->|\?[.?:]|\|\||&&|or|and|if|else)$/;
const CONTINUATION = /^(?:[?:+|.{]|->|\?[.?:]|\|\||&&)$/;
const KEYWORD = /^(?:return|in|of|if|elif|else|or|and|not|case|when|yield|await|default|while|for|switch|match|is)$/;
const STARTS_BLOCK =
  /^(?:class|func|fun|fn|function|def|impl|mod|else|try|finally|do|if|for|while|switch|match|when|object|interface|namespace|struct)$/;
/** No statement is longer, and a generated line would make reading it take quadratic time. */
const MOST_STEPS = 120;
const MOST_HOLDERS = 12;

const isOpener = (token: CodeToken) => token.kind === 'mark' && '([{'.includes(token.text);

/** The tokens before `first` in its item or statement, in order. A pair of brackets is given by its opening one. */
export function leadOf(first: CodeToken): CodeToken[] {
  const lead: CodeToken[] = [];
  const endsWithLine = first.parent === undefined || first.parent.text === '{';
  for (let token = first; lead.length < MOST_STEPS; ) {
    const { previous } = token;
    if (!previous || isOpener(previous) || /^[,;]$/.test(codeOf(previous))) break;
    const isContinued = CONTINUES.test(codeOf(previous)) || CONTINUATION.test(codeOf(token));
    if (token.startsLine && endsWithLine && !isContinued) break;
    token = previous.partner ?? previous;
    lead.unshift(token);
  }
  return lead;
}

/** The name that a lead gives to what follows it. */
function boundName(lead: CodeToken[]): string | undefined {
  const marks = lead.map(codeOf);
  // The colon of `a ? b : c` binds nothing, nor does that of a label or a condition.
  const end = marks.findIndex(
    (mark, at) => mark === '?' && !BINDERS.has(marks[at + 1] ?? '') && !marks.includes('=', at),
  );
  const own = end < 0 ? marks : marks.slice(0, end);
  const assignment = own.findLastIndex((mark) => mark === '=' || mark === ':=');
  const binder = assignment >= 0 ? assignment : own.findLastIndex((mark) => BINDERS.has(mark));
  if (binder < 0 || own.includes('return', binder)) return undefined;
  // In `model: str = …` the name comes before the type.
  const typed = assignment >= 0 && !/^(?:case|if|elif|else|def|class)$/.test(own[0] ?? '') ? own.indexOf(':') : -1;
  const left = lead.slice(0, typed > 0 && typed < binder ? typed : binder);
  const subscript = left.at(-1)?.text === '[' ? left.at(-1)?.next : undefined;
  return (subscript && codeOf(subscript) !== ']' ? subscript : left.findLast(({ kind }) => kind !== 'mark'))?.text;
}

function positionIn(opener: CodeToken, inner: CodeToken): number {
  let position = 0;
  for (let token = opener.next; token && token.start < inner.start && position < 9; ) {
    if (codeOf(token) === ',') position += 1;
    token = (token.partner ?? token).next;
  }
  return position;
}

/** The name before an opening bracket, past any type arguments. */
function calleeBefore(opener: CodeToken): CodeToken | undefined {
  let token = opener.previous;
  if (codeOf(token) === '!') token = token?.previous;
  for (let depth = 0, steps = 0; token && (depth > 0 || codeOf(token) === '>') && steps < 30; steps += 1) {
    depth += Number(codeOf(token) === '>') - Number(codeOf(token) === '<');
    token = token.previous;
  }
  const isName = token?.kind === 'name' && (!KEYWORD.test(token.text) || codeOf(token.previous) === '.');
  return isName ? token : undefined;
}

/** What a pair of brackets is, and the token that its expression starts with. Undefined for a block of statements. */
function bracketAround(inner: CodeToken, opener: CodeToken): [Holder | undefined, CodeToken] | undefined {
  const before = codeOf(opener.previous);
  const callee = opener.startsLine && opener.text !== '{' ? undefined : calleeBefore(opener);
  if (opener.text === '{') {
    const isBlock = before === ')' || leadOf(opener).some((token) => STARTS_BLOCK.test(codeOf(token)));
    if (isBlock && !BINDERS.has(before) && before !== 'return') return undefined;
  }
  if (opener.text === '[') {
    const isAlone = inner.next === opener.partner && inner.previous === opener;
    const isIndex = isAlone && (before === ')' || before === ']' || (callee !== undefined && before !== '!'));
    return [{ kind: isIndex ? 'index' : 'list', name: '', opener }, opener];
  }
  if (callee) {
    const { names, first } = chainEndingAt(callee);
    return [{ kind: 'call', name: names.join('.'), opener, position: positionIn(opener, inner) }, first];
  }
  const isTuple = codeOf(inner.previous) === ',' || codeOf(inner.next) === ',';
  if (opener.text === '(') return [isTuple ? { kind: 'list', name: '', opener } : undefined, opener];
  return [{ kind: 'record', name: '', opener }, opener];
}

/** The lines above an offset that it is indented under, nearest first, and last its `[section]` if it has one. */
export function headingsAbove({ code, hasBareWords }: SearchedFile, offset: number): string[] {
  const lines = code.slice(Math.max(0, offset - 20_000), offset).split('\n');
  // The dash of a YAML item counts as indentation, as its key may be in the same column.
  const depthOf = (line: string) => {
    const indent = line.length - line.trimStart().length;
    return indent + Number(line.startsWith('- ', indent));
  };
  let depth = depthOf(lines.pop() ?? '');
  const headings: string[] = [];
  for (const line of lines.reverse()) {
    if (depth === 0 && !hasBareWords) break;
    if (hasBareWords && /^\[.*\]\s*$/.test(line)) return [...headings, line];
    if (depthOf(line) >= depth || !/\w/.test(line)) continue;
    depth = depthOf(line);
    headings.push(line.slice(0, 200));
  }
  return headings;
}

/** In settings, what is nested by indentation. */
function holdersByIndentation(file: SearchedFile, token: CodeToken): Holder[] {
  const line = file.code.slice(file.code.lastIndexOf('\n', token.start) + 1, token.start);
  return [line, ...headingsAbove(file, token.start)].flatMap((heading, index): Holder[] => {
    const name = index > 0 ? /^[\s"'[-]*([^"':\]]+)["']?(?::\s*[|>]?-?|\]+)\s*$/.exec(heading)?.[1] : undefined;
    const named: Holder[] = name ? [{ kind: 'name', name }] : [];
    return /^\s*- /.test(heading) ? [...named, { kind: 'list', name: '' }] : named;
  });
}

/** The name before a value that only a space separates from it: `--model X`, or `ENV MODEL X`. */
function flagBefore(first: CodeToken): string | undefined {
  const flag = codeOf(first.previous) === ',' ? first.previous?.previous : first.previous;
  if (!flag || !isTextToken(flag)) return undefined;
  return /^--?[a-z][\w-]*$/.test(flag.text) || /^(?:ENV|ARG)$/.test(codeOf(flag.previous)) ? flag.text : undefined;
}

/** Innermost first, up to the statement. `first` is the token that the expression starts with. */
export function holdersAround(file: SearchedFile, first: CodeToken): Holder[] {
  const flag = flagBefore(first);
  const holders: Holder[] = flag ? [{ kind: 'name', name: flag }] : [];
  let token = first;
  while (holders.length < MOST_HOLDERS) {
    const name = boundName(leadOf(token));
    if (name !== undefined) holders.push({ kind: 'name', name });
    const around = token.parent && bracketAround(token, token.parent);
    if (!around) break;
    if (around[0]) holders.push(around[0]);
    token = around[1];
  }
  return file.hasBareWords && !token.parent ? [...holders, ...holdersByIndentation(file, token)] : holders;
}

/** The text of the record that a token is a member of: between its brackets, or in settings the lines beside it. */
export function recordAround({ code, hasBareWords }: SearchedFile, token: CodeToken, longest = 1500): string {
  const { parent } = token;
  if (parent?.partner)
    return parent.partner.start - parent.start < longest ? code.slice(parent.end, parent.partner.start) : '';
  if (!hasBareWords) return '';
  const lines = code.slice(Math.max(0, token.start - 600), token.start).split('\n');
  const own = lines.pop() ?? '';
  const depth = /^[\s-]*/.exec(own)?.[0].length ?? 0;
  const isBeside = (line: string) => line.search(/\S/) >= depth && !line.startsWith('[');
  const start = /^\s*- /.test(own)
    ? lines.length
    : Math.max(
        0,
        lines.findLastIndex((line) => !isBeside(line)),
      );
  const [rest = '', ...after] = code.slice(token.start, token.start + 600).split('\n');
  const end = after.findIndex((line) => !isBeside(line));
  return [...lines.slice(start), own + rest, ...after.slice(0, end < 0 ? undefined : end)].join('\n');
}
