// The `types` proof: with the new release of a package, a name does not resolve or the type checker gives a new error.

import type { Language } from '../../languages/language.ts';
import { isTestFile, languageOf, languagesOf } from '../../languages/languages.ts';
import type {
  CallPart,
  TypeBreak,
  TypeCheckRequest,
  TypeComparison,
  TypeFindings,
  UpgradeCheck,
} from '../../languages/type-check.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import { citedBytes } from '../payloads/cited.ts';
import type { LocalRepository, PlannedSite } from '../run/plan.ts';
import {
  type Proof,
  type ProofOptions,
  type ProofResult,
  type ProofSubject,
  type SiteVerdict,
  unlistedChange,
  verdictOnSite,
} from './proof.ts';

const SEEN_BY_CHECKERS = /^(?:module|call|constructor)-removed$/;
/** Not the loss of a positional parameter or of being callable, which a declared name does not refute. */
const LOSES_A_NAME = /(?:symbol|property)-removed$/;
const OF_A_SIGNATURE = /^(?:required-)?parameter-/;

type PackageStep = NonNullable<NonNullable<ChangeSpec['appliesTo']>['packages']>[number];

async function releaseBytes(side: 'old' | 'new', step: PackageStep, spec: ChangeSpec, options: ProofOptions) {
  const cited = spec.provenance.artifacts.find((artifact) => artifact.role === 'package' && artifact.side === side);
  if (cited) return citedBytes(spec, cited, options);
  return (await options.upstreams[step.ecosystem].fetch(step.name, (side === 'old' && step.from) || step.to)).bytes;
}

async function sandboxFor({ loadExecutor }: Language, options: ProofOptions) {
  const { openSandbox } = await import('../../sandbox/sandbox.ts');
  const { runtime = 'node' } = (await loadExecutor?.()) ?? {};
  return openSandbox({
    runtime,
    consent: options.allowUnisolated,
    requireOperatingSystem: options.requireOperatingSystem,
  });
}

/** One for each language and package of the repository of which the spec compares two releases. */
export function upgradeChecks(repository: LocalRepository, spec: ChangeSpec, options: ProofOptions): UpgradeCheck[] {
  const { root, source, inventory } = repository;
  const { cacheFolder, upstreams, installedIn, isUpgraded = () => true } = options;
  const steps = spec.appliesTo?.packages?.filter(({ ecosystem }) => ecosystem === spec.source?.kind) ?? [];
  return steps.flatMap((step) =>
    languagesOf(source.paths).flatMap((language) => {
      const { ecosystem, name, from, to } = step;
      const { loadTypeChecker } = language;
      if (!loadTypeChecker || !from || ecosystem !== language.packages.ecosystem) return [];
      const files = source.paths.filter(
        (file) => languageOf(file) === language && !isTestFile(file) && isUpgraded(spec, file),
      );
      const upgrade = { name, from, to };
      const request: TypeCheckRequest = {
        ...{ root, source, inventory, spec, upgrade, files, cacheFolder, upstreams, installedIn },
        isTest: isTestFile,
        releaseBytes: (side) => releaseBytes(side, step, spec, options),
        openSandbox: () => sandboxFor(language, options),
      };
      return files.length > 0 ? { upgrade, files, open: async () => (await loadTypeChecker()).compare(request) } : [];
    }),
  );
}

/** The scan follows values to where a checker sees no type. A call there of what the package has removed cannot work. */
async function tracedBreaks(comparison: TypeComparison, { upgrade, files }: UpgradeCheck, sites: PlannedSite[]) {
  const breaks: TypeBreak[] = [];
  for (const { file, line, column, kind, change, migrated, why } of sites) {
    const { layer, action, target } = change;
    const isGone = layer === 'sdk' && ['removed', 'moved'].includes(action) && kind === 'call' && !migrated;
    if (!isGone || why.origin.kind !== 'sdk' || !files.includes(file)) continue;
    if (comparison.isWrittenByPatch?.({ file, line, column })) continue;
    const declared = await comparison.declarationsAt({ file, line, column });
    const message = `${upgrade.name} ${upgrade.to} no longer has \`${target.name}\` here.`;
    if (!declared.old && !declared.new) breaks.push({ file, line, column, message, name: target.name });
  }
  return breaks;
}

function partChangedAt({ change: { rule, layer, target }, kind }: PlannedSite): CallPart | undefined {
  const isOfSignature = rule === 'request-type-changed' || (layer === 'sdk' && OF_A_SIGNATURE.test(rule));
  if (isOfSignature && target.kind === 'parameter') return 'arguments';
  if (target.kind !== 'symbol' || kind !== 'call') return undefined;
  if (rule === 'call-became-async') return 'await';
  return rule === 'response-type-changed' ? 'result' : undefined;
}

