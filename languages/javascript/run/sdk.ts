import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import semver from 'semver';
import type { PackageFile } from '../../../net/package-cache.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { decodeText } from '../../../text/decode.ts';
import {
  inventoried,
  lockfileMismatch,
  MOST_PACKAGES,
  type SdkRequest,
  type UnpackReceipt,
  unpackOnce,
  writeFiles,
} from '../../unpack.ts';

export interface NpmSdk extends UnpackReceipt {
  /** The package's own folder. Its dependencies resolve from there. */
  folder: string;
  /** Holds it and its dependencies: what a sandbox must share. */
  root: string;
}

interface Manifest {
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

interface Dependency {
  /** What code imports. */
  alias: string;
  name: string;
  range: string;
}

const NOT_NEEDED_TO_RUN = /\.(d\.[cm]?ts|map|md)$/;
const PACKAGE_NAME = /^(@\w[\w.~-]*\/)?\w[\w.~-]*$/;

function matches(integrity: string, bytes: Uint8Array): boolean {
  return integrity.split(/\s+/).some((entry) => {
    const [, algorithm, digest] = /^(sha(?:1|256|384|512))-([^?]+)/.exec(entry) ?? [];
    return algorithm !== undefined && hash(algorithm, bytes, 'base64') === digest;
  });
}

/** Those from the registry that loading may need. A git, file or URL dependency is never fetched. */
function dependenciesOf(manifest: Manifest, optionalPeers: string[]): Dependency[] {
  const { dependencies, peerDependencies = {}, peerDependenciesMeta } = manifest;
  const peers = Object.entries(peerDependencies).filter(
    ([name]) => !peerDependenciesMeta?.[name]?.optional || optionalPeers.includes(name),
  );
  return Object.entries({ ...Object.fromEntries(peers), ...dependencies }).flatMap(([alias, wanted]) => {
    const [, name = alias, range = wanted] = /^npm:(.+)@(.+)$/.exec(wanted) ?? [];
    const isNeeded = PACKAGE_NAME.test(alias) && !alias.startsWith('@types/');
    return isNeeded && semver.validRange(range) !== null ? [{ alias, name, range: range || '*' }] : [];
  });
}

/** Lays packages out as npm does: each at the top, unless another version of it is in the way. */
async function install(
  root: string,
  sdk: PackageFile,
  optionalPeers: string[],
  { upstreams }: SdkRequest,
): Promise<void> {
  const { readTarball } = await import('../../../diff/sdk/package/tarball.ts');
  const folderOf = (nesting: string[]) => path.join(root, ...nesting.flatMap((name) => ['node_modules', name]));
  const placed = new Map([[folderOf([sdk.name]), sdk.version]]);
  const downloads = new Map<string, Promise<PackageFile>>();

  const nearest = (nesting: string[], alias: string): string | undefined =>
    placed.get(folderOf([...nesting, alias])) ??
    (nesting.length > 0 ? nearest(nesting.slice(0, -1), alias) : undefined);
  const isMet = (nesting: string[], { alias, range }: Dependency) =>
    semver.satisfies(nearest(nesting, alias) ?? '', range);
  const download = ({ name, range }: Dependency) => {
    const file = downloads.get(`${name}@${range}`) ?? upstreams.npm.fetch(name, range);
    downloads.set(`${name}@${range}`, file);
    return file;
  };
  async function unpack({ nesting, file }: { nesting: string[]; file: PackageFile }) {
    const files = await readTarball(file.bytes, (name) => !NOT_NEEDED_TO_RUN.test(name));
    writeFiles(folderOf(nesting), files);
    const manifest: Manifest = JSON.parse(decodeText(files.get('package.json') ?? Buffer.from('{}')));
    const isBundled = ({ alias }: Dependency) => files.has(`node_modules/${alias}/package.json`);
    const needed = dependenciesOf(manifest, optionalPeers).filter(
      (wanted) => !isBundled(wanted) && !isMet(nesting, wanted),
    );
    return Promise.all(needed.map(async (wanted) => ({ nesting, wanted, file: await download(wanted) })));
  }

  // Level by level, so that the layout does not depend on which download ends first.
  for (let level = [{ nesting: [sdk.name], file: sdk }]; level.length > 0; ) {
    level = (await Promise.all(level.map(unpack))).flat().flatMap(({ nesting: parent, wanted, file }) => {
      if (isMet(parent, wanted)) return [];
      const nesting = nearest(parent, wanted.alias) ? [...parent, wanted.alias] : [wanted.alias];
      placed.set(folderOf(nesting), file.version);
      return [{ nesting, file }];
    });
    if (placed.size > MOST_PACKAGES) {
      throw new HeadwaterError('input', `${sdk.name} needs more than ${MOST_PACKAGES} packages, which is the limit.`);
    }
  }
}

/** The optional peers of an unpacked SDK that the application depends on, and so would have installed beside it. */
function optionalPeersInUse({ folder }: NpmSdk, { inventory }: SdkRequest): string[] {
  const file = path.join(folder, 'package.json');
  const { peerDependenciesMeta = {} }: Manifest = existsSync(file) ? JSON.parse(decodeText(readFileSync(file))) : {};
  const isInstalled = (name: string) =>
    inventory.packages.some((found) => found.ecosystem === 'npm' && found.name === name);
  return Object.keys(peerDependenciesMeta).filter((name) => peerDependenciesMeta[name]?.optional && isInstalled(name));
}

async function unpackedWith(optionalPeers: string[], request: SdkRequest): Promise<NpmSdk> {
  const { name, version, upstreams } = request;
  const locked = inventoried('npm', request).find((entry) => entry.version === version && entry.integrity);
  const unpacked = await unpackOnce(request, ['npm', version, locked?.integrity, ...optionalPeers], async (root) => {
    const file = await upstreams.npm.fetch(name, version);
    if (locked?.integrity && !matches(locked.integrity, file.bytes)) throw lockfileMismatch(locked);
    await install(root, file, optionalPeers, request);
    return { version: file.version, sha256: file.sha256 };
  });
  return { ...unpacked, folder: path.join(unpacked.root, 'node_modules', name) };
}

/** An npm SDK of the repository's at any version, ready to load. No script of any package is run. */
export async function provideNpmSdk(request: SdkRequest): Promise<NpmSdk> {
  const alone = await unpackedWith([], request);
  const peers = optionalPeersInUse(alone, request);
  return peers.length > 0 ? unpackedWith(peers, request) : alone;
}
