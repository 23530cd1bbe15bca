// Reads a heading, title or tag as the name of a release.
import { type DateOrder, findDates, leadingDay, leadingMonth } from './dates.ts';
import type { NotedRelease } from './notes.ts';
import { type FoundVersion, findVersion, isPrerelease } from './versions.ts';

export interface Heading extends Pick<NotedRelease, 'version' | 'date' | 'month' | 'package' | 'stage' | 'apiVersion'> {
  /** Nothing but a date or a word such as "Version" comes before the version. */
  leads: boolean;
  /** It has no words besides the version and the date. */
  bare: boolean;
}

const LONGEST = 300;
const FILLER =
  /\b(?:versions?|ver|released?|releases|notes|changes|changelog|what['’]s new|new|in|for|on|published|posted|date|latest|week of|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|\d+ min(?:ute)?s? read|t?\d\d?:\d\d[\d:.+z-]*|am|pm|utc|gmt)\b/gi;
/** Words that make a heading a sentence about a version or a date, and not its name. */
const SENTENCE =
  /\b(?:to|from|of|with|since|before|after|until|by|and|is|are|drop\w*|support\w*|requir\w+|upgrad\w+|migrat\w+|bump\w*|add\w*|remov\w+|fix\w*|updat(?:e|ed|ing))\b/i;
const UNRELEASED =
  /^\W*(?:unreleased|upcoming|next(?: release| version)?|in development|master|main|head)\W*$|\b(?:unreleased|not yet released|tbd)\b/i;
/** What precedes a date that is not the day of the release. */
const DEADLINE = /\b(?:before|after|until|by|since|(?<!(?:released|published|posted) )on) $/i;
const API_REVISION = /\b(?:revision|api version) (\d{4}-\d\d-\d\d[\w.]*)/i;

const words = (text: string) => text.replace(FILLER, ' ').match(/\p{L}[\p{L}\d]*/gu) ?? [];

/** Undefined when it names no release. `year` completes a heading such as "May 6". */
export function readHeading(written: string, order?: DateOrder, year?: string): Heading | undefined {
  const text = written.slice(0, LONGEST).replaceAll('`', '');
  const [found] = findDates(text, order);
  const rest = found ? `${text.slice(0, found.start)} ${text.slice(found.end)}` : text;
  const date = found?.date ?? (year ? leadingDay(text, year) : undefined);
  const named = findVersion(rest);
  if (named && namesRelease(named, found !== undefined)) return versionHeading(named, text, date);

  const unversioned = { version: null, date: null, leads: false, bare: words(rest).length === 0 };
  if (date && !DEADLINE.test(text.slice(0, found?.start ?? 0))) return { ...unversioned, date };
  const month = leadingMonth(text);
  if (month) return { ...unversioned, month, bare: words(text).length <= 1 };
  return UNRELEASED.test(text) ? { ...unversioned, stage: 'unreleased' } : undefined;
}

/** In "Drop Python 3.8", "Meet Atlas 4.5" and "2025-03-04: Atlas-4.5 retired", the number belongs to the story. */
function namesRelease({ version, before, after }: FoundVersion, dated: boolean): boolean {
  const [wordsBefore, wordsAfter] = [words(before).length, words(after).length];
  if (wordsBefore === 0) return true;
  if (wordsBefore > 4 || SENTENCE.test(before.replace(FILLER, ''))) return false;
  if (version.split('.').length > 2) return !dated || wordsAfter === 0;
  return wordsBefore === 1 && wordsAfter === 0 && !before.endsWith('-') && !before.includes(':');
}

function versionHeading({ version, before, after }: FoundVersion, text: string, date: string | undefined): Heading {
  const leads = words(before).length === 0;
  return {
    version,
    date: date ?? dateBeside(version, after),
    package: leads ? undefined : before.replace(/^[^\w@]+|\b(?:version|release)\b/gi, '').replace(/\W{1,9}$/, ''),
    apiVersion: API_REVISION.exec(text)?.[1],
    stage: stageOf(text, version),
    leads,
    bare: leads && words(after).length === 0,
  };
}

export function saysWithdrawn(title: string): boolean {
  return /\b(?:yanked|withdrawn|retracted|do not use)\b|[[(]deprecated\b/i.test(title);
}

function stageOf(text: string, version: string): NotedRelease['stage'] {
  if (UNRELEASED.test(text)) return 'unreleased';
  if (saysWithdrawn(text)) return 'yanked';
  return isPrerelease(version) ? 'prerelease' : undefined;
}

/** 2024.05.01 is a date only beside a version, and 2025-03-31.basil carries its own. */
function dateBeside(version: string, after: string): string | null {
  const written = /^(.{10})\.[a-z]/.exec(version)?.[1] ?? after.replaceAll('.', '-');
  return findDates(written)[0]?.date ?? null;
}
