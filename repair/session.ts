// Judges candidates by running them: after the change, a patched copy must do what the original did before it.
import type { Attempt } from '../schema/repair.ts';
import type { RunEvidence } from '../verify/run/evidence.ts';
import type { Plan, PlannedSite } from '../verify/run/plan.ts';
import { assumptionsOf, proposedTestsOf, uncertaintyOf } from './describe.ts';
import { checkCode, checkFiles } from './guards.ts';
import type { Proposal } from './hooks.ts';
import { checkAgain, checkReplays, failsBeforeChange } from './outcomes.ts';
import { passes, type RepairProgress } from './progress.ts';
import { Replayer } from './replay.ts';
import { canServeBothSides, filesAround, sharingKeys, siteKeyOf } from './sites.ts';
import { sendsWhatIsNew } from './upgrade.ts';

/** `sites` and `files` are those of the tree with the earlier repairs. */
export interface Candidate extends Proposal {
  origin: Attempt['origin'];
  sites: PlannedSite[];
  /** It reads only the new shape, since the old one can no longer arrive. */
  isPastChange?: boolean;
}

export class RepairSession {
  readonly replayer: Replayer;

  constructor(
    readonly plan: Plan,
    private readonly evidence: RunEvidence,
    readonly progress: RepairProgress,
  ) {
    this.replayer = new Replayer(plan, evidence, { ...progress.options, installedIn: plan.root });
  }

  editable(sites: PlannedSite[]): string[] {
    return filesAround(sites, this.progress.source).filter((file) => this.progress.canPatch(file));
  }

  async try(candidate: Candidate): Promise<Attempt> {
    const attempt = this.progress.begin(candidate.title, candidate.origin, candidate.sites);
    await this.#examine(candidate, attempt);
    this.progress.attempts.push(attempt);
    return attempt;
  }

  async #examine(candidate: Candidate, attempt: Attempt): Promise<void> {
    const { plan, evidence, progress, replayer } = this;
    const { files, sites } = candidate;
    const originals = sharingKeys(plan.sites, sites);
    const subject = { source: progress.source, files, sites, editable: this.editable(sites) };
    if (!passes(attempt, checkFiles(subject))) return;
    if (!passes(attempt, await checkCode(subject, await replayer.payloadValues(originals)))) return;

    const resources = progress.resourcesFor(candidate);
    const repaired = new Set(progress.repairs.flatMap((repair) => repair.sites.map(siteKeyOf)));
    const replays = await replayer.replay({
      ...progress.copyWith(files),
      sites: originals,
      repaired: plan.sites.filter((site) => repaired.has(siteKeyOf(site))),
      requireOperatingSystem: resources.requireOperatingSystem === true,
    });
    const mayNeedUpgrade = progress.isUpgraded || candidate.isPastChange || !sites.every(canServeBothSides);
    const newSideOnly = mayNeedUpgrade && (failsBeforeChange(replays) || sendsWhatIsNew(sites, plan));
    if (!passes(attempt, checkReplays(replays, newSideOnly))) return;

    const survey = await progress.surveyWith(files, resources);
    if (!passes(attempt, [checkAgain(progress.survey, survey, sites)])) return;

    const facts = { plan, evidence, candidate, originals };
    await progress.offer(attempt, {
      files,
      survey,
      needsUpgradeFor: newSideOnly ? sites : undefined,
      runs: replays.flatMap(({ side, run }) => (side === 'new' && run.variant !== 'held-back' ? run : [])),
      assumptions: assumptionsOf(facts),
      uncertain: uncertaintyOf(facts),
      proposedTests: proposedTestsOf(candidate, plan.root),
    });
  }

  close(): Promise<void> {
    return this.replayer.close();
  }
}
