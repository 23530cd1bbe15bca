// RFC 4287.

import type { Subscription } from '../../schema/resources/subscriptions.ts';
import type { FeedEntry } from '../../store/notify/news.ts';
import { oneLine } from '../../text/markdown.ts';
import { cardOf } from '../formats/cards.ts';

/** Also drops what XML cannot hold even when it is escaped. */
function xml(text: string): string {
  return oneLine(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '')
    .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function entryOf(entry: FeedEntry, publicUrl: string): string {
  const { title, page, lines, footer = '' } = cardOf(entry);
  const { eventId, provider, severity } = entry.data;
  return `  <entry>
    <id>urn:headwater:${eventId}</id>
    <title>${xml(title)}</title>
    <updated>${entry.at}</updated>
    <link rel="alternate" type="text/html" href="${xml(publicUrl + page)}"/>
    <category term="${provider}"/>
    <category term="${severity}"/>
    <summary>${xml(`${lines.map(({ text }) => text).join(' ')} (${footer})`)}</summary>
  </entry>
`;
}

/** Entries come newest first. There is no `self` link, which would hold the key and travel with a shared feed. */
export function atomFeed({ id, repository, createdAt }: Subscription, entries: FeedEntry[], publicUrl: string): string {
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:headwater:${id}</id>
  <title>Upstream changes for ${xml(repository)}</title>
  <updated>${entries[0]?.at ?? createdAt}</updated>
  <author><name>Headwater</name></author>
  <link rel="alternate" type="text/html" href="${xml(publicUrl)}/"/>
${entries.map((entry) => entryOf(entry, publicUrl)).join('')}</feed>
`;
}
