// What a terminal and Markdown both say around the findings. Its text is others' and raw.

import { CONFIG_FILE } from '../checkout/config.ts';
import { groupsOf } from '../platform/groups.ts';
import { titleOf } from '../repository/pull/titles.ts';
import type { Finding, FindingSite, FindingStanding, Findings } from '../schema/findings.ts';
import { FLEET_LABELS, type Impact } from '../schema/vocabulary.ts';
import { deadlineOf, isProven } from '../specs/impact.ts';
import { plural, relativeTime } from '../text/words.ts';

export interface Section {
  title: string;
  /** How an annotation shows it. Absent for what needs no attention. */
  level?: FindingSite['level'];
  lines: string[];
}

const MOST_LINES = 10;
const MOST_PLACES = 3;

export const STANDING_WORDS: Record<FindingStanding, string> = {
  due: 'due',
  later: 'not due yet',
  snoozed: 'snoozed',
  noted: 'not run',
  passed: 'passed',
};

/** The verdict alone could read as clear where it is not. */
export function headlineOf({ state, verdict, advisory }: Findings): string {
  // The reason that follows says what is not covered.
  const cause = state === 'not-covered' ? 'incomplete coverage' : FLEET_LABELS[state];
  const label = state === 'clear' || state === 'failing' ? cause : `not clear: ${cause}`;
  const notes = [...(['SKIP', 'PASS', 'FAIL'].includes(verdict) ? [] : [verdict]), ...(advisory ? ['advisory'] : [])];
  return label.replace(/^./, (first) => first.toUpperCase()) + (notes.length > 0 ? ` (${notes.join(', ')})` : '');
}

/** Those that are shown in full. */
export function isOpen({ standing }: Pick<Finding, 'standing'>): boolean {
  return standing === 'due' || standing === 'later';
}

function some(items: string[], most: number): string[] {
  return items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : items;
}

/** One line for each change. */
function sitesThat(standing: FindingStanding, { findings }: Findings): string[] {
  return findings.flatMap(({ spec, sites }) => {
    const own = sites.filter((site) => site.standing === standing);
    return [...groupsOf(own, ({ summary }) => summary)].map(([summary, group]) => {
      const places = some([...new Set(group.map(({ file, line }) => `${file}:${line}`))], MOST_PLACES);
      return `${titleOf(spec)}: ${summary} At ${places.join(', ')}.`;
    });
  });
}

function unaffectedLines({ unaffected }: Findings): string[] {
  return [...groupsOf(unaffected, ({ provider }) => provider)].flatMap(([provider, specs]) =>
    specs.length > MOST_PLACES ? `${specs.length} specs of ${provider}` : specs.map(titleOf),
  );
}

function snoozeLines({ snoozes }: Findings, wanted: Findings['snoozes'][number]['state']): string[] {
  return snoozes
    .filter(({ state }) => state === wanted)
    .map(({ spec, change, until, reason }) => `${change ?? spec}, until ${until}: ${reason}`);
}

function pendingLine(draft: Findings['pending'][number], now: number): string {
  const counts = (['breaking', 'risky'] as const)
    .filter((kind) => draft[kind] > 0)
    .map((kind) => `${draft[kind]} ${kind}`);
  const age = relativeTime(Math.min(Date.parse(draft.createdAt), now - 1000), now);
  return `${titleOf(draft)}: ${counts.join(' and ')}, drafted ${age}.`;
}

/** One line for each change of a draft that touches the code. */
function advisoryLines(draft: Findings['pending'][number]): string[] {
  const byChange = [...groupsOf(draft.sites, ({ changeId }) => changeId).values()];
  if (byChange.length === 0) return [`${titleOf(draft)}: it tells the same as another draft.`];
  return byChange.map((sites) => {
    const { summary, exposure, exposedOn = null } = sites[0];
    const places = some([...new Set(sites.map(({ file, line }) => `${file}:${line}`))], MOST_PLACES);
    const effect = `${sites.some(isProven) ? 'Breaks' : 'May break'} ${deadlineOf({ exposure, due: exposedOn })}`;
    return `${titleOf(draft)}: ${summary} ${effect}: ${places.join(', ')}.`;
  });
}

