import type { ObjectType, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { isObject, literalOf, own, variantsOf } from './resolve.ts';

export const EVENT_TAGS = ['type', 'event', 'event_type', 'eventType'];
const PAYLOADS = ['data', 'payload', 'object', 'resource'];
const EVENT_NAME = /(event|webhook|notification)(base|body|payload|request)?$/i;
/** Fewer than this are more likely a coincidence than a family. */
const LEAST_FAMILY = 2;

/** The event types that an object stands for: a literal tag, beside a payload. */
function tagsOf(graph: TypeGraph, name: string, { members }: ObjectType): string[] {
  const tag = EVENT_TAGS.map((key) => own(members, key)).find(Boolean);
  const values = (tag ? variantsOf(graph, tag.type) : []).map(({ type }) => type);
  const tags = values.map(literalOf).filter((value) => typeof value === 'string');
  const hasPayload = PAYLOADS.some(
    (key) => own(members, key) && literalOf(members[key]?.type ?? 'unknown') === undefined,
  );
  const [isNamed, isDotted] = [EVENT_NAME.test(name), tags.every((value) => value.includes('.'))];
  // A thin event has only an id to fetch its payload by.
  const isEvent = hasPayload ? isNamed || isDotted : isNamed && isDotted && own(members, 'id');
  return isEvent && tags.length === values.length ? tags : [];
}

/** Webhook bodies by event type, found by structure. A type for one event wins over a type for many. */
export function eventsOf(graph: TypeGraph): TypeGraph['events'] {
  const candidates = Object.entries(graph.types)
    .map(([name, type]) => ({ name, tags: isObject(type) && !name.includes('<') ? tagsOf(graph, name, type) : [] }))
    .filter(({ tags }) => tags.length > 0)
    .sort((a, b) => a.tags.length - b.tags.length);
  const events = new Map<string, TypeRef>();
  for (const { name, tags } of candidates) {
    for (const tag of tags) if (!events.has(tag)) events.set(tag, { ref: name });
  }
  return events.size >= LEAST_FAMILY ? Object.fromEntries(events) : {};
}
