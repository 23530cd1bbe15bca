import type { Endpoint } from './endpoints.ts';
import { mainSchemaOf, requestBodyOf } from './messages.ts';
import type { MergedSchemas } from './shape.ts';
import { schemaTagsOf } from './variants.ts';

const EVENT_TAGS = ['type', 'event', 'event_type', 'eventType'];

/** The event type that a webhook's payload carries, which is what handlers test for, or else the webhook's name. */
export function eventTypeOf(shapes: MergedSchemas, webhook: Endpoint): string {
  const schema = mainSchemaOf(requestBodyOf(webhook));
  const tags = schema && schemaTagsOf(shapes, shapes.of([schema]), EVENT_TAGS);
  return tags?.values().next().value ?? webhook.path;
}
