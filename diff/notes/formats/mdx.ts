// Reduces MDX to Markdown with the same line numbers, and finds the components that wrap releases.

import { findDates } from '../model/dates.ts';
import { readHeading } from '../model/heading.ts';
import type { NotesBlock } from '../model/notes.ts';
import { withoutDirectives } from './directives.ts';

const FRONT_MATTER = /^---[ \t]*\n(?=[\w-]+:)([\s\S]{0,5000}?)\n---[ \t]*(?=\n|$)/;
const OPENING = /^<([A-Z][\w.]*)(?=[\s>/]|$)/;
const CLOSING = /<\/([A-Z][\w.]*)>$/;
const ATTRIBUTE = /\b(label|date|version|description|title|tags?)=(?:"([^"]*)"|'([^']*)'|\{([^{}]*)\})/g;
const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)])\s/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const LONGEST_TAG = 4000;

export function unwrapComponents(source: string): { markdown: string; components: NotesBlock[] } {
  const components: NotesBlock[] = [];
  const text = withoutDirectives(source).replace(FRONT_MATTER, (whole, fields: string) => {
    components.push(...datedPost(fields, source));
    return blank(whole);
  });
  if (!/^[ \t]*(?:<[A-Z]|<!--|\{\/\*)/m.test(text)) return { markdown: text, components };

  const lines = text.split('\n');
  const closed = new Set(Array.from(text.matchAll(/<\/([A-Z][\w.]*)>/g), ([, name]) => name));
  const open: { name: string; release: boolean }[] = [];
  let dedent = dedenter();
  let inRelease = false;
  let fence: string | undefined;
  let commentEnd: string | undefined;

  for (let index = 0; index < lines.length; index += 1) {
    const line = lines[index] ?? '';
    const content = line.trim();
    if (fence) {
      if (content.startsWith(fence)) fence = undefined;
      lines[index] = open.length > 0 ? dedent(line, true) : line;
      continue;
    }
    commentEnd ??= content.startsWith('<!--') ? '-->' : content.startsWith('{/*') ? '*/}' : undefined;
    if (commentEnd) {
      lines[index] = line.split(commentEnd)[1] ?? '';
      if (line.includes(commentEnd)) commentEnd = undefined;
      continue;
    }
    fence = FENCE.exec(content)?.[0];

    const name = OPENING.exec(content)?.[1];
    const tag = name ? tagAt(lines, index) : undefined;
    if (name && tag && (closed.has(name) || tag.endsWith('/>'))) {
      const release = inRelease ? undefined : componentBlock(name, tag, index + 1);
      if (release) {
        components.push(release);
        [inRelease, dedent] = [true, dedenter()];
      }
      if (!tag.endsWith('/>')) open.push({ name, release: release !== undefined });
      const spanned = tag.split('\n');
      lines.fill('', index, index + spanned.length - 1);
      index += spanned.length - 1;
      const after = lines[index]?.slice(spanned.at(-1)?.length) ?? '';
      // As an item, text beside a release's tag cannot run on from the release on the line above.
      lines[index] = release && /^[\p{L}`]/u.test(after) ? `- ${after}` : after;
    }
    const rest = (lines[index] ?? '').trimEnd();
    const closing = rest.endsWith('>') ? CLOSING.exec(rest.slice(-100)) : null;
    const closes = closing !== null && closing[1] === open.at(-1)?.name;
    if (open.length > 0) lines[index] = dedent(closes ? rest.slice(0, -closing[0].length) : rest, false);
    // The half keeps the end after any text on its line.
    if (closes && open.pop()?.release) {
      components.push({ kind: 'end', text: '', line: index + 1.5, depth: 0 });
      inRelease = false;
    }
  }
  return { markdown: lines.join('\n'), components };
}

const blank = (text: string) => text.replace(/[^\n]/g, '');

/** The text from the start of a line to the end of the tag that opens on it. */
function tagAt(lines: string[], first: number): string | undefined {
  let tag = '';
  let quote = '';
  let braces = 0;
  let escaped = false;
  for (let index = first; index < lines.length && tag.length < LONGEST_TAG; index += 1) {
    const line = lines[index] ?? '';
    if (index > first && OPENING.test(line.trimStart())) break;
    for (const character of `${line.slice(0, LONGEST_TAG)}\n`) {
      tag += character;
      if (quote) quote = character === quote && !escaped ? '' : quote;
      else if ('"\'`'.includes(character)) quote = character;
      else if (character === '{') braces += 1;
      else if (character === '}') braces -= 1;
      else if (character === '>' && braces === 0) return tag;
      escaped = braces > 0 && character === '\\' && !escaped;
    }
  }
  return undefined;
}

function componentBlock(name: string, tag: string, line: number): NotesBlock | undefined {
  const values = new Map<string, string>();
  for (const [, key = '', double, single, braced] of tag.matchAll(ATTRIBUTE)) {
    if (!values.has(key)) values.set(key, double ?? single ?? braced ?? '');
  }
  const naming = ['label', 'date', 'version', 'title', 'description'].flatMap((key) => {
    const value = values.get(key)?.replace(/^["'`]|["'`]$/g, '');
    return value && readHeading(value) ? [value] : [];
  });
  const label = values.get('label');
  if (tag.endsWith('/>') || (name !== 'Update' && !naming.some((value) => readHeading(value)?.bare))) return undefined;
  const tags = (values.get('tags') ?? values.get('tag') ?? '').match(/[^[\]"',\s][^[\]"',]*/g) ?? [];
  return { kind: 'component', text: naming.join(' ') || (label ?? ''), line, depth: 0, tags };
}

/** A file that holds one post gives its date in the front matter. A changelog's own page may too, beside its title. */
function datedPost(fields: string, source: string): NotesBlock[] {
  const field = (name: string) =>
    new RegExp(`^${name}:(.*)`, 'm')
      .exec(fields)?.[1]
      ?.replace(/["'[\]]/g, '')
      .trim();
  // The day on which a page was made dates nothing that was added to it since.
  const isPost = !field('updatedAt') && !/^#+ .*\d/m.test(source);
  const published = field('date') ?? field('publishedAt') ?? field('pubDate') ?? (isPost ? field('createdAt') : '');
  const [date, title = ''] = [published && (findDates(published)[0]?.date ?? published), field('title')];
  if (!date || /^(?:\S+ ){0,2}(?:change ?log|release notes|releases)$/i.test(title)) return [];
  const tags = field('tags')?.split(',');
  return [{ kind: 'component', text: `${date.slice(0, 10)} ${title}`.trim(), line: 1, depth: 0, level: 1, tags }];
}

/** MDX has no indented code, so authors indent freely. Only the indentation within a list or a fence means anything. */
function dedenter(): (line: string, fenced: boolean) => string {
  let margin = 0;
  let inList = false;
  return (line, fenced) => {
    const content = line.trimStart();
    const indent = line.length - content.length;
    if (content !== '' && !fenced && !(inList && indent > margin)) {
      margin = indent;
      inList = LIST_ITEM.test(content);
    }
    return line.slice(Math.min(indent, margin));
  };
}
