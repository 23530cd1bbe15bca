import { stripVTControlCharacters } from 'node:util';
import { HeadwaterError } from '../../platform/errors.ts';
import { decodeDocument } from '../../text/decode.ts';
import type { Notes } from './model/notes.ts';
import { outline } from './outline.ts';
import { shareAcrossPage } from './retirements/last-word.ts';

/** What may stand before the root element. */
const PROLOGUE = /^(?:\s|<\?[^>]*>|<!--[\s\S]*?-->)*/;
const FEED = /^(?:<!doctype rss[^>]*>\s*)?<(?:rss|(?:\w+:)?feed|rdf:RDF)[\s>]/i;
const PAGE = /^<(?:!doctype html|html|head|body|meta)[\s>]/i;
const DATED_FILE = /(?:^|[\\/])(\d{4}-\d\d-\d\d)\.mdx?$/;
const MARKDOWN_LINE = /^(?:#{1,6} |[-*] |={3}|-{3}|<Update\b)/m;

/**
 * Reads a changelog, page, feed or list of GitHub releases. The content decides the format, and only that format's
 * parser is loaded. `selector` is a CSS selector for the part of an HTML page that holds the notes.
 */
export async function readNotes(
  bytes: Uint8Array,
  { name, selector, contentType = '' }: { name: string; selector?: string; contentType?: string },
): Promise<Notes> {
  try {
    const text = stripVTControlCharacters(decodeDocument(bytes, contentType)).replace(/\r\n?/g, '\n');
    const notes = await readText(text.replace(/[\u00a0\u202f]/g, ' '), name, selector);
    shareAcrossPage(notes.releases);
    return notes;
  } catch (cause) {
    if (!(cause instanceof HeadwaterError)) throw cause;
    throw new HeadwaterError(cause.kind, `Cannot read release notes from ${name}: ${cause.message}.`, { cause });
  }
}

async function readText(text: string, name: string, selector: string | undefined): Promise<Notes> {
  if (text.trim() === '') throw new HeadwaterError('input', 'it is empty');
  if (text.includes('\0')) throw new HeadwaterError('input', 'it is not text in UTF-8');
  const head = text.slice(0, 8192).replace(PROLOGUE, '');

  if (PAGE.test(head) || (/^<[a-z]/.test(head) && !FEED.test(head) && !MARKDOWN_LINE.test(text))) {
    const { pageBlocks } = await import('./formats/html.ts');
    return { format: 'html', ...outline(pageBlocks(text, selector)) };
  }
  if (selector) throw new HeadwaterError('input', 'a selector was given, but it is not an HTML page');
  if (FEED.test(head)) return (await import('./formats/xml-feed.ts')).readXmlFeed(text);
  if (/^(?:\{\s*["}]|\[\s*(?:\{|\]\s*$))/.test(head)) return (await import('./formats/json.ts')).readJson(text);

  const { markdownBlocks } = await import('./formats/markdown.ts');
  const { isRst, rstAsMarkdown } = await import('./formats/rst.ts');
  if (isRst(text)) return { format: 'rst', ...outline(markdownBlocks(rstAsMarkdown(text))) };
  const blocks = markdownBlocks(text);
  // Some platforms keep each day's notes in a file named after the day.
  const day = blocks[0]?.kind === 'component' ? undefined : DATED_FILE.exec(name)?.[1];
  if (day) blocks.unshift({ kind: 'component', text: day, line: 1, depth: 0 });
  return { format: 'markdown', ...outline(blocks) };
}
