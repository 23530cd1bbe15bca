import type { CheerioAPI } from 'cheerio/slim';
import { HeadwaterError, messageOf } from '../../../platform/errors.ts';
import type { NotesBlock } from '../model/notes.ts';
import { lineCounter } from './blocks.ts';
import { blocksOf } from './html-blocks.ts';
import type { HtmlNode } from './html-text.ts';
import { parseMarkup } from './markup.ts';

const CHROME =
  'nav, footer, aside, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=dialog], [role=search]';

const PROSE = 'h2, h3, p, tr';

/** The blocks of a whole page: of what `selector` matches, or else of its main content. */
export function pageBlocks(html: string, selector?: string): NotesBlock[] {
  const $ = parseMarkup(html);
  return blocksOf(selector ? select($, selector) : mainContent($), lineCounter(html));
}

export function fragmentBlocks(html: string): NotesBlock[] {
  return blocksOf(parseMarkup(html).root().toArray(), lineCounter(html));
}

function select($: CheerioAPI, selector: string): HtmlNode[] {
  let matches: HtmlNode[];
  try {
    matches = $.root().find(selector).toArray();
  } catch (cause) {
    throw new HeadwaterError('input', `the selector "${selector}" is not valid CSS (${messageOf(cause)})`, { cause });
  }
  if (matches.length === 0) throw new HeadwaterError('input', `the selector "${selector}" matches nothing`);
  return outermost(matches);
}

function mainContent($: CheerioAPI): HtmlNode[] {
  // Sites also use `aside` for a warning within the text, and for the date beside a post.
  $(CHROME)
    .not('article aside, aside:has(time), aside[class*=warning], aside[class*=caution], aside[class*=deprecat]')
    .empty();
  const main = $('main, [role=main]');
  // A page that is streamed leaves its `main` nearly empty, and sends the content after it.
  if (main.find(PROSE).length * 3 > $(PROSE).length) return outermost(main.toArray());
  $('body > header').empty();
  return $.root().toArray();
}

function outermost(nodes: HtmlNode[]): HtmlNode[] {
  const all = new Set(nodes);
  return nodes.filter((node) => {
    for (let parent = node.parent; parent; parent = parent.parent) if (all.has(parent)) return false;
    return true;
  });
}
