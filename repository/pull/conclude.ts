// The overall verdict, and the sentence that says all that keeps a repository from being clear. Pure.
import type { Findings } from '../../schema/findings.ts';
import type { ProviderReport } from '../../schema/resources/fleet.ts';
import type { Impact, Verdict } from '../../schema/vocabulary.ts';
import { plural } from '../../text/words.ts';
import { strongest } from '../../verify/verdict/judge.ts';
import type { JudgedDraft, JudgedFinding } from './findings.ts';
import { isFailure } from './standing.ts';

/** `Findings`, with all that the scan knows of each site. */
export type DetailedFindings = Omit<Findings, 'findings' | 'pending'> & {
  findings: JudgedFinding[];
  pending: JudgedDraft[];
};

type Parts = Omit<DetailedFindings, 'schemaVersion' | 'verdict' | 'state' | 'reason'>;

/** Of sites. A finding that rests on code that could not be analysed counts as one. */
export function countStandings(findings: Findings['findings']): ProviderReport['counts'] & { noted: number } {
  const counts = { failing: 0, undecided: 0, later: 0, snoozed: 0, noted: 0, passing: 0 };
  for (const finding of findings) {
    const { sites } = finding;
    const restsOnGap = !sites.some(({ standing }) => standing === finding.standing);
    for (const { standing, verdict } of restsOnGap ? [finding, ...sites] : sites) {
      if (standing === 'due') counts[isFailure(verdict) ? 'failing' : 'undecided'] += 1;
      else counts[standing === 'passed' ? 'passing' : standing] += 1;
    }
  }
  return counts;
}

/** What waits, is snoozed or could not be checked has no say, and keeps the rest from reading as a PASS. */
export function verdictOf({
  findings,
  unaffected,
  unchecked,
  untrusted,
}: Pick<Findings, 'findings' | 'unaffected' | 'unchecked' | 'untrusted'>): Verdict {
  const due = findings.filter(({ standing }) => standing === 'due').map(({ verdict }) => verdict);
  if (due.length + untrusted.length > 0) return strongest(untrusted.length > 0 ? [...due, 'INDETERMINATE'] : due);
  if (findings.some(({ standing }) => standing === 'later' || standing === 'snoozed')) return 'SKIP';
  if (unchecked.some(({ blocking }) => blocking)) return 'SKIP';
  return strongest([
    ...findings.map(({ verdict }) => verdict),
    unaffected.length + unchecked.length > 0 ? 'PASS' : 'SKIP',
  ]);
}

/** Worst first. */
function objections(parts: Parts): [state: Findings['state'], count: number, one: string, many: string][] {
  const { failing, undecided, later, snoozed } = countStandings(parts.findings);
  const uncovered = new Set(
    parts.coverage.filter(({ covered, signs }) => !covered && !signs).map(({ provider }) => provider),
  );
  // With no server, nobody else can have seen to a service that Headwater does not know.
  const strangers = parts.upgrades ? parts.coverage.filter(({ signs }) => signs) : [];
  const drafts = (impact: Impact) => parts.pending.filter((draft) => draft.impact === impact).length;
  const unknown = parts.bumps.filter(({ basis }) => basis === 'unknown');
  // What does not block matters when the bump is made. A pull would otherwise hold it against the repository for ever.
  const unchecked = parts.unchecked.filter(({ blocking }) => blocking || parts.bumps.length > 0);
  return [
    ['failing', failing, 'site fails', 'sites fail'],
    ['at-risk', parts.untrusted.length, 'spec cannot be trusted', 'specs cannot be trusted'],
    ['at-risk', undecided, 'site is undecided', 'sites are undecided'],
    ['at-risk', later, 'site waits for an upgrade or a later date', 'sites wait for an upgrade or a later date'],
    ['at-risk', snoozed, 'site is snoozed', 'sites are snoozed'],
    ['awaiting-review', drafts('touches'), 'unreviewed draft touches the code', 'unreviewed drafts touch the code'],
    ['awaiting-review', drafts('unchecked'), 'draft awaits review', 'drafts await review'],
    ['not-covered', uncovered.size, 'provider is not covered', 'providers are not covered'],
    ['not-covered', unknown.length, 'bump could not be checked', 'bumps could not be checked'],
    ['not-covered', unchecked.length, 'breaking change was not checked', 'breaking changes were not checked'],
    ['not-covered', parts.unread?.length ?? 0, 'file or folder was not read', 'files or folders were not read'],
    ['not-covered', strangers.length, 'outside service is not known', 'outside services are not known'],
  ];
}

function whyClear({ command, bumps, upgrades, coverage }: Parts): string {
  const providers = new Set(coverage.map(({ provider }) => provider)).size;
  if (upgrades && providers === 0) return 'The repository shows no sign of an outside service.';
  if (upgrades) return `No notice or release of ${plural(providers, 'provider')} breaks a line.`;
  if (command === 'pull') return 'No verified change breaks the repository.';
  const checked = bumps.filter(({ basis }) => basis !== 'ignored').length;
  if (checked === 0) return 'No SDK or API version was bumped.';
  return checked === 1 ? 'The bump breaks no line.' : `The ${checked} bumps break no line.`;
}

/** With `strict`, what is not covered or awaits review is INDETERMINATE. */
export function conclude(parts: Parts, { strict = false } = {}): DetailedFindings {
  const raised = objections(parts).filter(([, count]) => count > 0);
  const blocking = objections({
    ...parts,
    unchecked: parts.unchecked.filter(({ blocking }) => blocking),
    coverage: parts.coverage.filter(({ signs }) => !signs),
  });
  const isUnknown =
    strict && blocking.some(([state, count]) => count > 0 && (state === 'awaiting-review' || state === 'not-covered'));
  const clauses = raised.map(([, count, one, many]) => plural(count, one, many));
  const { command, ...rest } = parts;
  const verdict = verdictOf(parts);
  const { noted } = countStandings(parts.findings);
  const worthALook = noted > 0 ? ` ${plural(noted, 'site is', 'sites are')} worth a look.` : '';
  // Nearly every application has such a service, and no review or subscription would ever clear it.
  const strangers = parts.upgrades ? 0 : parts.coverage.filter(({ signs }) => signs).length;
  const unwatched =
    strangers > 0 ? ` ${plural(strangers, 'outside service is', 'outside services are')} not watched.` : '';
  const { length: dismissals } = parts.dismissed ?? [];
  const dismissed = dismissals > 0 ? ` ${plural(dismissals, 'finding is', 'findings are')} dismissed.` : '';
  return {
    schemaVersion: 1,
    command,
    verdict: isUnknown ? strongest([verdict, 'INDETERMINATE']) : verdict,
    state: raised[0]?.[0] ?? 'clear',
    reason: (clauses.length > 0 ? `${clauses.join('; ')}.` : whyClear(parts)) + worthALook + unwatched + dismissed,
    ...rest,
  };
}
