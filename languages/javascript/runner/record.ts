// Turns live values into the protocol's recorded form, and back.

import { types } from 'node:util';
import type { Failure, Recorded } from '../../protocol.ts';
import { envValue } from '../../world.ts';
import { isAnyObject, trace } from './trace.ts';

const MOST_DEPTH = 14;
const MOST_VALUES = 20_000;

/** How the choice begins that makes a name which a browser or a framework would define. */
export const GLOBAL = 'globalThis.';

/** Values that the harness made, with the path that names each. Looking inside one would only make more. */
export const standInPaths = new WeakMap<object, string>();

export function pathOf(value: unknown): string | undefined {
  return isAnyObject(value) ? standInPaths.get(value) : undefined;
}

export function record(root: unknown): Recorded {
  return recordExcept(root, () => false);
}

export function recordExcept(root: unknown, isOpaque: (value: object) => boolean): Recorded {
  let budget = MOST_VALUES;
  const visit = (value: unknown, parents: unknown[]): Recorded => {
    if (!isAnyObject(value)) return recordPrimitive(value);
    const path = pathOf(value);
    if (path !== undefined) return { $: 'standIn', value: path };
    if (typeof value === 'function') return { $: 'function' };
    if (types.isDate(value)) return { $: 'date', value: Number.isNaN(value.getTime()) ? null : value.toISOString() };
    if (value instanceof Error) return { $: 'error', value: `${value.name}: ${value.message}` };
    if (value instanceof Uint8Array) return Buffer.from(value).toString();
    if (value instanceof URL) return value.href;
    if (--budget < 0 || isOpaque(value) || parents.length > MOST_DEPTH || parents.includes(value))
      return { $: 'opaque', value: '…' };
    const inner = (item: unknown) => visit(item, [...parents, value]);
    if (Array.isArray(value) || value instanceof Set) return Array.from(value, inner);
    return Object.fromEntries(entriesOf(value).map(([key, item]) => [String(key), inner(item)]));
  };
  return visit(root, []);
}

function recordPrimitive(value: unknown): Recorded {
  if (value === undefined) return { $: 'undefined' };
  if (typeof value === 'number') return Number.isFinite(value) ? value : { $: 'NaN' };
  return typeof value === 'bigint' || typeof value === 'symbol' ? String(value) : (value as Recorded);
}

function entriesOf(value: object): [unknown, unknown][] {
  const lists = [Map, URLSearchParams, FormData, Headers];
  if (lists.some((list) => value instanceof list)) return [...(value as Map<unknown, unknown>)];
  // An SDK's model keeps its client, and all that it knows, in members like these.
  const isInstance = ![Object.prototype, null].includes(Object.getPrototypeOf(value));
  return Object.entries(value).filter(([key]) => !(isInstance && /^_(?!id$)/.test(key)));
}

export function revive(value: Recorded): unknown {
  if (!isAnyObject(value) || Array.isArray(value) || value.$ !== 'date') return structuredClone(value);
  return new Date(String(value.value));
}

/** Some errors are the harness's own doing: a global or an SDK's setting that it lacks, or text where the code expects a list. */
function suggestRemedy(message: string): void {
  const undeclared = /^(\w+) is not defined$/.exec(message)?.[1];
  if (undeclared) trace().addHint({ subject: 'standIn', key: GLOBAL + undeclared, wanted: 'a stand-in' });
  for (const [key] of message.matchAll(/\b[A-Z][A-Z\d]+(?:_[A-Z\d]+)+\b/g)) {
    const wanted = /variable|\benv/i.test(message) && !process.env[key] && envValue(key, trace().run.world);
    if (wanted) trace().addHint({ subject: 'env', key, wanted });
  }
  const misused = /(\w+)\??\.\w+ is not a function$/.exec(message)?.[1];
  const origin = misused && [...trace().origins.values()].findLast(({ key }) => key.endsWith(misused));
  if (origin) trace().addHint({ ...origin, wanted: origin.subject === 'env' ? null : [] });
}

export function failureOf(thrown: unknown): Failure {
  const path = pathOf(thrown);
  if (path !== undefined) return { name: /(\w+)(\([^()]*\))?$/.exec(path)?.[1] ?? 'Error', message: '' };
  if (!isAnyObject(thrown) || typeof thrown.message !== 'string') {
    return { name: 'Thrown', message: JSON.stringify(record(thrown)).slice(0, 300) };
  }
  // The engine quotes the instrumented code, and the compiler's name for an imported module.
  const message = thrown.message
    .replace(/\[__headwater\.\w+\(\.\.\.\)\]/g, `.${trace().key.name}`)
    .replace(/\(__headwater\.hit\(\.\.\.\) , ([\w.]+)\)|\(0 , ([\w.]+)\)/g, '$1$2')
    .replace(/\bimport_\w+\./g, '');
  suggestRemedy(message);
  return { name: String(thrown.name ?? 'Error'), message };
}

/** Notes an error that did not end the run. */
export function swallow(thrown: unknown): void {
  const { hits, absent, swallowed } = trace();
  if (hits.length + absent.length > 0 && swallowed.length < 20) swallowed.push(failureOf(thrown));
}
