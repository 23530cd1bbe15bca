// Plausible values by member name. One name always gives one value, so a field that moves still agrees with itself,
// and a reference agrees with the id of what it refers to.

import { DAY, NOW, numberFrom } from '../../languages/world.ts';
import { utcDay } from '../../text/day.ts';
import { nounOf, snakeCase } from '../../text/names.ts';

/** What is known about the place that a value is for. */
export interface Slot {
  name: string;
  /** The named type that has the member. */
  owner?: string;
  format?: string;
  /** Changes every value: for the later items of a list, and for the pair that is held back. */
  seed: number;
}

const TIME = /(^|_)(at|date|time|timestamp|created|updated|start|end|expires|anchor|until|since)$|_on$/;
const FUTURE = /end|expir|due|next|until|cancel_at|renew/;

export function idOf(noun: string, seed: number): string {
  return `${noun.slice(0, 3)}_${100_000 + numberFrom(`${noun}${seed}`, 900_000)}`;
}

function timeOf(name: string, seed: number): number {
  const distance = 10 * DAY + numberFrom(name, 15 * 24) * 3_600_000 + seed * DAY;
  return FUTURE.test(name) ? NOW + distance : NOW - distance;
}

const TEXTS: [RegExp, (name: string, seed: number) => string][] = [
  [/^date$/, (name, seed) => utcDay(timeOf(name, seed))],
  [TIME, (name, seed) => new Date(timeOf(name, seed)).toISOString()],
  [/email$/, (_, seed) => `customer${seed || ''}@example.test`],
  [/(^|_)(url|uri|link|pdf|href)$/, (name, seed) => `https://example.test/${name}/${seed}`],
  [/currency(_code)?$/, () => 'usd'],
  [/country(_code)?$/, () => 'US'],
  [/phone(_number)?$/, (_, seed) => `+1555010${1000 + seed}`],
  [/^uuid$/, (name, seed) => `00000000-0000-4000-8000-${String(numberFrom(name + seed, 1e9)).padStart(12, '0')}`],
  [/^(status|state)$/, () => 'active'],
  [/(^|_)(amount|total|price_amount|decimal)$/, (name, seed) => String(numberOf({ name, seed }))],
  [/(^|_)(name|title|description|text|content|message|summary|body)$/, (name, seed) => `Some ${name} ${seed + 1}`],
];

export function sampleTextOf({ name, owner, format, seed }: Slot): string {
  const words = snakeCase(name);
  if (words === 'id') return idOf(nounOf(owner ?? 'object'), seed);
  const hints = format ? [snakeCase(format), words] : [words];
  const rule = hints.map((hint) => TEXTS.find(([pattern]) => pattern.test(hint))).find(Boolean);
  return rule ? rule[1](words, seed) : idOf(words.replace(/_id$/, ''), seed);
}

export function numberOf({ name, format, seed }: Slot): number {
  const words = snakeCase(name);
  if (/unix|epoch/i.test(format ?? '') || TIME.test(words)) return timeOf(words, seed) / 1000;
  if (/^(index|page|offset|total_pages|interval_count)$/.test(words)) return words === 'index' ? 0 : 1;
  if (/quantity|count|days|percent/.test(words)) return 2 + numberFrom(words, 7) + seed;
  return 1000 + 10 * numberFrom(`${words}${seed}`, 800);
}

export function booleanOf({ name }: Slot): boolean {
  return /^(is_)?(ok|paid|active|enabled|captured|success|succeeded|verified|completed?|valid)$/.test(snakeCase(name));
}

/** Values of an enumeration with which handlers usually go on, most telling first. */
const GOOD = ['active', 'paid', 'succeeded', 'complete', 'completed', 'success', 'subscription', 'recurring', 'month'];

/** A tag that names one of the `concerned` members comes first: it says that the member is the one that is filled. */
export function preferred<Value>(options: Value[], concerned: Iterable<string>): Value | undefined {
  const byRank = [
    ...[...concerned].map((name) => options.find((option) => String(option).startsWith(name))),
    ...GOOD.map((good) => options.find((option) => String(option).toLowerCase() === good)),
  ];
  return byRank.find((option) => option !== undefined) ?? options.find((option) => option !== '') ?? options[0];
}

/** Members that would say that something failed, is over, or has another page. */
export function isUsuallyEmpty(name: string): boolean {
  return /^deleted|errors?$|^failure|^(cancell?ed|ended|paused|voided)_at$|^next(_(page|cursor|link|url).*)?$|cursor$|page_token$|^refusal$/.test(
    snakeCase(name),
  );
}
