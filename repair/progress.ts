// The patches of one repair so far, and what `verify` says of the repository with them. Each proof's way of repairing
// adds to it in turn.
import type { FileSource } from '../checkout/files.ts';
import type { Place } from '../languages/places.ts';
import { messageOf } from '../platform/errors.ts';
import { scanRepository } from '../scan/scan.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { Attempt, Check, Repair } from '../schema/repair.ts';
import type { ReportRun } from '../schema/report.ts';
import { plural } from '../text/words.ts';
import type { SiteVerdict } from '../verify/proofs/proof.ts';
import type { LocalRepository } from '../verify/run/plan.ts';
import { type VerifyOptions, verifySpec } from '../verify/verify.ts';
import { checkCommands } from './commands.ts';
import { Comparisons } from './comparisons.ts';
import { checkOf } from './guards.ts';
import type { FileText, RepairHooks } from './hooks.ts';
import { lineAfter, unifiedDiff } from './patch.ts';
import { isBroken, isUnsound, type VerificationWithGaps } from './sites.ts';
import { bumpFor, type UpgradedSite } from './upgrade.ts';
import { fileChangesOf, isLinked, isUtf8, Worktree, withTexts } from './worktree.ts';

/** A patch that has passed the checks of its own proof. */
export interface ProvenPatch extends Pick<Repair, 'assumptions' | 'uncertain'> {
  files: FileText[];
  /** Given where it works only after the change: the sites whose packages and API versions must then be raised. */
  needsUpgradeFor?: UpgradedSite[];
  /** Lines, as before any patch, that fail only because a line does which was broken already. */
  followers?: Place[];
  /** Of the patched copy, where its own checks needed one. */
  survey?: VerificationWithGaps;
  /** The original before the change against the patch after it. */
  runs?: ReportRun[];
  proposedTests?: string;
}

/** Records checks up to the first that fails. */
export function passes(attempt: Attempt, checks: Check[]): boolean {
  const failed = checks.findIndex(({ passed }) => !passed);
  attempt.checks.push(...(failed < 0 ? checks : checks.slice(0, failed + 1)));
  attempt.reason = checks[failed]?.detail ?? attempt.reason;
  return failed < 0;
}

export const lastTexts = (files: FileText[]) => [...new Map(files.map((text) => [text.file, text])).values()];

export class RepairProgress {
  readonly repairs: Repair[] = [];
  readonly attempts: Attempt[] = [];
  /** The texts that the repairs so far have written. */
  files: FileText[] = [];
  /** Of the repository with those texts. */
  survey: VerificationWithGaps;
  /** One of the repairs works only after the change. */
  isUpgraded = false;
  #tree?: Worktree;

  constructor(
    readonly repository: LocalRepository,
    readonly spec: ChangeSpec,
    readonly options: VerifyOptions & RepairHooks,
    /** Before any patch. */
    readonly first: VerificationWithGaps,
    readonly comparisons = new Comparisons(),
  ) {
    this.survey = first;
  }

  /** Takes on the texts that the patches for other specs have written, which may have moved this one's sites. */
  async startFrom(earlier: FileText[]): Promise<void> {
    this.files = earlier;
    const isTouched = earlier.some(({ file }) => this.first.verdicts.some((site) => site.file === file));
    if (isTouched) this.survey = await this.surveyWith([], this.options);
  }

  get source(): FileSource {
    return withTexts(this.repository.source, this.files);
  }

  canPatch(file: string): boolean {
    return !isLinked(this.repository, file) && isUtf8(this.repository, file);
  }

  /** The line that a place had before any patch. */
  lineBefore({ file, line }: Omit<Place, 'column'>, source = this.source): number {
    return lineAfter(source.read(file) ?? '', this.repository.source.read(file) ?? '', line);
  }

  /** `sites` are those of the repository with the repairs so far. */
  begin(title: string, origin: Attempt['origin'], sites: Pick<SiteVerdict, 'file' | 'line' | 'change'>[]): Attempt {
    const places = sites
      .map((site) => ({ file: site.file, line: this.lineBefore(site), changeId: site.change.id }))
      .sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
    return { title, origin, sites: places, checks: [], commands: [], outcome: 'rejected', reason: '' };
  }

  /** Later patches run on top of a model's, so they are isolated as it was. */
  resourcesFor({ origin }: Pick<Attempt, 'origin'>): VerifyOptions {
    const isUnread = [{ origin }, ...this.repairs].some((each) => each.origin === 'model');
    return { ...this.options, requireOperatingSystem: this.options.requireOperatingSystem === true || isUnread };
  }

