// From a proven break to patches that are shown to undo it.

import { scanRepository } from '../scan/scan.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { RepairReport } from '../schema/repair.ts';
import type { Verdict } from '../schema/vocabulary.ts';
import { plural } from '../text/words.ts';
import type { PlannedSite } from '../verify/run/plan.ts';
import { openRepository, type VerifyOptions, verifySpec } from '../verify/verify.ts';
import { applyChanges } from './apply.ts';
import type { RepairHooks } from './hooks.ts';
import { obstacleOf } from './obstacles.ts';
import { RepairSession } from './session.ts';
import { isBroken, isUnsound, siteKeyOf, sitesWhere, type VerificationWithGaps } from './sites.ts';
import { repairByPatterns, repairByProposals } from './strategies.ts';
import { fileChangesOf, isLinked, isUtf8 } from './worktree.ts';

const DEFAULT_PROPOSALS = 3;

export interface RepairOptions extends VerifyOptions, RepairHooks {
  /** Writes the verified patches to the repository, all or none. */
  apply?: boolean;
}

function whyLeft(site: PlannedSite, verdict: Verdict, session?: RepairSession): string {
  const attempt = session?.attempts.findLast(
    ({ outcome, sites }) => outcome === 'rejected' && sites.map(siteKeyOf).includes(siteKeyOf(site)),
  );
  if (attempt) return `A patch was rejected. ${attempt.reason}`;
  if (verdict === 'INDETERMINATE') return 'No run proved that it breaks, so none could verify a patch.';
  if (!site.change.replacement) return 'The spec names nothing to use in its place, so it needs a change by hand.';
  if (session && isLinked(session.plan, site.file)) return 'The file is a link, so it needs a change by hand.';
  if (session && !isUtf8(session.plan, site.file)) return 'The file is not UTF-8, so a patch would damage it.';
  const obstacle = session && obstacleOf(site, session.source, session.plan);
  if (obstacle) return `${obstacle}, so it needs a change by hand.`;
  return `No pattern fits this use. Its replacement is \`${site.change.replacement.path}\`.`;
}

/** `decided` holds the sites that were judged sound before any patch, which a second verification does not ask again. */
function remainingOf(
  survey: VerificationWithGaps,
  decided: Set<string>,
  session?: RepairSession,
): RepairReport['remaining'] {
  return survey.verdicts.flatMap(({ traced: site, verdict, change, ...found }) => {
    if (!isUnsound(verdict)) return [];
    if (!site) {
      const { file, line, reason } = found;
      return { file, line, changeId: change.id, verdict, summary: change.summary, reason };
    }
    if (verdict === 'ESCALATE' && decided.has(siteKeyOf(site))) return [];
    const { file, line, changeId } = session?.placeOf(site) ?? site;
    const reason = whyLeft(site, verdict, session);
    return { file, line, changeId, verdict, summary: site.change.summary, reason };
  });
}

function reasonOf({ repairs, remaining }: Pick<RepairReport, 'repairs' | 'remaining'>): string {
  if (repairs.length === 0) return `No patch could be verified for ${plural(remaining.length, 'site')}.`;
  const sites = plural(repairs.flatMap((repair) => repair.sites).length, 'site');
  const left = remaining.length > 0 ? `, and ${plural(remaining.length, 'site remains', 'sites remain')}` : '';
  return `${plural(repairs.length, 'verified patch repairs', 'verified patches repair')} ${sites}${left}.`;
}

/** Verifies the spec, and then looks for patches. `dir` is only read, unless `options.apply` is set. */
export async function repairSpec(dir: string, spec: ChangeSpec, options: RepairOptions): Promise<RepairReport> {
  const repository = options.repository ?? (await openRepository(dir, options.catalog, options.upstreams));
  const scan =
    options.scan ??
    (await scanRepository(dir, [spec], {
      catalog: options.catalog,
      source: repository.source,
      tracesRetiredValues: true,
    }));
  const gaps = scan.gaps.filter(({ specIds }) => specIds.includes(spec.id)).length;
  const survey = {
    ...(await verifySpec(dir, spec, { ...options, repository, scan, runFailedSites: true, skipTypes: true })),
    gaps,
  };
  const { report: verification, ran } = survey;
  const broken = sitesWhere(survey, isBroken);
  const decided = new Set(sitesWhere(survey, (verdict) => verdict === 'PASS_REASONED').map(siteKeyOf));
  if (!ran || broken.length === 0) {
    const reason =
      verification.verdict === 'SKIP'
        ? verification.reason
        : `No break was proven, so nothing is repaired. ${verification.reason}`;
    const remaining = remainingOf(survey, decided);
    return {
      reason,
      verdictAfter: verification.verdict,
      applied: false,
      repairs: [],
      remaining,
      attempts: [],
      verification,
    };
  }

  const session = new RepairSession(ran.plan, ran.evidence, survey, { ...options, installedIn: repository.root });
  try {
    await repairByPatterns(session, broken);
    const { propose, proposals = DEFAULT_PROPOSALS } = options;
    const trouble = propose && (await repairByProposals(session, broken, propose, proposals));
    const { repairs, attempts, files } = session;
    const applied = options.apply === true && repairs.length > 0;
    const final = [...new Map(files.map((text) => [text.file, text])).values()];
    const remaining = remainingOf(session.survey, decided, session);
    if (applied) applyChanges(repository.root, fileChangesOf(repository.root, repository.source, final));
    const reason = [reasonOf({ repairs, remaining }), trouble].filter(Boolean).join(' ');
    return {
      reason,
      verdictAfter: session.survey.report.verdict,
      applied,
      repairs,
      remaining,
      attempts,
      verification,
    };
  } finally {
    await session.close();
  }
}
