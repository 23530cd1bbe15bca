import MarkdownIt from 'markdown-it';
import { LABEL_LEVEL, type NotesBlock } from '../model/notes.ts';
import { rowBlock, tidy } from './blocks.ts';
import { unwrapComponents } from './mdx.ts';

// An HTML block would swallow the Markdown that follows a tag such as `<details>`.
const parser = new MarkdownIt({ html: true }).disable('html_block');
// Addresses are dropped, so the time to normalise them is saved.
parser.normalizeLink = (address) => address;

type Token = ReturnType<typeof parser.parse>[number];

export function markdownBlocks(source: string): NotesBlock[] {
  const { markdown, components } = unwrapComponents(source);
  const tokens = parser.parse(markdown, {});
  const blocks: NotesBlock[] = [];
  let items = 0;
  let line = 1;
  let columns: string[] = [];
  let cells: string[] = [];

  for (const [index, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    if (token.type === 'list_item_open') items += 1;
    else if (token.type === 'list_item_close') items -= 1;
    else if (token.type === 'tr_open') cells = [];
    else if (token.type === 'tr_close') {
      if (tokens[index - 1]?.type === 'th_close') columns = cells;
      else blocks.push(rowBlock(columns, cells, { line, depth: items }));
    } else if (token.type === 'inline') {
      const { type, tag } = tokens[index - 1] ?? token;
      const inline = token.children ?? [];
      if (type === 'th_open' || type === 'td_open') cells.push(textOf(inline));
      else if (type === 'heading_open') {
        blocks.push({ kind: 'heading', text: textOf(inline), line, depth: items, level: Number(tag[1]) });
      } else if (tokens[index - 2]?.type === 'list_item_open') {
        blocks.push({ kind: 'item', text: textOf(inline), line, depth: items - 1 });
      } else blocks.push(...paragraphBlocks(inline, line, items));
    }
  }
  const written = blocks.filter(({ text }) => text !== '');
  return components.length > 0 ? [...components, ...written].sort((a, b) => a.line - b.line) : written;
}

/** A first line that is all in bold is a heading in all but syntax. */
function paragraphBlocks(inline: Token[], line: number, depth: number): NotesBlock[] {
  const lineEnd = inline.findIndex(({ type }) => type.endsWith('break'));
  const first = (lineEnd === -1 ? inline : inline.slice(0, lineEnd)).filter(
    ({ type, content }) => type !== 'text' || /[\p{L}\d]/u.test(content),
  );
  const closes = first.findIndex(({ type }) => type === 'strong_close');
  if (first[0]?.type !== 'strong_open' || closes !== first.length - 1) {
    return [{ kind: 'paragraph', text: textOf(inline), line, depth }];
  }
  const rest = lineEnd === -1 ? [] : inline.slice(lineEnd + 1);
  return [
    { kind: 'heading', level: LABEL_LEVEL, text: textOf(inline.slice(0, inline.length - rest.length)), line, depth },
    { kind: 'paragraph', text: textOf(rest), line: line + 1, depth },
  ];
}

function textOf(inline: Token[]): string {
  let text = '';
  for (const { type, content } of inline) {
    if (type === 'text') text += content;
    else if (type === 'code_inline') text += `\`${content.replaceAll('`', '')}\``;
    else if (type.endsWith('break')) text += ' ';
    else if (type === 'html_inline') text += textOfTag(content);
    // Badges say "breaking" in their alternative text.
    else if (type === 'image' && /^breaking/i.test(content)) text += `[${content}]`;
  }
  return tidy(text.replace(/ \{#[\w-]+\}$/, ''));
}

function textOfTag(tag: string): string {
  if (/^<\/?code>$/.test(tag)) return '`';
  if (tag.startsWith('<br')) return ' ';
  const method = /\bmethod="([A-Z]+)"/.exec(tag)?.[1];
  return method ? `${method} ` : '';
}
