// All that the result of `check` or `pull` does not cover, a line each and the gravest first. Its text is others' and raw.

import { groupsOf } from '../platform/groups.ts';
import type { Coverage, Findings, NamedSpec } from '../schema/findings.ts';
import { stepTitle } from '../specs/step-title.ts';
import { plural } from '../text/words.ts';
import { isOpen } from './sections.ts';

const MOST_TITLES = 2;

const titleOf = (spec: NamedSpec) => (spec.from === null ? spec.provider : stepTitle(spec).replace(' → ', ' to '));

/** The first of several, with how many follow. */
function firstOf([first, ...others]: readonly string[], noun: string): string {
  return others.length > 0 ? `(1 of ${plural(others.length + 1, noun)}) ${first}` : (first ?? '');
}

/** Each is followed by the names of all that share the cause. The gravest come first. */
const SHARED_CAUSES: Record<NonNullable<Coverage['cause']>, string> = {
  unreachable: 'Sources that could not be read',
  'needs-server': 'APIs whose changed fields only a server can follow',
  'other-registry': 'SDKs outside npm and PyPI',
  'no-source': 'Providers with no source in the catalog',
};

function uncoveredLines({ coverage }: Findings): string[] {
  const uncovered = coverage.filter(({ covered, signs }) => !covered && !signs);
  const shared = Object.entries(SHARED_CAUSES).flatMap(([cause, title]) => {
    const own = uncovered.filter((entry) => entry.cause === cause);
    const reasons = own.map(({ reason }) => reason);
    if (own.length < 2) return reasons;
    const names = [...new Set(own.map((entry) => entry.package?.name ?? entry.provider))];
    const example = cause === 'unreachable' ? [firstOf(reasons, 'source')] : [];
    return [`${title}: ${names.join(', ')}.`, ...example];
  });
  return [...uncovered.filter(({ cause }) => !cause).map(({ reason }) => reason), ...shared];
}

function unanalysedLines({ findings }: Findings): string[] {
  const byProvider = groupsOf(findings.filter(isOpen), ({ spec }) => spec.provider);
  return [...byProvider].flatMap(([provider, own]) => {
    const places = [...new Set(own.flatMap(({ unanalysed = [] }) => unanalysed))];
    return places.length > 0 ? `${provider}: ${firstOf(places, 'place')}` : [];
  });
}

function changeLines({ unchecked }: Findings, blocking: boolean): string[] {
  const own = unchecked.filter((change) => change.blocking === blocking);
  const bySpec = groupsOf(own, ({ spec }) => titleOf(spec));
  // Nearly every upgrade has one, such as a newer runtime, and a line for each would crowd out the findings.
  if (!blocking && bySpec.size > MOST_TITLES) {
    const names = new Set(own.map(({ spec }) => (spec.from !== null && spec.source?.name) || spec.provider));
    return [`${own.length} changes to read yourself, which --details lists: of ${[...names].join(', ')}.`];
  }
  return [...bySpec].map(([title, changes]) => {
    const summaries = changes.map(({ summary }) => summary);
    return `${title}: ${firstOf(summaries, 'change')} Read ${changes.length > 1 ? 'them' : 'it'} yourself.`;
  });
}

export function notCheckedLines(result: Findings): string[] {
  const { untrusted, coverage, bumps, unread = [], pending, snoozes, warnings } = result;
  const unknown = coverage.filter(({ signs }) => signs).map(({ provider }) => provider);
  const drafts = pending.filter(({ impact }) => impact === 'unchecked');
  const waiting = `${plural(drafts.length, 'draft awaits', 'drafts await')} review, and could not be checked in full`;
  return [
    ...untrusted.map(({ id, provider, reason }) => `NOT TRUSTED, and not used: spec ${id} of ${provider}. ${reason}`),
    ...(unknown.length > 0 ? [`Services that Headwater does not know: ${unknown.join(', ')}.`] : []),
    ...uncoveredLines(result),
    ...bumps
      .filter(({ basis }) => basis === 'unknown')
      .map(({ name, from, to, reason }) => `${name}${from === '?' ? '' : ` ${from} to ${to}`}: ${reason}`),
    ...unanalysedLines(result),
    ...unread,
    ...changeLines(result, true),
    ...(drafts.length > 0 ? [`${waiting}: ${drafts.map(titleOf).join(', ')}.`] : []),
    ...changeLines(result, false),
    ...snoozes
      .filter(({ state }) => state === 'expired')
      .map(({ spec, change, until }) => `The snooze of ${change ?? spec} ended on ${until}.`),
    ...warnings,
  ];
}
