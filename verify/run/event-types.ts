// Which webhooks to deliver in order to reach a site.

import { innerTypesOf, objectsOf, refName } from '../../diff/graph/resolve.ts';
import type { Entry } from '../../languages/protocol.ts';
import { keyText, type Outline } from '../../scan/outline/outline.ts';
import type { Outlines } from '../../scan/outline/outlines.ts';
import type { Site } from '../../scan/site.ts';
import type { TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { snakeCase } from '../../text/names.ts';
import { ANY_EVENT } from '../payloads/webhook.ts';

const MOST_EVENT_TYPES = 12;

function isEventType(graph: TypeGraph, text: string): boolean {
  return Object.hasOwn(graph.events, text) || /^[a-z_]+(\.[a-z_]+)*\.[a-z_]*(ed|paid|due|end|sent)$/.test(text);
}

/** The event type that a text is, or is the beginning of. */
export function eventTypeLike(graph: TypeGraph, text: string): string | undefined {
  return isEventType(graph, text) ? text : Object.keys(graph.events).find((type) => type.startsWith(text));
}

function carries(graph: TypeGraph, type: TypeRef, owner: string, depth: number): boolean {
  if (refName(type) === owner) return true;
  const members = depth > 0 ? objectsOf(graph, type).flatMap((object) => innerTypesOf(object.type)) : [];
  return members.some((member) => carries(graph, member, owner, depth - 1));
}

/** Nearest above the line first, since that is the `case` that it stands under. */
function namedIn(graph: TypeGraph, outline: Outline, line: number): string[] {
  // The keys of a table of handlers count too.
  const texts = outline.all('literal').flatMap((node) => {
    const text = keyText(node) ?? '';
    const isQuoted = /["'`]/.test(outline.text.charAt(node.start));
    return isQuoted && isEventType(graph, text) ? { text, above: line - outline.lineAt(node.start) } : [];
  });
  const distance = (above: number) => (above < 0 ? above + outline.text.length : above);
  return texts.sort((a, b) => distance(a.above) - distance(b.above)).map(({ text }) => text);
}

/** Those that the scan proved; else those that the code names; else those that carry one of `owners`. */
export function eventTypesFor(
  site: Site,
  entry: Entry,
  owners: string[],
  graph: TypeGraph,
  outlines: Outlines,
): string[] {
  const { origin, steps } = site.why;
  if (origin.kind === 'webhook' && origin.eventTypes.length > 0) return origin.eventTypes;
  const all = Object.keys(graph.events);
  const titles = snakeCase(`${site.file} ${entry.name}`);
  const places = [site, origin, ...steps, { file: entry.file, line: 1 }];
  const named = [
    ...all.filter((type) => type.includes('.') && titles.includes(snakeCase(type))),
    ...places.flatMap(({ file, line }) => namedIn(graph, outlines.of(file), line)),
  ];
  if (named.length > 0) return [...new Set(named)].slice(0, MOST_EVENT_TYPES);
  if (origin.kind !== 'webhook' && !/hook|event/.test(snakeCase(`${titles} ${entry.file}`))) return [];
  const carrying = Object.entries(graph.events).filter(([, type]) => carries(graph, type, owners[0] ?? '', 2));
  return carrying.length > 0 ? carrying.slice(0, MOST_EVENT_TYPES / 2).map(([name]) => name) : [ANY_EVENT];
}
