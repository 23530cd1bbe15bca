// Whether the old shape of a value can still reach a line. That decides between the plain new form of a read, and one
// that tries both places.
import { escapePattern } from '../languages/code-text.ts';
import { languageOf } from '../languages/languages.ts';
import type { PlannedSite } from '../verify/run/plan.ts';
import type { RepairProgress } from './progress.ts';
import { canServeBothSides, type VerificationWithGaps } from './sites.ts';

const exposureAt = (site: PlannedSite, { sites, report }: VerificationWithGaps) =>
  report.sites[sites.indexOf(site)]?.exposure;

/** A type of the application's own that has the old member, and so lacks the new place. */
function isInOwnType({ file, change }: PlannedSite, { source }: RepairProgress): boolean {
  const isTyped = (each: string) => languageOf(each)?.reading?.dialectOf(each) === 'typescript';
  const member = new RegExp(
    String.raw`\b${escapePattern(change.target.name ?? '')}['"]?\??: *(?:string|number|boolean|null|\{|[A-Z]\w*[;|[ ])`,
  );
  return isTyped(file) && source.paths.some((each) => isTyped(each) && member.test(source.read(each) ?? ''));
}

/** The SDK's own change, or a request that a patch will respell for the new release. */
function needsUpgrade(site: PlannedSite): boolean {
  return !canServeBothSides(site) && (site.change.layer === 'sdk' || site.change.replacement !== undefined);
}

/**
 * Only the new shape arrives where the repository's versions are past the change, or where the value comes from an SDK
 * that other lines need upgraded. A provider with no versions may publish a change before it serves it.
 */
function getsOnlyNewShape(site: PlannedSite, { survey, first, spec }: RepairProgress): boolean {
  const hasVersions = Boolean(spec.appliesTo?.packages?.length || spec.appliesTo?.apiVersion);
  const isUpgrading = first.verdicts.some(
    ({ proof, verdict, traced }) => proof === 'types' && verdict === 'FAIL' && traced && needsUpgrade(traced),
  );
  return (hasVersions && exposureAt(site, survey) === 'now') || (isUpgrading && site.why.origin.kind === 'sdk');
}

/** For a site of the current survey. */
export function needsBothShapes(site: PlannedSite, progress: RepairProgress): boolean {
  return canServeBothSides(site) && !getsOnlyNewShape(site, progress);
}

/** For a site of the current survey that a pattern rewrites. No checker shows that the result compiles. */
export function isPastChange(site: PlannedSite, progress: RepairProgress): boolean {
  const isRead = site.kind !== 'value' && canServeBothSides(site);
  return isRead && getsOnlyNewShape(site, progress) && !isInOwnType(site, progress);
}

/** A webhook's shape is set at the provider, so an upgrade of the package does not end the old one. */
export function mayGetOldWebhook({ first }: RepairProgress, file: string, line: number): boolean {
  return first.sites.some((site) => {
    const isHere = site.file === file && site.line === line && canServeBothSides(site);
    return (
      isHere && site.why.origin.kind === 'webhook' && site.change.layer !== 'sdk' && exposureAt(site, first) !== 'now'
    );
  });
}
