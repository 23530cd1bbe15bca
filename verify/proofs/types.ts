// The `types` proof: with the new release of a package, a name does not resolve or the type checker gives a new error.
import { isTestFile, languageOf, languagesOf } from '../../languages/languages.ts';
import { packageAt } from '../../languages/packages.ts';
import type { TypeBreak, TypeCheckRequest, TypeComparison, TypeFindings } from '../../languages/type-check.ts';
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

export interface UpgradeCheck extends Pick<TypeCheckRequest, 'upgrade' | 'files'> {
  /** Downloads the two releases. */
  open(): Promise<TypeComparison>;
}

/** One for each language and package of the repository of which the spec compares two releases. */
export function upgradeChecks(repository: LocalRepository, spec: ChangeSpec, options: ProofOptions): UpgradeCheck[] {
  const { root, source, inventory } = repository;
  const { cacheFolder, upstreams, installedIn, allowUnisolated: consent, requireOperatingSystem } = options;
  const workspaces = options.workspacesOf?.(spec);
  const steps = spec.appliesTo?.packages?.filter(({ ecosystem }) => ecosystem === spec.source?.kind) ?? [];
  return languagesOf(source.paths).flatMap((language) =>
    steps.flatMap(({ ecosystem, name, from, to }) => {
      const { loadTypeChecker, loadExecutor, packages } = language;
      if (!loadTypeChecker || !from || ecosystem !== packages.ecosystem) return [];
      const isUpgraded = (file: string) =>
        !workspaces || workspaces.includes(packageAt(inventory, ecosystem, name, file)?.workspace ?? '');
      const files = source.paths.filter(
        (file) => languageOf(file) === language && !isTestFile(file) && isUpgraded(file),
      );
      const upgrade = { name, from, to };
      async function openSandbox() {
        const { runtime = 'node' } = (await loadExecutor?.()) ?? {};
        return (await import('../../sandbox/sandbox.ts')).openSandbox({ runtime, consent, requireOperatingSystem });
      }
      async function releaseBytes(side: 'old' | 'new') {
        const cited = spec.provenance.artifacts.find(
          (citation) => citation.role === 'package' && citation.side === side,
        );
        if (cited) return citedBytes(spec, cited, options);
        return (await upstreams[ecosystem].fetch(name, side === 'old' ? upgrade.from : to)).bytes;
      }
      const request = {
        root,
        source,
        inventory,
        spec,
        upgrade,
        files,
        cacheFolder,
        upstreams,
        installedIn,
        releaseBytes,
        openSandbox,
      };
      return files.length > 0 ? { upgrade, files, open: async () => (await loadTypeChecker()).compare(request) } : [];
    }),
  );
}

async function findingsOf({ upgrade, open }: UpgradeCheck): Promise<TypeFindings> {
  try {
    return await (await open()).check();
  } catch (error) {
    if (!(error instanceof HeadwaterError)) throw error;
    const why = `The code was not checked against ${upgrade.name} ${upgrade.from} and ${upgrade.to}. ${error.message}`;
    return { breaks: [], checked: [], unchecked: [why] };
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
  return named.length === 1 ? named[0] : undefined;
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
  for (const check of upgradeChecks(subject.repository, subject.spec, subject.options)) {
    const { breaks, unchecked } = await findingsOf(check);
    verdicts.push(...verdictsOn(breaks, check, subject));
    open.push(...unchecked);
  }
  return { verdicts, open };
}

export const typesProof: Proof = { name: 'types', prove };
