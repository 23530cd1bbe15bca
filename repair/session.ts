// Tries candidates one after another in a temporary worktree, and keeps those that pass every check.

import type { FileSource } from '../checkout/files.ts';
import { messageOf } from '../platform/errors.ts';
import { scanRepository } from '../scan/scan.ts';
import type { Attempt, Check, Repair } from '../schema/repair.ts';
import type { RunEvidence } from '../verify/run/evidence.ts';
import type { Plan, PlannedSite } from '../verify/run/plan.ts';
import { type VerifyOptions, verifySpec } from '../verify/verify.ts';
import { checkCommands } from './commands.ts';
import { assumptionsOf, proposedTestsOf, uncertaintyOf } from './describe.ts';
import { checkCode, checkFiles, checkOf } from './guards.ts';
import type { FileText, Proposal, RepairHooks } from './hooks.ts';
import { checkAgain, checkReplays, failsBeforeChange } from './outcomes.ts';
import { lineAfter, unifiedDiff } from './patch.ts';
import { type Replay, Replayer } from './replay.ts';
import { canServeBothSides, filesAround, sharingKeys, type VerificationWithGaps } from './sites.ts';
import { bumpFor, sendsWhatIsNew } from './upgrade.ts';
import { fileChangesOf, isLinked, isUtf8, Worktree, withTexts } from './worktree.ts';

/** `sites` and `files` are those of the tree with the earlier repairs. */
export interface Candidate extends Proposal {
  origin: Attempt['origin'];
  sites: PlannedSite[];
}

/** Records checks up to the first that fails. */
function passes(attempt: Attempt, checks: Check[]): boolean {
  const failed = checks.findIndex(({ passed }) => !passed);
  attempt.checks.push(...(failed < 0 ? checks : checks.slice(0, failed + 1)));
  attempt.reason = checks[failed]?.detail ?? attempt.reason;
  return failed < 0;
}

export class RepairSession {
  readonly repairs: Repair[] = [];
  readonly attempts: Attempt[] = [];
  /** The texts that the repairs so far have written. A later one of a file wins. */
  readonly files: FileText[] = [];
  readonly replayer: Replayer;
  readonly #repaired: PlannedSite[] = [];
  #tree?: Worktree;
  #isUpgraded = false;

  /** `survey` is always that of the tree with the repairs so far. */
  constructor(
    readonly plan: Plan,
    private readonly evidence: RunEvidence,
    public survey: VerificationWithGaps,
    private readonly options: VerifyOptions & RepairHooks,
  ) {
    this.replayer = new Replayer(plan, evidence, options);
  }

  get source(): FileSource {
    return withTexts(this.plan.source, this.files);
  }

  editable(sites: PlannedSite[]): string[] {
    return filesAround(sites, this.source).filter((file) => !isLinked(this.plan, file) && isUtf8(this.plan, file));
  }

  /** A site of the current tree, by its line before any patch. */
  placeOf = ({ file, line, changeId }: PlannedSite): Attempt['sites'][number] => ({
    file,
    line: lineAfter(this.source.read(file) ?? '', this.plan.source.read(file) ?? '', line),
    changeId,
  });

  async try(candidate: Candidate): Promise<Attempt> {
    const { title, origin } = candidate;
    const sites = candidate.sites
      .map(this.placeOf)
      .sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
    const attempt: Attempt = { title, origin, sites, checks: [], commands: [], outcome: 'rejected', reason: '' };
    await this.#examine(candidate, attempt);
    this.attempts.push(attempt);
    return attempt;
  }

  async #examine(candidate: Candidate, attempt: Attempt): Promise<void> {
    const { plan, source, replayer } = this;
    const { files, sites } = candidate;
    const originals = sharingKeys(plan.sites, sites);
    const subject = { source, files, sites, editable: this.editable(sites) };
    if (!passes(attempt, checkFiles(subject))) return;
    if (!passes(attempt, await checkCode(subject, await replayer.payloadValues(originals)))) return;

