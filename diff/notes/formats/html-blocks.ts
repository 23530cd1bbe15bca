// Walks HTML elements into blocks.
import { findDates } from '../model/dates.ts';
import { LABEL_LEVEL, type NotesBlock } from '../model/notes.ts';
import { rowBlock } from './blocks.ts';
import { CODE, type HtmlNode, htmlText, INLINE, isBlank, isElement, isHeading, isUnread } from './html-text.ts';

const MOST_COLUMNS = 50;

export function blocksOf(roots: HtmlNode[], lineAt: (offset: number) => number): NotesBlock[] {
  const blocks: NotesBlock[] = [];
  /** Inline nodes that no block holds yet. */
  let run: HtmlNode[] = [];
  let depth = 0;
  let startsItem = false;
  const lineOf = (node: HtmlNode | undefined) => lineAt(node?.startIndex ?? 0);

  function flush(): void {
    for (const nodes of splitByline(run)) add(nodes);
    run = [];
  }

  function add(nodes: HtmlNode[]): void {
    const text = htmlText(nodes);
    if (text === '') return;
    const [first, second] = nodes.filter((node) => !isBlank(node));
    const place = { text, line: lineOf(first ?? nodes[0]), depth };
    const bold = first && !second && isElement(first) && /^(?:b|strong)$/.test(first.name);
    if (startsItem) blocks.push({ kind: 'item', ...place, depth: depth - 1 });
    else blocks.push(bold ? { kind: 'heading', level: LABEL_LEVEL, ...place } : { kind: 'paragraph', ...place });
    startsItem = false;
  }

  function visit(node: HtmlNode): void {
    if (isElement(node) && isUnread(node)) return;
    if (!('children' in node) || isInline(node)) {
      run.push(node);
      return;
    }
    flush();
    const name = isElement(node) ? node.name : '';
    if (isHeading(node)) {
      blocks.push({
        kind: 'heading',
        text: htmlText(node.children),
        line: lineOf(node),
        depth,
        level: Number(name[1]),
      });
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

/** A card sets its date beside tags or a title, each in an element of its own. The date is then a line by itself. */
function splitByline(run: HtmlNode[]): HtmlNode[][] {
  const parts = run.filter((node) => !isBlank(node));
  const date = parts.length > 1 && parts.every(isElement) ? parts.find(isDate) : undefined;
  return date ? [[date], run.filter((node) => node !== date)] : [run];
}

function isDate(node: HtmlNode): boolean {
  const text = htmlText([node]);
  const [found] = findDates(text);
  return found?.start === 0 && found.end === text.length;
}

/** A link may wrap a whole post, and Mintlify writes its paragraphs as spans. */
function isInline(node: HtmlNode): boolean {
  if (!isElement(node)) return !('children' in node);
  if (node.name === 'br' && node.next?.type !== 'tag') return true;
  if (CODE.has(node.name) || isUnread(node)) return true;
  if (!INLINE.has(node.name) || node.attribs['data-as'] === 'p') return false;
  return node.children.every(isInline);
}

function descendants(root: HtmlNode): HtmlNode[] {
  const found = [root];
  for (const node of found) if ('children' in node) for (const child of node.children) found.push(child);
  return found;
}

/** The rows under the first, each with the cells that span down into it. */
function rowsOf(table: HtmlNode): { columns: string[]; texts: string[]; row: HtmlNode }[] {
  const childrenOf = (node: HtmlNode) => ('children' in node ? node.children.filter(isElement) : []);
  const rows = childrenOf(table).flatMap((child) => (child.name === 'tr' ? [child] : childrenOf(child)));
  const spanning: { text: string; rows: number }[] = [];
  const grid = rows.map((row) => {
    const cells = childrenOf(row).reverse();
    const texts: string[] = [];
    while (texts.length < MOST_COLUMNS && (cells.length > 0 || (spanning[texts.length]?.rows ?? 0) > 0)) {
      let span = spanning[texts.length];
      if (!span || span.rows <= 0) {
        const cell = cells.pop();
        span = { text: htmlText(cell?.children ?? []), rows: Number(cell?.attribs.rowspan) || 1 };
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
