// Repairs what the `types` proof failed: one patch for each package, verified by the same checker.
import { canKeepValue } from '../../languages/rewriting/fix.ts';
import type { UpgradeCheck } from '../../languages/type-check.ts';
import { groupsOf } from '../../platform/groups.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { plural } from '../../text/words.ts';
import { withLastSuccessor } from '../../verify/payloads/successors.ts';
import { upgradeChecks } from '../../verify/proofs/types.ts';
import { checkOf, checkSyntax } from '../guards.ts';
import { passes, type RepairProgress } from '../progress.ts';
import { mayGetOldWebhook } from '../shapes.ts';
import { canServeBothSides } from '../sites.ts';
import { type AppliedFix, findFixes, isBehindOtherLine, type RejectedFix } from './rounds.ts';

function successorsIn(spec: ChangeSpec): (name: string) => string[] {
  const named = groupsOf(
    spec.changes.filter(({ replacement }) => replacement),
    ({ target }) => target.name,
  );
  return (name) => {
    const paths = (named.get(name) ?? []).flatMap((change) => withLastSuccessor(change, spec).replacement?.path ?? []);
    return [...new Set(paths)].filter((path) => canKeepValue(name, path));
  };
}

/** What a review has held back is not offered again in another form. */
function isHeldBack({ attempts }: RepairProgress, file: string, line: number): boolean {
  const held = attempts.filter(({ review, outcome }) => review && outcome === 'rejected');
  return held.some(({ sites }) => sites.some((site) => site.file === file && site.line === line));
}

function recordRejected(progress: RepairProgress, rejected: RejectedFix[], kept: AppliedFix[]): void {
  const isKept = ({ fix }: RejectedFix) => kept.some(({ file, line }) => file === fix.file && line === fix.line);
  for (const { fix, error } of rejected.filter((each) => !isKept(each))) {
    const sites = progress.survey.verdicts.filter(
      (site) => site.file === fix.file && progress.lineBefore(site) === fix.line,
    );
    const attempt = progress.begin(fix.title, 'pattern', sites);
    passes(attempt, [
      checkOf('types', `With it, ${error.file}:${error.line} fails the type check: ${error.message}`, ''),
    ]);
    progress.attempts.push(attempt);
  }
}

async function repairUpgrade(progress: RepairProgress, check: UpgradeCheck): Promise<void> {
  const { repository, spec, source, survey } = progress;
  const { name, to } = check.upgrade;
  const failed = survey.verdicts.filter(
    ({ proof, verdict, file }) => proof === 'types' && verdict === 'FAIL' && check.files.includes(file),
  );
  if (failed.length === 0) return;
  const { texts, fixes, left, rejected } = await findFixes({
    comparison: await progress.comparisons.of(check),
    source: repository.source,
    earlier: new Map(
      progress.files.filter(({ file }) => check.files.includes(file)).map(({ file, text }) => [file, text]),
    ),
    successorsOf: successorsIn(spec),
    mayFix: (file, line) =>
      check.files.includes(file) &&
      progress.canPatch(file) &&
      !mayGetOldWebhook(progress, file, line) &&
      !isHeldBack(progress, file, line),
  });
  recordRejected(progress, rejected, fixes);
  if (fixes.length === 0) return;

  const sites = failed.filter((site) => {
    const isHere = ({ file, line }: { file: string; line: number }) =>
      file === site.file && line === progress.lineBefore(site);
    return fixes.some(isHere) || !left.some(isHere);
  });
  const titles = [...new Set(fixes.map(({ title }) => title))];
  const attempt = progress.begin(
    (titles.length === 1 && titles[0]) || `Update the code for ${name} ${to}`,
    'pattern',
    sites,
  );
  const files = [...texts].flatMap(([file, text]) => (text === source.read(file) ? [] : { file, text }));
  const shown = `With ${name} ${to}, the type check accepts ${plural(sites.length, 'site')} that it failed, and finds no new error.`;
  if (passes(attempt, [await checkSyntax(source, files), checkOf('types', undefined, shown)])) {
    const mayBeWebhook = sites.some(
      ({ traced }) => traced?.why.origin.kind === 'annotation' && canServeBothSides(traced),
    );
    const webhooks = `Only the new shape arrives. If these values also come from webhooks, raise their API version at the provider too.`;
    await progress.offer(attempt, {
      files,
      followers: left.filter(isBehindOtherLine),
      needsUpgradeFor: fixes.every(({ fitsOldRelease }) => fitsOldRelease) ? undefined : sites,
      assumptions: [
        ...new Set(fixes.flatMap(({ assumptions = [] }) => assumptions)),
        ...(mayBeWebhook ? [webhooks] : []),
      ],
      uncertain: [
        'The patch is verified by types. What the new release does differently under the same types is not shown.',
      ],
    });
  }
  progress.attempts.push(attempt);
}

export async function repairByTypes(progress: RepairProgress): Promise<void> {
  for (const check of upgradeChecks(progress.repository, progress.spec, progress.options)) {
    await repairUpgrade(progress, check);
  }
}
