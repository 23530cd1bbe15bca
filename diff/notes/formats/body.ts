import type { NotesBlock } from '../model/notes.ts';

/** The blocks of a feed item's text. Feeds hold HTML, Markdown or plain text, whatever they declare. */
export async function bodyBlocks(text: string): Promise<NotesBlock[]> {
  if (/<(?:p|li|div|h\d|br|table)[\s/>]/i.test(text)) return (await import('./html.ts')).fragmentBlocks(text);
  return (await import('./markdown.ts')).markdownBlocks(text.trim());
}
