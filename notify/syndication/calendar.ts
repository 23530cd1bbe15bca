// RFC 5545.

import { groupsOf } from '../../platform/groups.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import type { Sunset } from '../../specs/sunsets.ts';
import { oneLine } from '../../text/markdown.ts';
import { plural, truncate } from '../../text/words.ts';
import { specPage } from '../links.ts';

const LINE_OCTETS = 75;
const LISTED_CHANGES = 50;

const text = (...lines: string[]) => lines.map((line) => oneLine(line).replace(/[\\;,]/g, '\\$&')).join('\\n');
const compact = (time: string) => time.replace(/[-:]|\.\d+/g, '');
const summaryOf = ({ change }: Sunset, most: number) => truncate(change.summary.replaceAll('`', ''), most);

/** Breaks a line between characters, never inside one (section 3.1). */
function folded(line: string): string {
  let result = '';
  let octets = 0;
  for (const character of line) {
    const size = Buffer.byteLength(character);
    const isFull = octets + size > LINE_OCTETS;
    result += isFull ? `\r\n ${character}` : character;
    octets = (isFull ? 1 : octets) + size;
  }
  return `${result}\r\n`;
}

function namesOf(sunsets: [Sunset, ...Sunset[]]): string {
  const { kind, name, path } = sunsets[0].change.target;
  const first = kind === 'operation' ? (path ?? name) : name;
  return first ? `${truncate(first, 100)} and ${sunsets.length - 1} more` : plural(sunsets.length, 'change');
}

function eventOf(uid: string, sunsets: [Sunset, ...Sunset[]], { createdAt }: Subscription, publicUrl: string) {
  const [{ on, head }] = sunsets;
  const listed = sunsets.slice(0, LISTED_CHANGES).map((sunset) => `- ${summaryOf(sunset, 300)}`);
  const rest = sunsets.length > listed.length ? [`and ${sunsets.length - listed.length} more`] : [];
  const links = new Set(sunsets.map((sunset) => publicUrl + specPage(sunset.head.id)));
  const what = sunsets.length === 1 ? summaryOf(sunsets[0], 150) : namesOf(sunsets);
  const revised = sunsets.map((sunset) => sunset.head.provenance.verifiedAt ?? createdAt).sort();
  return [
    'BEGIN:VEVENT',
    `UID:${uid}`,
    `DTSTAMP:${compact(revised.at(-1) ?? createdAt)}`,
    `DTSTART;VALUE=DATE:${compact(on)}`,
    'DURATION:P1D',
    `SUMMARY:${text(`${head.provider} sunset: ${what}`)}`,
    `DESCRIPTION:${text(...listed, ...rest, '', ...links)}`,
    `URL:${publicUrl}${specPage(head.id)}`,
    'TRANSP:TRANSPARENT',
    'END:VEVENT',
  ];
}

/** One all-day event for each provider and day. */
export function sunsetCalendar(subscription: Subscription, sunsets: Sunset[], publicUrl: string): string {
  const name = text(`Sunsets for ${subscription.repository}`);
  const days = groupsOf(sunsets, ({ on, head }) => `${on}-${head.provider}-${subscription.id}@headwater`);
  const lines = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:-//Headwater//Sunsets//EN',
    `NAME:${name}`,
    `X-WR-CALNAME:${name}`,
    'REFRESH-INTERVAL;VALUE=DURATION:PT6H',
    // A calendar must hold a component, even with no sunsets.
    ...['BEGIN:VTIMEZONE', 'TZID:UTC', 'BEGIN:STANDARD', 'DTSTART:19700101T000000'],
    ...['TZOFFSETFROM:+0000', 'TZOFFSETTO:+0000', 'END:STANDARD', 'END:VTIMEZONE'],
    ...[...days].flatMap(([uid, onThatDay]) => eventOf(uid, onThatDay, subscription, publicUrl)),
    'END:VCALENDAR',
  ];
  return lines.map(folded).join('');
}
