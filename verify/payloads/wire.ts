// Ways in which what a provider sends differs from what its SDK's types say.
import { own } from '../../diff/graph/resolve.ts';
import type { Json } from '../../languages/protocol.ts';
import { snakeCase } from '../../text/names.ts';
import { isJsonObject, type JsonObject, type PayloadShape } from './generate.ts';
import { filledTemplate } from './webhook.ts';

/** The keys of maps are the application's own, and stay as they are. */
export function inSnakeCase(value: Json, keptKeys: PayloadShape['keys']): Json {
  if (Array.isArray(value)) return value.map((item) => inSnakeCase(item, keptKeys));
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    snakeCase(key),
    own(keptKeys, key) ? item : inSnakeCase(item, keptKeys),
  ]);
  return Object.fromEntries(entries);
}

/** An answer within the envelope that the provider's SDK takes off. Most hold it as `data`. */
export function wrapped(body: Json, envelope: Json = { data: '{body}', meta: {} }): Json {
  return filledTemplate(envelope, { body });
}

/** Tells an id from a date, a URL or an enum's value. */
function lookOf(value: Json): string {
  return typeof value === 'string' ? value.replace(/[a-z]+/gi, 'a').replace(/\d+/g, '0') : typeof value;
}

/** Gives `lost` to each member that `next` gained and that could hold it, where the spec names no new place for it. */
export function withRenamed(old: Json | undefined, next: Json, lost: Json): Json {
  if (Array.isArray(next))
    return next.map((item, at) => withRenamed(Array.isArray(old) ? old[at] : undefined, item, lost));
  if (!isJsonObject(next)) return old === undefined && next !== null && lookOf(next) === lookOf(lost) ? lost : next;
  const before = isJsonObject(old) ? old : {};
  return Object.fromEntries(
    Object.entries(next).map(([key, item]) => [key, withRenamed(own(before, key), item, lost)]),
  );
}

function firstItems(value: Json, depth: number): JsonObject[] {
  if (Array.isArray(value)) return value.slice(0, 1).filter(isJsonObject);
  return isJsonObject(value) && depth > 0
    ? Object.values(value).flatMap((member) => firstItems(member, depth - 1))
    : [];
}

/** An object that once had a single item often still repeats that item's members, which its type no longer lists. */
export function withShortcuts(value: Json, essential: PayloadShape['essential']): Json {
  if (Array.isArray(value)) return value.map((item) => withShortcuts(item, essential));
  if (!isJsonObject(value)) return value;
  const members = Object.entries(value).map(([key, member]) => [key, withShortcuts(member, essential)]);
  const items = Object.keys(value).some((key) => essential.has(key)) ? firstItems(value, 2) : [];
  return Object.fromEntries([...items.flatMap(Object.entries), ...members]);
}
