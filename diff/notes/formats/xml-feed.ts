// RSS 1.0, RSS 2.0 and Atom, read leniently and with each item's line.
import type { Notes } from '../model/notes.ts';
import { lineCounter } from './blocks.ts';
import { bodyBlocks } from './body.ts';
import { parseMarkup } from './markup.ts';
import { readPost } from './post.ts';

/** The elements that may hold each field, best first. */
const FIELDS = {
  id: ['guid', 'id', 'link'],
  published: ['pubDate', 'published', 'dc:date', 'updated', 'atom:updated'],
  body: ['content:encoded', 'content', 'description', 'summary'],
};

export async function readXmlFeed(xml: string): Promise<Notes> {
  const $ = parseMarkup(xml, { xmlMode: true });
  const lineAt = lineCounter(xml);
  const releases = [];
  for (const item of $('rss item, rdf\\:RDF > item, feed > entry')) {
    const children = $(item).children().toArray();
    const named = (name: string) => children.filter((child) => child.name === name).map((child) => $(child));
    const field = (names: string[]) => names.flatMap(named).find((element) => element.text().trim() !== '');
    const body = field(FIELDS.body);
    const line = lineAt(item.startIndex ?? 0);
    const title = field(['title']);
    const text = (body?.children().length ? body.html() : body?.text()) ?? '';
    const post = readPost({
      title: title?.attr('type') === 'html' ? parseMarkup(title.text()).text() : (title?.text() ?? ''),
      id: field(FIELDS.id)?.text().trim(),
      published: field(FIELDS.published)?.text(),
      tags: named('category').map((category) => category.attr('term') ?? category.text()),
      line,
      blocks: (await bodyBlocks(text)).map((block) => ({ ...block, line })),
    });
    releases.push(post);
  }
  return { format: $('feed').length > 0 ? 'atom' : 'rss', releases, warnings: [] };
}
