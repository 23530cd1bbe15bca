// Compares two recorded values structurally.
import { own } from '../../diff/graph/resolve.ts';
import type { Recorded } from '../../languages/protocol.ts';
import { isJsonObject } from '../payloads/generate.ts';
import { CHANGED_MEMBERS, GONE } from '../payloads/pair.ts';
import { parsedJson } from '../payloads/requests.ts';

export interface ValueDifference {
  kind: 'lost' | 'gained' | 'changed';
  path: string;
  old: Recorded | undefined;
  next: Recorded | undefined;
}

const TAGS = /^(undefined|NaN|date|standIn|function|error|opaque)$/;

export function recordedTagOf(value: Recorded | undefined): string | undefined {
  return isJsonObject(value) && typeof value.$ === 'string' && TAGS.test(value.$) ? value.$ : undefined;
}

/** What a date becomes when it is made from null or 0. */
const EPOCH = /^1970-01-01[T ]00:00:00/;
/** What a missing value becomes in text, in JavaScript and in Python. */
const MISSING_IN_TEXT = /(?<![a-z])(undefined|null|NaN|None|Invalid Date)(?![a-z])/g;

function isEmpty(value: Recorded | undefined): boolean {
  if (value === undefined || value === null || value === '') return true;
  if (typeof value === 'string') return EPOCH.test(value);
  if (recordedTagOf(value) === 'date') return isJsonObject(value) && isEmpty(value.value);
  return recordedTagOf(value) === 'undefined' || recordedTagOf(value) === 'NaN';
}

function isInvalid(value: Recorded | undefined): boolean {
  return recordedTagOf(value) === 'NaN' || (recordedTagOf(value) === 'date' && isEmpty(value));
}

/** Text around JSON, as in a log line or a serialised column. */
function splitAroundJson(text: string): Recorded | undefined {
  const [, before = '', json = '', after = ''] = /^([^[{]*)(.*[\]}])(.*)$/s.exec(text.slice(0, 1 << 20)) ?? [];
  const value = parsedJson(json);
  return value === undefined || before + after === '' ? value : { before, json: value, after };
}

/** Whether a field of delimited text, such as a CSV row or a query string, has become empty. */
function hasEmptiedField(old: string, next: string): boolean {
  const [before = [], after = []] = [old, next].map((text) => text.split(/[,;|&=\t\n]/));
  return before.length === after.length && after.some((field, at) => field === '' && before[at] !== '');
}

function compareTexts(old: string, next: string, path: string): ValueDifference[] {
  const [oldParts, nextParts] = [splitAroundJson(old), splitAroundJson(next)];
  if (oldParts !== undefined && nextParts !== undefined) return compareRecorded(oldParts, nextParts, path);
  // A payload printed in some other notation.
  if (old.includes(CHANGED_MEMBERS) && next.includes(CHANGED_MEMBERS)) return [];
  const missing = (text: string) => text.match(MISSING_IN_TEXT)?.length ?? 0;
  const isLost = missing(next) > missing(old) || hasEmptiedField(old, next);
  return [{ kind: isLost ? 'lost' : 'changed', path, old, next }];
}

export function compareRecorded(old: Recorded | undefined, next: Recorded | undefined, path = ''): ValueDifference[] {
  if (old === next || JSON.stringify(old) === JSON.stringify(next)) return [];
  if (isEmpty(old) && isEmpty(next) && (!isInvalid(next) || isInvalid(old))) return [];
  if (isEmpty(next)) return [{ kind: 'lost', path, old, next }];
  if (isEmpty(old)) return [{ kind: 'gained', path, old, next }];
  if (typeof old === 'string' && typeof next === 'string') return compareTexts(old, next, path);
  if (Array.isArray(old) && Array.isArray(next)) {
    const length = Math.max(old.length, next.length);
    return Array.from({ length }, (_, at) => compareRecorded(old[at], next[at], `${path}[${at}]`)).flat();
  }
  if (!isJsonObject(old) || !isJsonObject(next) || recordedTagOf(old) || recordedTagOf(next))
    return [{ kind: 'changed', path, old, next }];
  const passedThrough = [own(old, CHANGED_MEMBERS), own(next, CHANGED_MEMBERS)].flat();
  return [...new Set([...Object.keys(old), ...Object.keys(next)])].flatMap((key) => {
    const [before, after] = [own(old, key), own(next, key)];
    // A payload's own member is absent or plain JSON. Anything else there was computed by the application.
    const isMarked = passedThrough.includes(key) || (passedThrough.includes(GONE + key) && (after ?? null) === null);
    const isUntouched = isMarked && !recordedTagOf(after) && !recordedTagOf(before);
    return isUntouched || key === CHANGED_MEMBERS ? [] : compareRecorded(before, after, `${path}.${key}`);
  });
}
