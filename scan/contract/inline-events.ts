// An SDK may declare its events as one union of unnamed objects, which a graph's `events` cannot refer to.
import { isObject, literalOf, own } from '../../diff/graph/resolve.ts';
import type { ObjectType, TypeGraph } from '../../schema/type-graph.ts';

const TAGS = ['type', 'event', 'event_type', 'eventType'];
const UNION_NAME = /event|webhook|notification/i;

export interface InlineEvent {
  /** The union's name, which owns the changes to its alternatives. */
  owner: string;
  body: ObjectType;
}

/** By event type. None where the graph lists its events. */
export function inlineEventsOf({ types, events }: TypeGraph): Map<string, InlineEvent> {
  const found = new Map<string, InlineEvent>();
  for (const [owner, type] of Object.keys(events).length === 0 ? Object.entries(types) : []) {
    if (typeof type === 'string' || !('union' in type) || !UNION_NAME.test(owner)) continue;
    for (const body of type.union.filter(isObject)) {
      const tag = TAGS.map((key) => literalOf(own(body.members, key)?.type ?? 'unknown')).find(Boolean);
      if (typeof tag === 'string' && !found.has(tag)) found.set(tag, { owner, body });
    }
  }
  return found;
}
