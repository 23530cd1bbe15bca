// Walks HTML elements into blocks.
import type { CheerioAPI } from 'cheerio/slim';
import { findDates } from '../dates.ts';
import { type Block, LABEL_LEVEL } from '../model.ts';
import { rowBlock, tidy } from './blocks.ts';

export type Node = ReturnType<CheerioAPI['root']>[number]['children'][number];
type Element = Extract<Node, { attribs: unknown }>;

const names = (list: string) => new Set(list.split(' '));
const UNREAD = names('head title script style noscript template svg select textarea input label iframe pre');
const INLINE = names(
  'a abbr b bdi cite code del em font i img ins kbd mark q s samp small span strong sub sup time tt u var wbr',
);
const CODE = names('code tt kbd samp');
const UNREAD_CLASS =
  /(?:^|\s)(?:sr-only|visually-hidden|headerlink|hash-link|breadcrumbs?|toc|table-of-contents|pagination)(?:\s|$)/;
const MOST_COLUMNS = 50;

const isElement = (node: Node): node is Element => 'attribs' in node;
const isHeading = (node: Node) => isElement(node) && /^h[1-6]$/.test(node.name);
const isBlank = (node: Node) => node.type === 'comment' || (node.type === 'text' && !/[\p{L}\d]/u.test(node.data));

function isUnread(element: Element): boolean {
  const { name, attribs, parent } = element;
  // A button is furniture, unless it is the title of a release that folds.
  if (name === 'button') return !(parent && isHeading(parent)) && !/\d\.\d|\d{4}/.test(textOf(element.children));
  return UNREAD.has(name) || attribs['aria-hidden'] === 'true' || UNREAD_CLASS.test(attribs.class ?? '');
}

export function blocksOf(roots: Node[], lineAt: (offset: number) => number): Block[] {
  const blocks: Block[] = [];
  /** Inline nodes that no block holds yet. */
  let run: Node[] = [];
  let depth = 0;
  let startsItem = false;
  const lineOf = (node: Node | undefined) => lineAt(node?.startIndex ?? 0);

  function flush(): void {
    const nodes = run;
    run = [];
    const text = textOf(nodes);
    if (text === '') return;
    const [first, second] = nodes.filter((node) => !isBlank(node));
    const place = { text, line: lineOf(first ?? nodes[0]), depth };
    const bold = first && !second && isElement(first) && /^(?:b|strong)$/.test(first.name);
    if (startsItem) blocks.push({ kind: 'item', ...place, depth: depth - 1 });
    else blocks.push(bold ? { kind: 'heading', level: LABEL_LEVEL, ...place } : { kind: 'paragraph', ...place });
    startsItem = false;
  }

  function visit(node: Node): void {
    if (isElement(node) && isUnread(node)) return;
    if (!('children' in node) || isInline(node)) {
      run.push(node);
      return;
    }
    flush();
    const name = isElement(node) ? node.name : '';
    if (isHeading(node)) {
      blocks.push({ kind: 'heading', text: textOf(node.children), line: lineOf(node), depth, level: Number(name[1]) });
      startsItem = false;
    } else if (name === 'table' && !descendants(node).some(isHeading)) {
      for (const { columns, texts, row } of rowsOf(node))
        blocks.push(rowBlock(columns, texts, { line: lineOf(row), depth }));
    } else {
      // A list of posts is no list of entries.
      const isItem = name === 'li' && !(depth === 0 && descendants(node).some(isHeading));
      if (isItem) [depth, startsItem] = [depth + 1, true];
      for (const child of node.children) visit(child);
      flush();
      if (isItem) [depth, startsItem] = [depth - 1, false];
    }
  }

  for (const root of roots) {
    visit(root);
    flush();
  }
  return blocks.filter(({ text }) => text !== '');
}

/** A link may wrap a whole post, and Mintlify writes its paragraphs as spans. */
function isInline(node: Node): boolean {
  if (!isElement(node)) return !('children' in node);
  if (node.name === 'br' && node.next?.type !== 'tag') return true;
  if (CODE.has(node.name) || isUnread(node)) return true;
  if (!INLINE.has(node.name) || node.attribs['data-as'] === 'p') return false;
  return node.children.every(isInline);
}

function descendants(root: Node): Node[] {
  const found = [root];
  for (const node of found) if ('children' in node) for (const child of node.children) found.push(child);
  return found;
}

function textOf(nodes: Node[]): string {
  return tidy(nodes.map(rawText).join(''));
}

function rawText(node: Node): string {
  if (node.type === 'text') return node.data;
  if (!isElement(node) || isUnread(node)) return '';
  const inner = node.children.map(rawText).join('');
  if (CODE.has(node.name)) return inner.trim() && `\`${inner.replaceAll('`', '').trim()}\``;
  // "3 days ago" changes by itself, and "May 6" lacks its year.
  const machineDate = node.name === 'time' || node.name === 'relative-time' ? node.attribs.datetime : undefined;
  if (machineDate && findDates(inner).length === 0) return ` ${machineDate.slice(0, 10)} `;
  // Badges and dates stand side by side with only a style between them.
  const spaced =
    !INLINE.has(node.name) || (node.name !== 'a' && node.next?.type === 'tag' && /^(?:span|time)$/.test(node.name));
  return spaced ? ` ${inner} ` : inner;
}

/** The rows under the first, each with the cells that span down into it. */
function rowsOf(table: Node): { columns: string[]; texts: string[]; row: Node }[] {
  const childrenOf = (node: Node) => ('children' in node ? node.children.filter(isElement) : []);
  const rows = childrenOf(table).flatMap((child) => (child.name === 'tr' ? [child] : childrenOf(child)));
  const spanning: { text: string; rows: number }[] = [];
  const grid = rows.map((row) => {
    const cells = childrenOf(row).reverse();
    const texts: string[] = [];
    while (texts.length < MOST_COLUMNS && (cells.length > 0 || (spanning[texts.length]?.rows ?? 0) > 0)) {
      let span = spanning[texts.length];
      if (!span || span.rows <= 0) {
        const cell = cells.pop();
        span = { text: textOf(cell?.children ?? []), rows: Number(cell?.attribs.rowspan) || 1 };
        spanning[texts.length] = span;
      }
      span.rows -= 1;
      texts.push(span.text);
    }
    return { texts, row };
  });
  const columns = grid[0]?.texts ?? [];
  return grid.slice(1).map((row) => ({ columns, ...row }));
}
