import type { PackageFile } from '../../net/package-cache.ts';
import { createUpstreams, type Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { normalName } from '../../providers/package-names.ts';
import { providerIdFor } from '../../providers/provider-id.ts';
import type { Citation } from '../../schema/changespec.ts';
import type { SourceIdentity, SourceStep } from '../../specs/draft.ts';
import { cacheFolder } from '../folders.ts';
import { keepArtifact, type PackageSide, readLocalPackage } from './local-package.ts';

const DIFFERS = {
  npm: async () => (await import('../../diff/sdk/npm.ts')).compareNpmPackages,
  pypi: async () => (await import('../../diff/sdk/pypi.ts')).comparePypiPackages,
};

async function readSide(operand: string, upstreams: Upstreams): Promise<PackageSide> {
  const ecosystem = (['npm', 'pypi'] as const).find((name) => operand.startsWith(`${name}:`));
  if (!ecosystem) return readLocalPackage(operand);
  const [, name, wanted] = /^\w+:(@?[^@]+)@(.+)$/.exec(operand) ?? [];
  if (name && wanted) return { ecosystem, ...(await upstreams[ecosystem].fetch(normalName(ecosystem, name), wanted)) };
  throw new HeadwaterError('input', `${operand} names no release. Write ${ecosystem}:NAME@VERSION, or NAME@latest.`);
}

/** A companion that cannot be had is left out, and the comparison warns of it. */
async function withCompanions(side: PackageSide, { npm }: Upstreams, earlier?: PackageFile[]) {
  if (side.ecosystem !== 'npm') return { ...side, companions: [] };
  const { gatherCompanions } = await import('../../diff/sdk/companions.ts');
  const { npmCompanionsOf: companionsOf } = await import('../../diff/sdk/npm.ts');
  const fetch = (name: string, wanted: string) => npm.fetch(name, wanted).catch(() => undefined);
  const companions = await gatherCompanions(side, { companionsOf, fetch }, earlier);
  await Promise.all(companions.map(({ bytes }) => keepArtifact(bytes)));
  return { ...side, companions };
}

async function readBoth(from: string, to: string, upstreams: Upstreams) {
  const [before, after] = await Promise.all([readSide(from, upstreams), readSide(to, upstreams)]);
  const old = await withCompanions(before, upstreams);
  return [old, await withCompanions(after, upstreams, old.companions)] as const;
}

function citationsOf(release: Awaited<ReturnType<typeof withCompanions>>, side: Citation['side']): Citation[] {
  const cite = ({ sha256, url, capturedAt }: Omit<PackageSide, 'ecosystem'>) => ({ sha256, url, capturedAt, side });
  const parts = release.companions.map((part): Citation => ({ ...cite(part), role: 'part', name: part.folder }));
  return [{ ...cite(release), role: 'package' }, ...parts];
}

/** Compares two releases, archives or unpacked folders of one ecosystem. */
export async function comparePackages(from: string, to: string): Promise<{ source: SourceIdentity; step: SourceStep }> {
  const upstreams = createUpstreams({ env: process.env, cacheFolder: cacheFolder() });
  const [old, next] = await readBoth(from, to, upstreams).finally(() => upstreams.close());
  const { ecosystem: kind, name } = old;
  if (kind !== next.ecosystem) {
    throw new HeadwaterError('input', `${from} is a package of ${kind} and ${to} one of ${next.ecosystem}.`);
  }
  // A package that was renamed is read under its old name, so that its modules can be paired.
  const comparison = await (await DIFFERS[kind]())(old, { ...next, name });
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
}
