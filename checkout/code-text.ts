// Looking through code without parsing it: an inventory must cost much less than a scan.

import type { Place } from '../inventory/inventory.ts';
import type { Language } from './files.ts';

export interface Code {
  path: string;
  language?: Language;
  text: string;
}

/** Beyond this, a line is generated, and looking back along it for each match would take quadratic time. */
const LOOK_BACK = 400;
const NEWLINE = 10;

export function lineBefore(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - LOOK_BACK), index);
  return before.slice(before.lastIndexOf('\n') + 1);
}

/** The matches of a global pattern that are not in a comment. */
export function* matchesIn({ text, language }: Code, pattern: RegExp): Iterable<RegExpExecArray> {
  const comment = language === 'javascript' ? /^\s*\*|(?:^|[\s;{])\/[/*]/ : /(?:^|\s)#/;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (!comment.test(lineBefore(text, match.index))) yield match;
  }
}

/** Matches come in order, so counting goes on from the last place that was asked for. */
const counted = new WeakMap<Code, { index: number; line: number }>();

export function placeOf(code: Code, index: number): Place {
  const last = counted.get(code);
  let { index: at, line } = last && last.index <= index ? last : { index: 0, line: 1 };
  for (; at < index; at += 1) if (code.text.charCodeAt(at) === NEWLINE) line += 1;
  counted.set(code, { index, line });
  return { file: code.path, line };
}

export function escapePattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** Whether a name such as `@ai-sdk/acme` or `ACME_API_KEY` has these words in it. */
export function hasWords(name: string, words: string): boolean {
  const spaced = (text: string) =>
    ` ${text
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, ' ')
      .trim()} `;
  return spaced(name).includes(spaced(words));
}

const CALL_LOOK_BACK = 2000;

/** The call of the nearest parenthesis that is still open at `index`. */
export function callAround(text: string, index: number): { callee: string; index: number } | undefined {
  let depth = 0;
  for (let at = index - 1; at >= Math.max(0, index - CALL_LOOK_BACK); at -= 1) {
    if (text[at] === ')') depth += 1;
    else if (text[at] === '(' && depth-- === 0) {
      const callee = /[\w$.]+(?:\([^()]*\))?$/.exec(lineBefore(text, at))?.[0];
      return callee ? { callee, index: at } : undefined;
    }
  }
  return undefined;
}