  /** A temporary copy with the repairs so far and these texts. It lasts until the next call. */
  copyWith(files: FileText[]): LocalRepository {
    this.#tree ??= new Worktree(this.repository);
    return { ...this.repository, root: this.#tree.root, source: this.#tree.hold([...this.files, ...files]) };
  }

  /** From scratch and with no model, as `verify` would on the merged patch. */
  async surveyWith(files: FileText[], resources: VerifyOptions): Promise<VerificationWithGaps> {
    const repository = this.copyWith(files);
    const { root, source } = repository;
    const scan = await scanRepository(root, [this.spec], { ...resources, source, tracesRetiredValues: true });
    const overlay = new Map([...this.files, ...files].map(({ file, text }) => [file, text]));
    const verification = await verifySpec(root, this.spec, {
      ...resources,
      repository,
      scan,
      judge: undefined,
      installedIn: this.repository.root,
      comparisonFor: (check) => this.comparisons.patched(check, this.repository.source, overlay),
    });
    return { ...verification, gaps: scan.gaps.filter(({ specIds }) => specIds.includes(this.spec.id)).length };
  }

  /** The sites that are broken in a patched copy, and that were sound before any patch. */
  newBreaksIn({ verdicts }: VerificationWithGaps, files: FileText[]): SiteVerdict[] {
    const source = withTexts(this.source, files);
    return verdicts.filter((site) => {
      if (!isBroken(site.verdict)) return false;
      const line = this.lineBefore(site, source);
      // A checker tells only the first error on a line, so its change may differ from one check to the next.
      const isSame = ({ change }: SiteVerdict) => site.proof === 'types' || change.id === site.change.id;
      const before = this.first.verdicts.filter((was) => was.file === site.file && was.line === line);
      return !before.some((was) => isUnsound(was.verdict) && isSame(was));
    });
  }

  /** Adds the bump, makes the checks that every patch must pass, and keeps the patch if it does. */
  async offer(attempt: Attempt, patch: ProvenPatch): Promise<void> {
    const { repository, spec, source } = this;
    const resources = this.resourcesFor(attempt);
    const bump = await bumpFor(patch.needsUpgradeFor ?? [], { ...repository, spec }, withTexts(source, patch.files));
    const files = lastTexts([...patch.files, ...bump.files]);
    // A bump may move a site along its line.
    const hasMoved = bump.files.some(({ file }) => patch.survey?.sites.some((site) => site.file === file));
    const survey =
      patch.survey && !hasMoved
        ? patch.survey
        : await this.surveyWith(files, { ...resources, stopAtFailure: !patch.survey });
    const patched = withTexts(source, files);
    const broken = this.newBreaksIn(survey, files).find(
      (site) =>
        !patch.followers?.some(({ file, line }) => file === site.file && line === this.lineBefore(site, patched)),
    );
    const objection = broken && `It breaks ${broken.file}:${broken.line}. ${broken.reason}`;
    if (!passes(attempt, [checkOf('nothing-broken', objection, 'No line that was sound is broken by it.')])) return;

    const mergeOnlyWithUpgrade = bump.upgrades.length > 0;
    // What is installed is the old SDK, against which such a patch must fail.
    const needsInstall = [{ mergeOnlyWithUpgrade }, ...this.repairs].some((each) => each.mergeOnlyWithUpgrade);
    const change = { earlier: this.files, files: patch.files };
    const ran = needsInstall ? undefined : await checkCommands(repository, change, resources);
    attempt.commands = ran?.commands ?? [];
    if (!passes(attempt, ran?.checks ?? [])) return;

    const { outcome: _, reason: __, ...tried } = attempt;
    const { runs = [], needsUpgradeFor, proposedTests } = patch;
    const live = `${spec.provider} ${spec.to} is already in force. The patch does not work before it.`;
    const repair: Repair = {
      verified: true,
      patch: unifiedDiff(fileChangesOf(repository.root, source, files)),
      ...tried,
      files: files.map(({ file }) => file),
      assumptions: [...patch.assumptions, ...(needsUpgradeFor && !mergeOnlyWithUpgrade ? [live] : [])],
      manyItems: runs.filter(({ variant }) => variant === 'many'),
      mergeOnlyWithUpgrade,
      upgrades: bump.upgrades,
      proposedTests,
      uncertain: [
        ...patch.uncertain,
        ...this.#limitsOf(survey, mergeOnlyWithUpgrade, needsInstall),
        ...bump.uncertain,
        ...(ran?.uncertain ?? []),
      ],
    };
    if (!passes(attempt, await this.#review(repair, attempt, runs))) return;

    attempt.outcome = 'verified';
    attempt.reason = 'It passed every check.';
    this.repairs.push({ ...repair, review: attempt.review });
    this.files = lastTexts([...this.files, ...files]);
    this.isUpgraded ||= needsUpgradeFor !== undefined;
    this.survey = survey;
  }

  #limitsOf({ verdicts }: VerificationWithGaps, upgrades: boolean, needsInstall: boolean): string[] {
    const left = verdicts.filter(({ verdict }) => isUnsound(verdict)).length;
    const hasChecks = (this.repository.config.checks ?? []).length > 0;
    return [
      upgrades && left > 0 && `The upgrade also reaches ${plural(left, 'site')} that this patch does not repair.`,
      needsInstall && hasChecks && "The repository's checks were not run, as they need the upgrade installed.",
      !hasChecks && "The repository's own tests were not run: its config lists no `checks`.",
    ].filter((note) => note !== false);
  }

  async #review(repair: Repair, attempt: Attempt, runs: ReportRun[]): Promise<Check[]> {
    try {
      attempt.review = await this.options.review?.({ spec: this.spec, repair, runs, earlier: this.attempts });
    } catch (error) {
      repair.uncertain.push(`It was not reviewed: ${messageOf(error)}`);
    }
    if (!attempt.review) return [];
    const { decision, reason } = attempt.review;
    const objection = decision === 'approve' ? undefined : `The review says to ${decision} it: ${reason}`;
    return [checkOf('review', objection, reason)];
  }

  close(): void {
    this.#tree?.remove();
  }
}
