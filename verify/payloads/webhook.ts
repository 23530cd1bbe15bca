// A webhook delivery as the provider would send it. The layout and the signature scheme are catalog data.
import { createHmac } from 'node:crypto';
import type { HttpRequest, Json } from '../../languages/protocol.ts';
import { NOW } from '../../languages/world.ts';
import type { Webhooks } from '../../schema/provider.ts';
import { isJsonObject, type JsonObject } from './generate.ts';

export const APPLICATION_URL = 'https://application.example.test';

/** Stands for the event type where the provider names none. */
export const ANY_EVENT = 'event';
const TYPE_MEMBERS = ['type', 'event', 'event_type', 'eventType', 'event_name', 'topic'];

/** Valid as text, as base64 and as hexadecimal. */
const SECRET_DIGITS = '0123456789abcdef0123456789abcdef';

export function secretFor(webhooks: Webhooks | undefined): string {
  return (webhooks?.signature?.secret.prefix ?? '') + SECRET_DIGITS;
}

/** Fills `{name}` in each string. A string that is only a placeholder takes its value's type. */
export function filledTemplate(template: Json, values: Record<string, Json>): Json {
  if (Array.isArray(template)) return template.map((item) => filledTemplate(item, values));
  if (isJsonObject(template)) {
    return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, filledTemplate(item, values)]));
  }
  if (typeof template !== 'string') return template;
  const whole = values[/^\{(\w+)\}$/.exec(template)?.[1] ?? ''];
  return whole ?? template.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

export function withValueAt(object: Json, [key, ...rest]: string[], value: Json): Json {
  if (key === undefined) return value;
  const holder = isJsonObject(object) ? object : {};
  return { ...holder, [key]: withValueAt(holder[key] ?? null, rest, value) };
}

export interface WebhookContent {
  body: JsonObject;
  eventType: string | undefined;
  apiVersion: string;
  secret: string;
  url: string;
}

function placeholders({ eventType = '', apiVersion }: Pick<WebhookContent, 'eventType' | 'apiVersion'>) {
  return { id: '1000001', type: eventType, timestamp: NOW / 1000, time: new Date(NOW).toISOString(), apiVersion };
}

/** The body with the provider's envelope and event type. */
export function enveloped(
  webhooks: Webhooks | undefined,
  delivery: Omit<WebhookContent, 'secret' | 'url'>,
): JsonObject {
  const { eventType } = delivery;
  const body = {
    ...delivery.body,
    ...(filledTemplate(webhooks?.envelope ?? {}, placeholders(delivery)) as JsonObject),
  };
  // The catalog may not know the provider. Most then name the event in one of a few members.
  const guessed = TYPE_MEMBERS.filter((key) => typeof body[key] === 'string' && eventType !== ANY_EVENT);
  if (!webhooks?.type) return { ...body, ...Object.fromEntries(guessed.map((key) => [key, eventType ?? ''])) };
  const { path, header } = webhooks.type;
  if (!path || !eventType) return body;
  const inBody = header ? eventType.split('.').slice(1).join('.') : eventType;
  return inBody ? (withValueAt(body, path.split('.'), inBody) as JsonObject) : body;
}

export function signedRequest(webhooks: Webhooks | undefined, delivery: WebhookContent): HttpRequest {
  const { url, secret, eventType = '' } = delivery;
  const isForm = webhooks?.body === 'form';
  const fields = Object.entries(delivery.body).map(([key, value]): [string, string] => [key, String(value)]);
  const body = isForm ? String(new URLSearchParams(fields)) : JSON.stringify(delivery.body);
  const values = { ...placeholders(delivery), signature: '' };
  if (webhooks?.signature) {
    const { algorithm, signs, encoding, secret: form } = webhooks.signature;
    const key = form.encoding === 'text' ? secret : Buffer.from(secret.slice(form.prefix?.length), form.encoding);
    const signed = filledTemplate(signs, { ...values, body, url, fields: fields.toSorted().flat().join('') });
    values.signature = createHmac(algorithm, key).update(String(signed)).digest(encoding);
  }
  const templates = {
    ...webhooks?.headers,
    'content-type': isForm ? 'application/x-www-form-urlencoded' : 'application/json',
  };
  const headers = Object.entries(templates).map(([name, value]) => [
    name.toLowerCase(),
    String(filledTemplate(value, values)),
  ]);
  const { header, path } = webhooks?.type ?? {};
  if (header) headers.push([header.toLowerCase(), path ? (eventType.split('.')[0] ?? '') : eventType]);
  return { method: 'POST', url, headers: { host: new URL(url).host, ...Object.fromEntries(headers) }, body };
}
