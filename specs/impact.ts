// How pressing a finding is, and the words for it, wherever the service shows one.
import type { FindingDetail, ReleaseImpact } from '../schema/resources/findings.ts';
import type { Impact, Verdict } from '../schema/vocabulary.ts';
import { plural } from '../text/words.ts';

type Timing = Pick<FindingDetail, 'verdict' | 'due' | 'exposure'>;

const SHOWN_REPOSITORIES = 3;
const UNDATED_ORDER = ['now', 'date', 'unknown', 'upgrade'];
const UNDATED_WORDS = { now: 'now', date: 'on a later date', unknown: 'at an unknown time', upgrade: 'at an upgrade' };

export const isProven = ({ verdict }: { verdict: Verdict }) => verdict.startsWith('FAIL');

/**
 * A key that sorts by deadline: what fails already, then what has a date, then the rest by how soon it may come.
 * It is all digits, so that every database collation sorts it alike.
 */
export function urgencyOf(finding: Timing): string {
  const { verdict, due, exposure } = finding;
  const strength = isProven(finding) ? 0 : verdict === 'SKIP' ? 2 : 1;
  if (due) return `1${due.replaceAll('-', '')}${strength}`;
  if (exposure === 'now' && isProven(finding)) return '0';
  return `${verdict === 'SKIP' ? 3 : 2}${UNDATED_ORDER.indexOf(exposure)}${strength}`;
}

/** "on 2027-04-02", "since 2026-11-30", "at an upgrade". */
export function deadlineOf({ due, exposure }: Omit<Timing, 'verdict'>): string {
  return due ? `${exposure === 'now' ? 'since' : 'on'} ${due}` : UNDATED_WORDS[exposure];
}

export function nextStepOf(finding: Timing & Pick<FindingDetail, 'status' | 'snoozed'>): string {
  const { status, snoozed, verdict, due, exposure } = finding;
  if (status === 'draft') return 'Review the draft. Until it is promoted, no build fails for it.';
  if (snoozed) return 'It is snoozed in headwater.yaml. Fix it before the snooze ends.';
  if (verdict === 'SKIP') return 'Read the lines that "headwater pull" lists: there is no single behaviour to run.';
  if (!isProven(finding)) return 'Run "headwater pull" in the repository: it says what would decide it.';
  const when = exposure === 'upgrade' ? 'with the upgrade' : exposure === 'date' && due ? `before ${due}` : 'now';
  return `Fix it ${when}: run "headwater repair" in the repository.`;
}

type Touch = Timing & Pick<FindingDetail, 'repository' | 'sites' | 'summary'>;

/** `findings` are the most pressing first. */
export function impactOfFindings(findings: readonly Touch[]): Omit<ReleaseImpact, 'state'> {
  const [lead] = findings;
  return {
    repositories: [...new Set(findings.map(({ repository }) => repository))],
    sites: findings.reduce((total, { sites }) => total + sites, 0),
    first: lead && { summary: lead.summary, verdict: lead.verdict, due: lead.due, exposure: lead.exposure },
  };
}

/** "acme/shop, acme/api: 3 places, on 2027-04-02". Empty for a release that touches no repository. */
export function impactLine({ repositories, sites, first }: Omit<ReleaseImpact, 'state'>): string {
  if (!first) return '';
  const others = repositories.length - SHOWN_REPOSITORIES;
  const names = repositories.slice(0, SHOWN_REPOSITORIES).join(', ') + (others > 0 ? ` and ${others} more` : '');
  return `${names}: ${plural(sites, 'place')}, ${deadlineOf(first)}`;
}

/**
 * The impact of the releases that the queue lists; the rest are folded. Undefined where it lists them all, since no
 * repository has checked any.
 */
export function leadingImpact({ touches, clear }: Record<Impact, number>): Impact | undefined {
  if (touches > 0) return 'touches';
  return clear > 0 ? 'unchecked' : undefined;
}

/** The one line for the releases that the queue does not list, if there are any. */
export function foldedLine(impacts: Record<Impact, number>): string | undefined {
  const leading = leadingImpact(impacts);
  const unchecked = leading === 'touches' ? impacts.unchecked : 0;
  const parts = [
    impacts.clear > 0 && plural(impacts.clear, 'release touches no repository', 'releases touch no repository'),
    unchecked > 0 && `${plural(unchecked, 'release has', 'releases have')} not been checked by every repository`,
  ].filter(Boolean);
  return parts.length > 0 ? `${parts.join(', and ')}.` : undefined;
}
