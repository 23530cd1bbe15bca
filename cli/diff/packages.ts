import { createUpstreams, type Upstreams } from '../../net/upstreams.ts';
import { normalName } from '../../providers/package-names.ts';
import type { Citation } from '../../schema/changespec.ts';
import type { SourceIdentity, Step } from '../../schema/draft.ts';
import { HeadwaterError } from '../../schema/errors.ts';
import { cacheFolder } from '../folders.ts';
import { type PackageSide, readLocalPackage } from './local-package.ts';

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

function citationOf({ sha256, url, capturedAt }: PackageSide, side: Citation['side']): Citation {
  return { sha256, url, capturedAt, role: 'package', side };
}

/** `@acme/Web-API` gives `acme-web-api`. */
function providerOf(name: string): string {
  const id = name.toLowerCase().replace(/[^a-z0-9._]+/g, '-');
  return id.replace(/^[^a-z0-9]+/, '').slice(0, 100) || 'unknown';
}

/** Compares two releases, archives or unpacked folders of one ecosystem. */
export async function comparePackages(from: string, to: string): Promise<{ source: SourceIdentity; step: Step }> {
  const upstreams = createUpstreams({ env: process.env, cacheFolder: cacheFolder() });
  const sides = Promise.all([readSide(from, upstreams), readSide(to, upstreams)]);
  const [old, next] = await sides.finally(() => upstreams.close());
  const { ecosystem: kind, name } = old;
  if (kind !== next.ecosystem) {
    throw new HeadwaterError('input', `${from} is a package of ${kind} and ${to} one of ${next.ecosystem}.`);
  }
  // A package that was renamed is read under its old name, so that its modules can be paired.
  const comparison = await (await DIFFERS[kind]())(old, { ...next, name });
  const isLocal = [old, next].some(({ url }) => url.startsWith('file:'));
  const step: Step = {
    ...comparison,
    name,
    from: old.version,
    to: next.version,
    releasedOn: next.releasedOn,
    // Unpublished code can differ under one version number.
    occurrence: isLocal ? old.sha256 + next.sha256 : undefined,
    artifacts: [citationOf(old, 'old'), citationOf(next, 'new')],
  };
  return { source: { provider: providerOf(name), kind, location: name }, step };
}
