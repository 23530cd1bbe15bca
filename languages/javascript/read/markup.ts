// The expressions in a component's markup, as code that runs after its script.
import type * as js from 'oxc-parser';
import type { Span } from '../../places.ts';
import {
  assign,
  at,
  block,
  either,
  elementOf,
  literal,
  member,
  type Node,
  name,
  type Property,
  type Syntax,
} from '../../tree.ts';
import { markupOf } from './components.ts';
import { lowerExpression } from './expressions.ts';
import { parseSafely } from './parse.ts';
import { bindPattern } from './patterns.ts';
import { lowerStatements } from './statements.ts';

const VUE_PIECE =
  /\{\{(?<text>.*?)\}\}|<(?<tag>[A-Za-z][\w.-]*)(?<attributes>(?:"[^"]*"|'[^']*'|[^<>"'])*)>|<\/(?<closed>[\w.-]+)/dgs;
const VUE_DIRECTIVE = /(?<![^\s"'])(?<key>(?:v-|[:@#])[^\s=]*)\s*=\s*(["'])(?<value>.*?)\2/dgs;
const VUE_REF = /\b(?:const|let)\s+(?:\{([^{}]*)\}|([\w$]+))[^=\n]*=\s*(?:await\s+)?(?:\w*[rR]efs?|computed|use\w+)\b/g;
const VOID_TAG = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const SVELTE_TAG = /^\s*(?:([#:/@]\w+(?: if)?)|\.\.\.)?/;
const SVELTE_BINDING = /\s(?:as|then)\s+(\{.*\}|\[.*\]|[\w$]+)/ds;
/** Each piece is padded to its offset, so the work grows with the square of a file's size. */
const MOST_PADDING = 200_000_000;

export function lowerMarkup(file: string, text: string): Syntax {
  const reader = new MarkupReader(markupOf(text));
  if (file.endsWith('.vue')) readVue(reader, text);
  else readBraces(reader, file.endsWith('.svelte'));
  return reader.finish();
}

/** Collects code in nested scopes. Each piece is parsed at its own offset. */
class MarkupReader {
  readonly #scopes: { tag: string; body: Node[] }[] = [{ tag: '', body: [] }];
  #error: Syntax['error'];
  #padding = 0;

  constructor(readonly text: string) {}

  add(span: Span, body: Node): void {
    this.#scopes.at(-1)?.body.push(at(span, { kind: 'statement', body }));
  }

  open(tag: string): void {
    this.#scopes.push({ tag, body: [] });
  }

  /** Also closes what was left open inside it. */
  close(tag: string): void {
    const index = this.#scopes.findLastIndex((scope) => scope.tag === tag);
    while (index > 0 && this.#scopes.length > index) {
      const body = this.#scopes.pop()?.body ?? [];
      if (body[0]) this.#scopes.at(-1)?.body.push(block(body[0], body, true));
    }
  }

  /** An expression, or failing that the statements of an event's handler. */
  code(span: Span): Node {
    const [only] = this.#parse(span, '(', '\n)');
    if (only?.type === 'ExpressionStatement') return lowerExpression(only.expression);
    const statements = this.#parse(span, '', '');
    if (statements.length === 0 && /\w\.\w/.test(this.text.slice(span.start, span.end)))
      this.#error ??= { offset: span.start, message: 'An expression in the markup is not understood' };
    return block(span, lowerStatements(statements), true);
  }

  /** Declares the first of a list of parameters, such as `item, index` or `{ id }`. */
  bind(span: Span, value: Node): void {
    const [only] = this.#parse(span, '(', ')=>0');
    const arrow = only?.type === 'ExpressionStatement' ? only.expression : undefined;
    const [pattern] = arrow?.type === 'ArrowFunctionExpression' ? arrow.params : [];
    if (pattern && pattern.type !== 'TSParameterProperty') this.add(span, bindPattern(pattern, value, 'block'));
  }

  finish(): Syntax {
    const [outermost, inner] = this.#scopes;
    while (inner && this.#scopes.length > 1) this.close(this.#scopes.at(-1)?.tag ?? '');
    return { body: block({ start: 0, end: this.text.length }, outermost?.body ?? [], true), error: this.#error };
  }

  #parse({ start, end }: Span, before: string, after: string): js.Program['body'] {
    this.#padding += start;
    if (this.#padding > MOST_PADDING) {
      this.#error ??= { offset: start, message: 'The markup has too many expressions' };
      return [];
    }
    const code = `${before.padStart(start)}${this.text.slice(start, end)}${after}`;
    return parseSafely('markup', code, 'tsx').program.body;
  }
}

function spanOf(match: RegExpExecArray, group: string | number, offset = 0): Span {
  const [start = 0, end = 0] =
    (typeof group === 'string' ? match.indices?.groups?.[group] : match.indices?.[group]) ?? [];
  return { start: offset + start, end: offset + end };
}

/** A child component is called with its props, as in JSX. */
function render(span: Span, tag: string, properties: Property[]): Node {
  const props = at(span, { kind: 'object', properties });
  return /^[A-Z]|-/.test(tag) ? at(span, { kind: 'call', callee: name(span, tag), args: [props] }) : props;
}

function readVue(reader: MarkupReader, whole: string): void {
  const top = { start: 0, end: 0 };
  // The markup sees a ref's value under the ref's own name.
  for (const [, several, one] of whole.matchAll(VUE_REF)) {
    for (const ref of (several ?? one ?? '').match(/[\w$]+(?!\s*:|[\w$])/g) ?? []) {
      const unwrapped = either(top, [name(top, ref), member(top, name(top, ref), literal(top, 'value'), 'type')]);
      reader.add(top, assign(name(top, ref), unwrapped, 'block'));
    }
  }
  // What the options of a component hold is given to its markup by the framework.
  const options = member(top, name(top, 'exports'), literal(top, 'default'), 'type');
  reader.add(top, at(top, { kind: 'call', callee: name(top, 'Vue'), args: [options] }));

  for (const piece of reader.text.matchAll(VUE_PIECE)) {
    const { text, tag, attributes = '', closed } = piece.groups ?? {};
    if (text !== undefined) reader.add(spanOf(piece, 'text'), reader.code(spanOf(piece, 'text')));
    if (closed !== undefined) reader.close(closed);
    if (tag === undefined) continue;
    reader.open(tag);
    const directives = Array.from(attributes.matchAll(VUE_DIRECTIVE), (directive) => ({
      key: directive.groups?.key ?? '',
      span: spanOf(directive, 'value', spanOf(piece, 'attributes').start),
    }));
    const properties: Property[] = [];
    for (const { key, span } of directives.toSorted((a, b) => Number(b.key === 'v-for') - Number(a.key === 'v-for'))) {
      if (key === 'v-for') readLoop(reader, span);
      else if (/^(?:#|v-slot)/.test(key)) reader.bind(span, either(span));
      else {
        const prop = key === 'v-bind' ? undefined : literal(span, key.replace(/^(?:v-\w+)?:/, ''));
        properties.push({ ...span, key: prop, value: reader.code(span) });
      }
    }
    if (properties.length > 0) reader.add(spanOf(piece, 0), render(spanOf(piece, 'tag'), tag, properties));
    if (attributes.endsWith('/') || VOID_TAG.test(tag)) reader.close(tag);
  }
}

/** `(item, index) in items`. */
function readLoop(reader: MarkupReader, { start, end }: Span): void {
  const parts = /^\s*\(?(.*?)\)?\s+(?:in|of)\s+(.*)$/ds.exec(reader.text.slice(start, end));
  if (parts) reader.bind(spanOf(parts, 1, start), elementOf(reader.code(spanOf(parts, 2, start))));
}

/** Svelte and Astro put code between braces, in text and in attributes alike. */
function readBraces(reader: MarkupReader, isSvelte: boolean): void {
  const { text } = reader;
  let depth = 0;
  let start = 0;
  /** The tag that is being opened. */
  let tag: RegExpExecArray | undefined;
  for (const token of text.matchAll(/[{}>]|<([A-Za-z][\w.]*)/dg)) {
    if (token[0] === '{') start = depth++ === 0 ? token.index + 1 : start;
    else if (depth === 0) tag = token[1] === undefined ? undefined : token;
    else if (token[0] === '}' && --depth === 0) {
      const [mark = '', keyword] = SVELTE_TAG.exec(text.slice(start, token.index)) ?? [];
      const span = { start: keyword && !isSvelte ? start : start + mark.length, end: token.index };
      if (keyword && isSvelte) readBlock(reader, keyword, span);
      else if (!tag) reader.add(span, reader.code(span));
      else {
        const written = /([\w-]+)=["']?\{$/.exec(text.slice(Math.max(tag.index, start - 100), start))?.[1];
        const key = mark.endsWith('...') ? undefined : literal(span, written ?? text.slice(span.start, span.end));
        reader.add(span, render(spanOf(tag, 1), tag[1] ?? '', [{ ...span, key, value: reader.code(span) }]));
      }
    }
  }
}

/** `{#each items as item}`, `{#await promise then value}`, `{:else if test}`, `{@const a = b}` and their kin. */
function readBlock(reader: MarkupReader, keyword: string, span: Span): void {
  const awaited = name(span, '%awaited');
  if (keyword.startsWith('#')) reader.open(keyword.slice(1));
  if (keyword.startsWith('/')) reader.close(keyword.slice(1));
  else if (keyword === ':then') reader.bind(span, awaited);
  else if (keyword === ':catch') reader.bind(span, either(span));
  else if (keyword === '@const') {
    const equals = reader.text.indexOf('=', span.start);
    reader.bind({ ...span, end: equals }, reader.code({ ...span, start: equals + 1 }));
  } else if (keyword === '#each' || keyword === '#await') {
    const binding = SVELTE_BINDING.exec(reader.text.slice(span.start, span.end));
    const value = reader.code({ ...span, end: binding ? span.start + binding.index : span.end });
    reader.add(span, assign(awaited, value, 'block'));
    if (binding) reader.bind(spanOf(binding, 1, span.start), keyword === '#each' ? elementOf(awaited) : awaited);
  } else if (keyword !== '#snippet') reader.add(span, reader.code(span));
}
