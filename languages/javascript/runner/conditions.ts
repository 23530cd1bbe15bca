// Called by instrumented conditions. Each behaves as the plain operator does, and notes what would have turned it.
import type { Hint, Json } from '../../protocol.ts';
import { DAY } from '../../world.ts';
import { pathOf, record } from './record.ts';
import { isAnyObject, trace } from './trace.ts';

const MOST_OPTIONS = 4;

function isScalar(value: unknown): value is string | number | boolean | null {
  return value === null || ['string', 'number', 'boolean'].includes(typeof value);
}

/** Values such as 1 and null come from many places, so they are traced only under their own name. */
function sourceOf(value: unknown, name: string): Omit<Hint, 'wanted'> | undefined {
  const path = pathOf(value);
  if (path !== undefined) return { subject: 'standIn', key: path };
  const origin = trace().origins.get(value);
  const isDistinct = isAnyObject(value) || (typeof value === 'string' && value.length > 4);
  if (origin && (isDistinct || origin.key.endsWith(name))) return origin;
  const sign = typeof value === 'string' ? value : `"${name}"`;
  if (!name || value === undefined || !trace().received.includes(sign)) return undefined;
  return { subject: 'payload', key: name, seen: isScalar(value) ? value : {} };
}

function want(value: unknown, name: string, wanted: Json): void {
  const source = sourceOf(value, name);
  // Nothing is gained by taking a credential away.
  if (!source || value === trace().run.world.secret) return;
  // A list is emptied as a whole.
  if (source.subject === 'standIn' && source.key.endsWith('.length') && (wanted === null || Number(wanted) < 1)) {
    trace().addHint({ ...source, key: source.key.slice(0, -'.length'.length), wanted: [] });
  } else trace().addHint({ ...source, wanted });
}

export function test<Value>(value: Value, name: string): Value {
  if (value || value === false || (value === null && sourceOf(value, name)?.subject === 'payload'))
    want(value, name, value ? null : true);
  return value;
}

function wantEqual(value: unknown, name: string, other: unknown): void {
  // A server with no router tells its routes apart by hand.
  if (/^(url|path|pathname)$/.test(name) && typeof other === 'string' && other.startsWith('/'))
    trace().addHint({ subject: 'standIn', key: `request.${name === 'url' ? 'url' : 'path'}`, wanted: other });
  else if (value === other) want(value, name, null);
  else if (other === undefined) want(value, name, null);
  else if (isScalar(other)) want(value, name, other);
  else if (pathOf(other) !== undefined && pathOf(value) !== undefined) {
    // Two stand-ins, such as a row's status and a member of an enum, can be made equal only by fixing the second first.
    want(other, name, String(other));
  }
}

function wantBeyond(value: unknown, name: string, other: unknown): void {
  const step = Number(value) > Number(other) ? -1 : 1;
  if (other instanceof Date) want(value, name, record(new Date(other.getTime() + step * DAY)));
  else if (typeof other === 'number') want(value, name, other === 0 && step < 0 ? 0 : other + step);
}

type Operands = [left: never, right: never];

const OPERATORS: Record<string, (...operands: Operands) => boolean> = {
  '===': (a, b) => same(a, b) ?? a === b,
  '!==': (a, b) => !(same(a, b) ?? a === b),
  // biome-ignore lint/suspicious/noDoubleEquals: it stands for the application's own operator
  '==': (a, b) => same(a, b) ?? a == b,
  // biome-ignore lint/suspicious/noDoubleEquals: it stands for the application's own operator
  '!=': (a, b) => !(same(a, b) ?? a == b),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** Each read makes a new stand-in, so two are the same when their paths are. */
function same(a: unknown, b: unknown): true | undefined {
  return (pathOf(a) !== undefined && pathOf(a) === pathOf(b)) || undefined;
}

export function compareAtRunTime(operator: string, a: never, b: never, nameOfA: string, nameOfB: string): boolean {
  const note = operator.length === 1 || /[<>]/.test(operator) ? wantBeyond : wantEqual;
  note(a, nameOfA, b);
  note(b, nameOfB, a);
  return OPERATORS[operator]?.(a, b) ?? false;
}

/** For a `switch`, `list.includes(value)` and `table[value]`. */
export function among<Value>(value: Value, name: string, collection: () => unknown): Value {
  if (!sourceOf(value, name) || typeof value === 'number') return value;
  const options = optionsIn(collection).filter(isScalar);
  const others = options.filter((option) => option !== value);
  for (const option of others.slice(0, MOST_OPTIONS).reverse()) want(value, name, option);
  return value;
}

/** For `text.startsWith(piece)` and its kin, and `list.includes(piece)`. */
export function part(piece: Json, name: string, whole: () => unknown): Json {
  const text = whole();
  if (typeof text === 'string' && !text.includes(String(piece))) want(text, name, piece);
  return piece;
}

function optionsIn(collection: () => unknown): unknown[] {
  try {
    const held = collection();
    if (typeof held !== 'object' || held === null) return [];
    if (Array.isArray(held)) return held;
    return held instanceof Set || held instanceof Map ? [...held.keys()] : Object.keys(held);
  } catch {
    return [];
  }
}

/** A stand-in is of whichever type of data the code checks for. */
export function typeAtRunTime(actual: string, expected: string, name: string, read: () => unknown): string {
  // A reference is an id until it is expanded.
  if (actual === 'string' && sourceOf(read(), name)?.subject === 'payload') want(read(), name, {});
  const adapts = actual === 'function' && /^(string|number|object)$/.test(expected) && pathOf(read()) !== undefined;
  return adapts ? expected : actual;
}
