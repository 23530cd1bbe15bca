// Where one version stands against the step in which a change arrived.

import { packageSystemOf } from '../languages/languages.ts';
import type { InstalledPackage } from '../languages/packages.ts';
import { compareNumbered } from '../languages/versions.ts';
import type { Exposure } from '../schema/vocabulary.ts';

export interface Standing {
  exposure: Exposure;
  /** One sentence. */
  reason: string;
  /** With the exposure `date`: the day on which it breaks. */
  date?: string;
}

/** `from` is the last version known without the change, and `to` the first known with it. */
export interface VersionStep {
  from?: string;
  to: string;
}

/** `fact` says what the repository has, as the first half of a sentence. */
function against(version: string, { from, to }: VersionStep, compare: typeof compareNumbered, fact: string): Standing {
  if (compare(version, to) >= 0) return { exposure: 'now', reason: `${fact}, which has this change.` };
  if (from === undefined || compare(version, from) <= 0) {
    return { exposure: 'upgrade', reason: `${fact}; the change arrives with an upgrade to ${to}.` };
  }
  return { exposure: 'unknown', reason: `${fact}, and the change came somewhere between ${from} and ${to}.` };
}

/** A version that is a date compares only with one written the same way round: `06/20/2026` is not before `2025-03-31`. */
function canCompare(version: string, other: string): boolean {
  const [first, othersFirst = ''] = [version, other].map((text) => /\d+/.exec(text)?.[0]);
  return first !== undefined && (!/^20\d\d/.test(othersFirst) || first.length === othersFirst.length);
}

export function apiVersionStanding(version: string, step: VersionStep, fact: string): Standing {
  if (!canCompare(version, step.to))
    return { exposure: 'unknown', reason: `${fact}, which cannot be compared with ${step.to}.` };
  return against(version, step, compareNumbered, fact);
}

export function packageStanding(
  { ecosystem, name, version, range, file }: InstalledPackage,
  step: VersionStep,
): Standing {
  const versioning = packageSystemOf(ecosystem).versioning;
  const comparable = [step.to, step.from ?? step.to].every(versioning.isVersion);
  const compare = comparable ? versioning.compare : compareNumbered;
  if (version) {
    // A patch of the release that a step starts from has none of what a later line brought.
    const isPatch = lineOf(version) === lineOf(step.from ?? '') && lineOf(version) !== lineOf(step.to);
    return against(version, isPatch ? { to: step.to } : step, compare, `${file} has ${name} ${version}`);
  }
  if (range === undefined || !comparable || !(range === 'latest' || versioning.isRange(range))) {
    return { exposure: 'unknown', reason: `${file} does not say which release of ${name} is installed.` };
  }
  const fact = `${file} allows ${/\d/.test(range) ? `${name} ${range}` : `any version of ${name}`}`;
  if (range === 'latest' || versioning.satisfies(step.to, range)) {
    return { exposure: 'now', reason: `${fact} and nothing locks it, so a fresh install has this change.` };
  }
  return against(versioning.floor(range) ?? '0.0.0', step, compare, fact);
}

function lineOf(version: string): string {
  return version.split('.', 2).join('.');
}

/** For a site that may be using any of several clients. */
export function agreed([first, ...rest]: Standing[]): Standing | undefined {
  const other = rest.find(({ exposure }) => exposure !== first?.exposure);
  if (!first || !other) return first;
  return { exposure: 'unknown', reason: `It depends on the client that is used. ${first.reason} ${other.reason}` };
}
