// How code uses a named list or table, which says whether its entries are choices or only classify a value.
import { escapePattern, lineBefore } from '../../../languages/code-text.ts';
import type { SearchedFile } from './searched-files.ts';

export interface CollectionUse {
  /** It asks whether something is in it. */
  isSearched: boolean;
  /** It goes through its keys, or refuses what is not among them. */
  isListed: boolean;
  /** It does anything but search it. */
  isRead: boolean;
}

const DECLARED = /^\s*(?:import|from|export \{|use)\b.*$|^\s*["']?$/;
const SEARCHED_BEFORE = /(?:\bin |\b(?:in_array|[cC]ontains|includes|startswith)\([^()]*)[\w.:$>-]*$/;
const SEARCHED_AFTER = /^\??\.(?:includes?|has|contains|some|any|indexOf)\b/i;
const LISTED_BEFORE =
  /(?:\b(?:keys|entries|list|sorted|array_keys)\(|\bfor\b.*\b(?:in|of|range) |keyof typeof )[\w.:$>-]*$/;
const LISTED_AFTER = /^\.(?:keys|items|keySet|entries)\b/i;

const REFUSAL = /\b(?:throw|raise|abort|panic|Errorf|errors\.New)\b|assert|invalid|unsupported|not supported/i;
const NEGATED = /(?:\bnot (?:\w+ )?in |\bunless |!)[^&|]*$/;

/** Whether the test at an offset refuses what is not in a collection, which is then all that users may choose. */
export function refusesOthers(code: string, start: number, end: number): boolean {
  const before = lineBefore(code, start);
  const lines = code.slice(end, end + 300).split('\n');
  if (/assert/i.test(before)) return true;
  if (NEGATED.test(before)) return REFUSAL.test(before + lines.slice(0, 3).join(' '));
  return /\breturn\b/.test(lines[1] ?? '') && /\binvalid|unsupported/i.test(lines.slice(2, 5).join(' '));
}

export function useOfCollection(name: string, files: readonly SearchedFile[]): CollectionUse {
  const reading = { isSearched: false, isListed: false, isRead: false };
  const pattern = new RegExp(String.raw`(?<![\w$])${escapePattern(name)}\b`, 'g');
  for (const { code } of files.filter(({ text, isSettings }) => !isSettings && text.includes(name))) {
    for (const { index } of code.matchAll(pattern)) {
      const [before, after] = [lineBefore(code, index), code.slice(index + name.length, index + name.length + 80)];
      const isSearch = SEARCHED_BEFORE.test(before) || SEARCHED_AFTER.test(after);
      if (LISTED_BEFORE.test(before) || LISTED_AFTER.test(after) || (isSearch && refusesOthers(code, index, index)))
        Object.assign(reading, { isListed: true, isRead: true });
      else if (isSearch) reading.isSearched = true;
      else if (!/^(?:\s*:[^=\n]*| [\w.[\]]+)?\s*=[^=]/.test(after) && !(DECLARED.test(before) && !/^[.[]/.test(after)))
        reading.isRead = true;
    }
  }
  return reading;
}
