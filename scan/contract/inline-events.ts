// An SDK may declare its events as one union of unnamed objects, which a graph's `events` cannot refer to.
import { isObject, literalOf, own, variantsOf } from '../../diff/graph/resolve.ts';
import type { ObjectType, TypeGraph } from '../../schema/type-graph.ts';

const TAGS = ['type', 'event', 'event_type', 'eventType'];
const UNION_NAME = /event|webhook|notification/i;
const EVENT_NAME = /^\w+\.[\w.]+$/;

export interface InlineEvent {
  /** The union's name, which owns the changes to its alternatives. */
  owner: string;
  body: ObjectType;
}

/** By event type. None where the graph lists its events. */
export function inlineEventsOf(graph: TypeGraph): Map<string, InlineEvent> {
  const { types, events } = graph;
  const found = new Map<string, InlineEvent>();
  for (const [owner, type] of Object.keys(events).length === 0 ? Object.entries(types) : []) {
    if (typeof type === 'string' || !('union' in type)) continue;
    for (const body of type.union.filter(isObject)) {
      const tagsAt = (key: string) =>
        variantsOf(graph, own(body.members, key)?.type ?? 'unknown').flatMap(({ type }) => literalOf(type) ?? []);
      for (const tag of TAGS.map(tagsAt).find(({ length }) => length > 0) ?? []) {
        const isEvent = typeof tag === 'string' && (UNION_NAME.test(owner) || EVENT_NAME.test(tag));
        if (isEvent && !found.has(tag)) found.set(tag, { owner, body });
      }
    }
  }
  return found;
}