    this.#tree ??= new Worktree(plan);
    const { root } = this.#tree;
    // Later patches run on top of a model's, so they are isolated as it was.
    const requireOperatingSystem =
      this.options.requireOperatingSystem === true ||
      [candidate, ...this.repairs].some(({ origin }) => origin === 'model');
    const patched = this.#tree.hold([...this.files, ...files]);
    const replays = await replayer.replay({
      root,
      source: patched,
      sites: originals,
      repaired: this.#repaired,
      requireOperatingSystem,
    });
    const mayNeedUpgrade = this.#isUpgraded || !sites.every(canServeBothSides);
    const newSideOnly = mayNeedUpgrade && (failsBeforeChange(replays) || sendsWhatIsNew(sites, plan));
    if (!passes(attempt, checkReplays(replays, newSideOnly))) return;

    const resources = { ...this.options, requireOperatingSystem };
    const survey = await this.#verifyAgain(root, patched, resources);
    if (!passes(attempt, [checkAgain(this.survey, survey, sites)])) return;

    const bump = newSideOnly ? await bumpFor(sites, plan, patched) : { upgrades: [], files: [], uncertain: [] };
    const mergeOnlyWithUpgrade = bump.upgrades.length > 0;
    // What is installed is the old SDK, against which such a patch must fail.
    const ran = mergeOnlyWithUpgrade ? undefined : await checkCommands(plan, { earlier: this.files, files }, resources);
    attempt.commands = ran?.commands ?? [];
    if (!passes(attempt, ran?.checks ?? [])) return;

    const all = [...new Map([...files, ...bump.files].map((text) => [text.file, text])).values()];
    const { outcome: _, reason: __, ...tried } = attempt;
    const facts = { plan, evidence: this.evidence, candidate, originals, survey, newSideOnly, mergeOnlyWithUpgrade };
    const repair: Repair = {
      verified: true,
      patch: unifiedDiff(fileChangesOf(plan.root, source, all)),
      ...tried,
      files: all.map(({ file }) => file),
      assumptions: assumptionsOf(facts),
      manyItems: replays.flatMap(({ side, run }) => (side === 'new' && run.variant === 'many' ? run : [])),
      mergeOnlyWithUpgrade,
      upgrades: bump.upgrades,
      proposedTests: proposedTestsOf(candidate, plan.root),
      uncertain: [...uncertaintyOf(facts), ...bump.uncertain, ...(ran?.uncertain ?? [])],
    };
    if (!passes(attempt, await this.#review(repair, attempt, replays))) return;

    attempt.outcome = 'verified';
    attempt.reason = 'It passed every check.';
    this.repairs.push({ ...repair, review: attempt.review });
    this.files.push(...all);
    this.#repaired.push(...originals);
    this.#isUpgraded ||= newSideOnly;
    // A bump may move a site along its line.
    const hasMoved = bump.files.some(({ file }) => survey.sites.some((site) => site.file === file));
    this.survey = hasMoved ? await this.#verifyAgain(root, this.#tree.hold(this.files), resources) : survey;
  }

  /** From scratch and with no model, as `verify` would on the merged patch. */
  async #verifyAgain(root: string, source: FileSource, resources: VerifyOptions): Promise<VerificationWithGaps> {
    const { spec, inventory, config } = this.plan;
    const scan = await scanRepository(root, [spec], { catalog: resources.catalog, source, tracesRetiredValues: true });
    const repository = { root, source, inventory, config };
    const verification = await verifySpec(root, spec, {
      ...resources,
      repository,
      scan,
      judge: undefined,
      skipTypes: true,
    });
    return { ...verification, gaps: scan.gaps.filter(({ specIds }) => specIds.includes(spec.id)).length };
  }

  async #review(repair: Repair, attempt: Attempt, replays: Replay[]): Promise<Check[]> {
    const runs = replays.flatMap(({ side, run }) => (side === 'new' && run.variant !== 'held-back' ? run : []));
    try {
      attempt.review = await this.options.review?.({ spec: this.plan.spec, repair, runs, earlier: this.attempts });
    } catch (error) {
      repair.uncertain.push(`It was not reviewed: ${messageOf(error)}`);
    }
    if (!attempt.review) return [];
    const { decision, reason } = attempt.review;
    return [
      checkOf('review', decision === 'approve' ? undefined : `The review says to ${decision} it: ${reason}`, reason),
    ];
  }

  async close(): Promise<void> {
    await this.replayer.close();
    this.#tree?.remove();
  }
}
