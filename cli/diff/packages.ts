import path from 'node:path';
import { derivedFile } from '../../artifacts/derived.ts';
import type { CompanionSource } from '../../diff/sdk/companions.ts';
import type { PackageArchive } from '../../diff/sdk/package/surface.ts';
import type { PackageFile } from '../../net/package-cache.ts';
import { createUpstreams, type Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { normalName } from '../../providers/package-names.ts';
import { providerIdFor } from '../../providers/provider-id.ts';
import type { Citation } from '../../schema/changespec.ts';
import type { Comparison, SourceIdentity, SourceStep } from '../../specs/draft.ts';
import { cacheFolder } from '../folders.ts';
import { keepArtifact, type PackageSide, readLocalPackage } from './local-package.ts';

type Words = ReadonlySet<string>;

interface ComparedSides {
  comparison: Comparison;
  parts: Citation[];
  /** Those of the application's words that led somewhere. */
  focus?: string[];
  /** The comparison holds for any code that has none of these words. */
  passedOver?: string[];
}

async function runDiffer(
  ecosystem: PackageSide['ecosystem'],
  old: PackageArchive,
  next: PackageArchive,
  words?: Words,
) {
  if (ecosystem === 'pypi')
    return { comparison: await (await import('../../diff/sdk/pypi.ts')).comparePypiPackages(old, next) };
  const { compareNpmSteps, compareNpmStepsFor } = await import('../../diff/sdk/npm.ts');
  return words ? compareNpmStepsFor(words, old, next) : { comparison: await compareNpmSteps(old, next) };
}

async function readSide(operand: string, upstreams: Upstreams): Promise<PackageSide> {
  const ecosystem = (['npm', 'pypi'] as const).find((name) => operand.startsWith(`${name}:`));
  if (!ecosystem) return readLocalPackage(operand);
  const [, name, wanted] = /^\w+:(@?[^@]+)@(.+)$/.exec(operand) ?? [];
  if (name && wanted) return { ecosystem, ...(await upstreams[ecosystem].fetch(normalName(ecosystem, name), wanted)) };
  throw new HeadwaterError('input', `${operand} names no release. Write ${ecosystem}:NAME@VERSION, or NAME@latest.`);
}

/** A companion that cannot be had is left out, and the comparison warns of it. */
async function withCompanions(
  side: PackageSide,
  fetch: CompanionSource<PackageFile>['fetch'],
  earlier?: PackageFile[],
) {
  if (side.ecosystem !== 'npm') return { ...side, companions: [] };
  const { gatherCompanions } = await import('../../diff/sdk/companions.ts');
  const { npmCompanionsOf: companionsOf } = await import('../../diff/sdk/npm.ts');
  const companions = await gatherCompanions(side, { companionsOf, fetch }, earlier);
  await Promise.all(companions.map(({ bytes }) => keepArtifact(bytes)));
  return { ...side, companions };
}

function cite({ sha256, url, capturedAt }: Omit<PackageSide, 'ecosystem'>, side: Citation['side']): Citation {
  return { sha256, url, capturedAt, side };
}

function partsOf({ companions }: Awaited<ReturnType<typeof withCompanions>>, side: Citation['side']): Citation[] {
  return companions.map((part) => ({ ...cite(part, side), role: 'part', name: part.folder }));
}

/** Reading two releases takes seconds, so the result is kept under the hashes of the archives. */
async function compareSides(
  old: PackageSide,
  next: PackageSide,
  upstreams: Upstreams,
  words?: Words,
): Promise<ComparedSides> {
  const sides = [old, next].map(({ ecosystem, name, version, sha256 }) => [ecosystem, name, version, sha256]);
  const folder = path.join(cacheFolder(), 'comparisons');
  const file = derivedFile<ComparedSides>({ folder, madeBy: import.meta.url, inputs: [sides, Boolean(words)] });
  const kept = await file.read();
  if (kept && !kept.passedOver?.some((name) => words?.has(name))) return kept;

  let isWhole = true;
  const fetch = (name: string, wanted: string) =>
    upstreams.npm.fetch(name, wanted).catch(() => {
      isWhole = false;
      return undefined;
    });
  const before = await withCompanions(old, fetch);
  const after = await withCompanions(next, fetch, before.companions);
  // A package that was renamed is read under its old name, so that its modules can be paired.
  const found = await runDiffer(old.ecosystem, before, { ...after, name: old.name }, words);
  const compared = { ...found, parts: [...partsOf(before, 'old'), ...partsOf(after, 'new')] };
  if (isWhole) await file.write(compared);
  return compared;
}

/** Compares two releases, archives or unpacked folders of one ecosystem. */
export async function comparePackages(
  from: string,
  to: string,
  { words, upstreams: given }: { words?: Words; upstreams?: Upstreams } = {},
): Promise<{ source: SourceIdentity; step: SourceStep }> {
  const upstreams = given ?? createUpstreams({ env: process.env, cacheFolder: cacheFolder() });
  try {
    const [old, next] = await Promise.all([readSide(from, upstreams), readSide(to, upstreams)]);
    const { ecosystem: kind, name } = old;
    if (kind !== next.ecosystem) {
      throw new HeadwaterError('input', `${from} is a package of ${kind} and ${to} one of ${next.ecosystem}.`);
    }
    const { comparison, parts, focus } = await compareSides(old, next, upstreams, words);
    const citationsOf = (release: PackageSide, side: Citation['side']): Citation[] => [
      { ...cite(release, side), role: 'package', focus },
      ...parts.filter((part) => part.side === side),
    ];
    const isLocal = [old, next].some(({ url }) => url.startsWith('file:'));
    const step: SourceStep = {
      ...comparison,
      name,
      from: old.version,
      to: next.version,
      releasedOn: next.releasedOn,
      // Unpublished code can differ under one version number.
      occurrence: isLocal ? old.sha256 + next.sha256 : undefined,
      artifacts: [...citationsOf(old, 'old'), ...citationsOf(next, 'new')],
    };
    return { source: { provider: providerIdFor(name), kind, location: name }, step };
  } finally {
    if (!given) await upstreams.close();
  }
}