/** A call that is already mended is wrong for the old release, so a run has nothing to compare it with. */
async function isMended(comparison: TypeComparison, site: PlannedSite): Promise<boolean> {
  const part = partChangedAt(site);
  return Boolean(part && (await comparison.isWrittenForNew?.(site, part)));
}

/** The diff reads a release by itself, and can lose a member that the checker finds where the code uses it. */
async function refutedSites(comparison: TypeComparison, sites: PlannedSite[]): Promise<SiteVerdict[]> {
  const refuted: SiteVerdict[] = [];
  for (const site of sites) {
    const { layer, action, rule, target } = site.change;
    const isSaidGone = layer === 'sdk' && action === 'removed' && LOSES_A_NAME.test(rule);
    const isSent = target.kind === 'parameter' || target.direction === 'request';
    if (isSaidGone && target.name && (await comparison.stillDeclares?.(site, target.name, isSent)))
      refuted.push(verdictOnSite(site, 'PASS', 'The new release still declares it here.'));
    else if (await isMended(comparison, site))
      refuted.push(verdictOnSite(site, 'PASS', 'It is already written for the new release.'));
  }
  return refuted;
}

async function findingsOf(
  check: UpgradeCheck,
  { sites, options }: ProofSubject,
): Promise<Omit<TypeFindings, 'checked'> & { refuted?: SiteVerdict[] }> {
  try {
    const comparison = await (options.comparisonFor?.(check) ?? check.open());
    const { breaks, unchecked } = await comparison.check();
    const isNamed = (site: PlannedSite) => breaks.some(({ file, line }) => file === site.file && line === site.line);
    // A change that the checker has seen is told at the lines that must be mended, and not at each use.
    const seen = new Set(sites.filter(isNamed).map(({ change }) => change));
    const others = sites.filter(({ change }) => !seen.has(change));
    const refuted = await refutedSites(
      comparison,
      sites.filter((site) => !isNamed(site)),
    );
    return { breaks: [...breaks, ...(await tracedBreaks(comparison, check, others))], unchecked, refuted };
  } catch (error) {
    if (!(error instanceof HeadwaterError)) throw error;
    const { name, from, to } = check.upgrade;
    return { breaks: [], unchecked: [`The code was not checked against ${name} ${from} and ${to}. ${error.message}`] };
  }
}

/** The scan's site on the same line: that of the same name if there is one, and otherwise the nearest. */
function siteOf(found: TypeBreak, sites: PlannedSite[]): PlannedSite | undefined {
  const onLine = sites.filter(({ file, line }) => file === found.file && line === found.line);
  const distance = ({ change, column }: PlannedSite) =>
    change.target.name === found.name ? -1 : Math.abs(column - found.column);
  return onLine.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** A name that several changes have does not say which of them is at fault. */
function changeNamed(name: string | undefined, spec: ChangeSpec): Change | undefined {
  const named = spec.changes.filter(({ target, severity }) => name && target.name === name && severity === 'breaking');
  // A spec that was made for one application may lack the namesakes, and a field of the API would make the line due.
  const isPartial = spec.provenance.artifacts.some(({ focus }) => focus);
  return named.length === 1 && !(isPartial && named[0]?.layer === 'wire') ? named[0] : undefined;
}

function verdictsOn(breaks: TypeBreak[], { upgrade }: UpgradeCheck, { spec, sites }: ProofSubject): SiteVerdict[] {
  const unlisted = unlistedChange(
    `${upgrade.name} ${upgrade.to} no longer fits code that was right for ${upgrade.from}.`,
  );
  const changeOf = (found: TypeBreak) => siteOf(found, sites)?.change ?? changeNamed(found.name, spec);
  return breaks.map((found) => {
    const { file, line, column, message: reason, behind } = found;
    const verdict = found.isDoubt ? 'INDETERMINATE' : 'FAIL';
    const site = siteOf(found, sites);
    if (site) return verdictOnSite(site, verdict, reason);
    const cause = breaks.find((other) => other.file === behind?.file && other.line === behind.line);
    return { file, line, column, verdict, reason, change: changeOf(cause ?? found) ?? unlisted };
  });
}

async function prove(subject: ProofSubject): Promise<ProofResult> {
  const verdicts: SiteVerdict[] = [];
  const open: string[] = [];
  const checks = upgradeChecks(subject.repository, subject.spec, subject.options);
  for (const check of checks) {
    const { breaks, unchecked, refuted = [] } = await findingsOf(check, subject);
    verdicts.push(...verdictsOn(breaks, check, subject));
    verdicts.push(...refuted);
    open.push(...unchecked);
  }
  const isWhole = checks.length > 0 && open.length === 0;
  const covered = subject.spec.changes.filter(({ rule }) => isWhole && SEEN_BY_CHECKERS.test(rule)).map(({ id }) => id);
  return { verdicts, open, covered };
}

export const typesProof: Proof = { name: 'types', prove };
