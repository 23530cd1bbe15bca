// Turns verified specs into findings: each fact once, and each with its standing. Pure.

import { exposureOf } from '../../inventory/exposure.ts';
import type { Inventory } from '../../inventory/inventory.ts';
import { packageStanding } from '../../inventory/standing.ts';
import { packageKey } from '../../providers/package-names.ts';
import type { Gap } from '../../scan/site.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Finding, FindingSite, FindingStanding, Findings } from '../../schema/findings.ts';
import type { Report } from '../../schema/report.ts';
import { VERDICTS, type Verdict } from '../../schema/vocabulary.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { strongest } from '../../verify/verdict/judge.ts';
import { explainSite, type ShownSite } from '../scan-report.ts';
import { bestOf, type SiteMentions } from './mentions.ts';
import { type Case, isExposed, isFailure, snoozeStates, standingOf, standingRank } from './standing.ts';
import { namedSpec, titleOf } from './titles.ts';

export type JudgedSite = FindingSite & ShownSite;
export type JudgedFinding = Omit<Finding, 'sites'> & { sites: JudgedSite[] };
export type JudgedDraft = Omit<Findings['pending'][number], 'sites'> & { sites: JudgedSite[] };

/** A spec that touches the code, or may where the scan gave up. */
export interface Examined {
  spec: ChangeSpec;
  /** Those that are no sites, as they lack a line or a change. */
  gaps: Gap[];
  report: Report;
}

interface Setting {
  repository: LocalRepository;
  today: string;
  isDue(site: ShownSite): boolean;
}

interface Judged extends Case {
  standing: FindingStanding;
}

function levelOf({ verdict, standing }: Judged): FindingSite['level'] {
  if (standing === 'due' && isFailure(verdict)) return 'error';
  return standing === 'due' || standing === 'later' ? 'warning' : 'notice';
}

function judge(open: Case, { repository, today }: Setting): Judged {
  return { ...open, standing: standingOf(open, repository.config.snoozes ?? [], today) };
}

function judgeFact(fact: SiteMentions, setting: Setting): Judged & { site: JudgedSite } {
  const { site, verdict = 'INDETERMINATE', proof } = bestOf(fact);
  const tellers = fact.map((mention) => mention.site);
  const judged = judge({ verdict, exposed: setting.isDue(site), tellers }, setting);
  const { standing } = judged;
  const alsoIn = tellers.map(({ specId }) => specId).filter((id) => id !== site.specId);
  const label = standing === 'noted' ? 'Not run' : standing === 'snoozed' ? `${verdict}, snoozed` : verdict;
  const message = `${label}: ${explainSite(site)}`;
  return { ...judged, site: { ...site, verdict, proof, standing, level: levelOf(judged), message, alsoIn } };
}

/** Whether every copy of the spec's packages is still before its step. */
function isNotInstalled({ appliesTo }: ChangeSpec, { packages }: Inventory): boolean {
  const standings = (appliesTo?.packages ?? []).flatMap((step) =>
    packages
      .filter(
        ({ ecosystem, name, direct }) =>
          direct && packageKey(ecosystem, name) === packageKey(step.ecosystem, step.name),
      )
      .map((copy) => packageStanding(copy, step)),
  );
  return standings.length > 0 && standings.every(({ exposure }) => exposure === 'upgrade');
}

function describeGap({ file, line, message }: Gap): string {
  return file ? `${file}${line ? `:${line}` : ''}: ${message}` : message;
}

/** A gap stands as a site would there, for each change that it may hide. */
function judgeGap({ kind, file, line = 1 }: Gap, spec: ChangeSpec, setting: Setting): Judged[] {
  const { repository, today } = setting;
  const serious = spec.changes.filter(({ severity }) => severity !== 'info');
  // Types that could not be checked against a release matter only once that release is installed.
  const isAhead = kind === 'no-types' && isNotInstalled(spec, repository.inventory);
  if (!file && serious.length === 0)
    return [
      judge(
        { verdict: 'INDETERMINATE', exposed: !isAhead, tellers: [{ specId: spec.id, changeId: 'unlisted' }] },
        setting,
      ),
    ];
  const named = serious.filter(({ target }) => file && repository.source.read(file)?.includes(target.name ?? ''));
  return (named.length > 0 ? named : serious).map((change) => {
    const { inventory, config } = repository;
    const standing = file && exposureOf(spec, change, { file, line, column: 1 }, inventory, config, today);
    const exposed = standing ? isExposed({ ...standing, exposedOn: standing.date }, today) : !isAhead;
    return judge({ verdict: 'INDETERMINATE', exposed, tellers: [{ specId: spec.id, changeId: change.id }] }, setting);
  });
}

function byUrgency(a: { standing: FindingStanding; verdict: Verdict }, b: typeof a): number {
  return (
    standingRank(a.standing) - standingRank(b.standing) || VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict)
  );
}

/** `repeated` are the specs that have nothing to say but what another says better. */
export function collectFindings(
  examined: readonly Examined[],
  facts: readonly SiteMentions[],
  unchecked: Findings['unchecked'],
  setting: Setting,
): Pick<Findings, 'unchecked' | 'snoozes'> & { findings: JudgedFinding[]; repeated: Findings['skipped'] } {
  const judgedFacts = facts.map((fact) => judgeFact(fact, setting));
  // A snooze is how a person says that they have checked such a change themselves.
  const judgedChanges = unchecked.map(({ spec, changeId }) =>
    judge({ verdict: 'INDETERMINATE', exposed: true, tellers: [{ specId: spec.id, changeId }] }, setting),
  );
  const cases: Case[] = [...judgedFacts, ...judgedChanges];
  const findings: JudgedFinding[] = [];
  const repeated: Findings['skipped'] = [];
  for (const { spec, gaps, report } of examined) {
    const own = judgedFacts.filter(({ site }) => site.specId === spec.id).sort(byUrgency);
    const doubts = gaps.flatMap((gap) => judgeGap(gap, spec, setting));
    cases.push(...doubts);
    const all = [...own, ...doubts].sort(byUrgency);
    const standing = all[0]?.standing;
    if (standing) {
      const verdict = strongest(all.filter((each) => each.standing === standing).map((each) => each.verdict));
      const sites = own.map(({ site }) => site);
      findings.push({ spec: namedSpec(spec), verdict, standing, sites, unanalysed: gaps.map(describeGap), report });
    } else {
      const shownIn = judgedFacts.find(({ site }) => site.alsoIn.includes(spec.id))?.site.specId;
      const other = examined.find((each) => each.spec.id === shownIn)?.spec ?? spec;
      repeated.push({
        ...namedSpec(spec),
        reason: `Its lines are shown under ${titleOf(other)}, which tells the same.`,
      });
    }
  }
  const snoozes = snoozeStates(setting.repository.config.snoozes ?? [], cases, setting.today);
  const open = unchecked.filter((_, index) => judgedChanges[index]?.standing !== 'snoozed');
  return { findings: findings.sort(byUrgency), unchecked: open, repeated, snoozes };
}
