// Which sites a patch is for. A patch moves lines, so a site is known from one tree to the next by its file and change.

import type { FileSource } from '../checkout/files.ts';
import { isTestFile, languageOf } from '../languages/languages.ts';
import type { Verdict } from '../schema/vocabulary.ts';
import type { PlannedSite } from '../verify/run/plan.ts';
import type { Verification } from '../verify/verify.ts';

export const siteKeyOf = ({ file, changeId }: Pick<PlannedSite, 'file' | 'changeId'>) => `${changeId} ${file}`;

/** A run showed a difference. */
export const isBroken = (verdict: Verdict) => /^(FAIL|FAIL_REASONED|ESCALATE)$/.test(verdict);
export const isUnsound = (verdict: Verdict) => isBroken(verdict) || verdict === 'INDETERMINATE';

export function sitesWhere({ report, sites }: Verification, fits: (verdict: Verdict) => boolean): PlannedSite[] {
  return sites.filter((_, index) => fits(report.sites[index]?.verdict ?? 'SKIP'));
}

export function sharingKeys(sites: PlannedSite[], others: PlannedSite[]): PlannedSite[] {
  const keys = new Set(others.map(siteKeyOf));
  return sites.filter((site) => keys.has(siteKeyOf(site)));
}

/** The files of the sites, and those in which their values enter or pass. */
export function filesAround(sites: PlannedSite[], source: FileSource): string[] {
  const files = sites.flatMap(({ file, why }) => [file, why.origin.file, ...why.steps.map((step) => step.file)]);
  return [...new Set(files)].filter(
    (file) => languageOf(file)?.loadRewriter && !isTestFile(file) && source.read(file) !== undefined,
  );
}

export function groupedBy(sites: PlannedSite[], nameOf: (site: PlannedSite) => string): PlannedSite[][] {
  return [...new Set(sites.map(nameOf))].map((name) => sites.filter((site) => nameOf(site) === name));
}

/** Merges the groups that have a site in common. */
export function connected(groups: PlannedSite[][]): PlannedSite[][] {
  return groups.reduce<PlannedSite[][]>((merged, group) => {
    const touching = merged.filter((other) => other.some((site) => group.includes(site)));
    return [...merged.filter((other) => !touching.includes(other)), [...new Set([...touching.flat(), ...group])]];
  }, []);
}

/** No code can read a removed method's result or send a renamed parameter on both sides. Any code can read a field. */
export function canServeBothSides({ kind, change }: PlannedSite): boolean {
  return (
    kind === 'read' || kind === 'destructured-read' || (kind === 'value' && change.target.direction === 'response')
  );
}

/** A verification, and the number of places that its scan could not follow. */
export type VerificationWithGaps = Verification & { gaps: number };