function bumpLines({ bumps }: Findings, ...bases: Findings['bumps'][number]['basis'][]): string[] {
  return bumps
    .filter(({ basis }) => bases.includes(basis))
    .map(({ kind, name, from, to, reason }) =>
      from === '?' ? `${name}: ${reason}` : `${name} ${kind === 'apiVersion' ? 'API ' : ''}${from} → ${to}: ${reason}`,
    );
}

/** The least pressing first. Each has at `most` so many lines, and then their count. */
export function sectionsOf(result: Findings, { most = MOST_LINES, now = Date.now() } = {}): Section[] {
  const { coverage, pending, untrusted, skipped } = result;
  const reasons = (covered: boolean) =>
    coverage.filter((each) => each.covered === covered && !each.signs).map(({ reason }) => reason);
  const draftsThat = (impact: Impact) => pending.filter((draft) => draft.impact === impact);
  const drafts = draftsThat('unchecked').sort((a, b) => Number(b.breaking > 0) - Number(a.breaking > 0));
  const cleared = draftsThat('clear').length;
  const sections: Section[] = [
    { title: 'Other bumps', lines: bumpLines(result, 'ignored') },
    { title: 'Bumps checked', lines: bumpLines(result, 'verified', 'local') },
    { title: 'Covered', lines: reasons(true) },
    {
      title: 'Touch no line',
      lines: unaffectedLines(result),
    },
    {
      title: 'Drafts checked',
      lines: cleared > 0 ? [`${plural(cleared, 'draft breaks', 'drafts break')} no line.`] : [],
    },
    { title: 'Skipped', lines: skipped.map((spec) => `${titleOf(spec)}: ${spec.reason}`) },
    { title: 'Passed', lines: sitesThat('passed', result) },
    { title: 'Worth a look (no single behaviour to run)', lines: sitesThat('noted', result) },
    {
      title: 'Dismissed',
      lines: (result.dismissed ?? []).map(({ file, change, reason }) => `${file ?? change}: ${reason}`),
    },
    { title: 'Snoozed', lines: sitesThat('snoozed', result) },
    { title: 'Snoozes', level: 'notice', lines: snoozeLines(result, 'active') },
    { title: `Snoozes that can be removed from ${CONFIG_FILE}`, lines: snoozeLines(result, 'unused') },
    { title: 'Expired snoozes', level: 'warning', lines: snoozeLines(result, 'expired') },
    {
      title: 'Services that are not watched',
      lines: coverage.filter(({ signs }) => signs).map(({ reason }) => reason),
    },
    { title: 'Warnings', level: 'warning', lines: result.warnings },
    {
      title: 'Not checked (read these yourself)',
      level: 'warning',
      lines: result.unchecked
        .toSorted((a, b) => Number(b.blocking) - Number(a.blocking))
        .map(({ spec, summary, reason, changeId }) => `${titleOf(spec)}: ${summary} ${reason} (Change ${changeId})`),
    },
    {
      title: 'Not covered',
      level: 'warning',
      lines: [...reasons(false), ...bumpLines(result, 'unknown'), ...(result.unread ?? [])],
    },
    {
      title: `Awaiting review (${plural(drafts.length, 'draft')} that may break this repository)`,
      level: 'warning',
      lines: drafts.map((draft) => pendingLine(draft, now)),
    },
    {
      title: 'Advisory: drafts that touch this code (not reviewed, and nothing was run)',
      level: 'warning',
      lines: draftsThat('touches').flatMap(advisoryLines),
    },
    {
      title: "NOT TRUSTED, and not used. Tell the server's admin",
      level: 'error',
      lines: untrusted.map(({ id, provider, reason }) => `Spec ${id} of ${provider}: ${reason}`),
    },
  ];
  return sections.filter(({ lines }) => lines.length > 0).map((each) => ({ ...each, lines: some(each.lines, most) }));
}
