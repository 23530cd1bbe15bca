// A package on this machine: an archive, or a folder that is packed into one so that a spec has bytes to cite.
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { diskArtifacts } from '../../artifacts/disk.ts';
import { type PackageFiles, textOfPackageFile } from '../../diff/sdk/package/files.ts';
import type { PackageArchive } from '../../diff/sdk/package/surface.ts';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { readUserFile } from '../files.ts';
import { cacheFolder } from '../folders.ts';

export interface PackageSide extends PackageArchive {
  ecosystem: 'npm' | 'pypi';
  url: string;
  capturedAt: string;
  releasedOn?: string;
}

type Identity = Pick<PackageSide, 'ecosystem'> & Partial<Pick<PackageSide, 'name' | 'version'>>;

const MAX_ARCHIVE_BYTES = 128 * 1024 * 1024;
/** Code and what describes it. Dot files, and with them `.env` and `.npmrc`, are never packed. */
const PACKED = /\.([cm]?[jt]s|json|pyi?)$|^(METADATA|PKG-INFO|pyproject\.toml|setup\.cfg|py\.typed)$/;
const SKIPPED = /^(\.|(node_modules|__pycache__|venv)$)/;
const PYTHON_METADATA = /^([^/]+\.(dist|egg)-info\/)?(METADATA|PKG-INFO|pyproject\.toml|setup\.cfg)$/;

const NO_PACKAGE = 'it has neither a package.json nor Python code.';

/** Links are not followed. */
function* filesIn(root: string, folder = ''): Generator<string> {
  for (const entry of readdirSync(path.join(root, folder), { withFileTypes: true })) {
    const file = path.posix.join(folder, entry.name);
    if (SKIPPED.test(entry.name)) continue;
    if (entry.isDirectory()) yield* filesIn(root, file);
    else if (entry.isFile() && PACKED.test(entry.name)) yield file;
  }
}

async function packFolder(folder: string): Promise<Uint8Array> {
  const { PACKAGE_LIMITS, writeTarball } = await import('../../diff/sdk/package/tarball.ts');
  // What `tar x` leaves of an npm tarball has the package one level down.
  const root =
    [folder, path.join(folder, 'package')].find((root) => existsSync(path.join(root, 'package.json'))) ?? folder;
  // A Python package given by itself is imported by its folder's name.
  const prefix = existsSync(path.join(root, '__init__.py')) ? `${path.basename(root)}/` : '';
  const files = new Map<string, Uint8Array>();
  let size = 0;
  for (const file of filesIn(root)) {
    const bytes = await readUserFile(path.join(root, file));
    size += bytes.length;
    if (files.set(prefix + file, bytes).size > PACKAGE_LIMITS.entries || size > PACKAGE_LIMITS.keptBytes) {
      throw new Error(
        `it is past the limit of ${PACKAGE_LIMITS.entries} files or ${PACKAGE_LIMITS.keptBytes / 2 ** 20} MiB`,
      );
    }
  }
  if (files.size === 0) throw new Error(NO_PACKAGE);
  return writeTarball(files);
}

function pythonIdentity(files: PackageFiles): Identity {
  const texts = [...files.keys()]
    .filter((file) => PYTHON_METADATA.test(file))
    .map((file) => textOfPackageFile(files, file));
  const field = (name: string) =>
    new RegExp(`^${name} *[:=] *["']?([\\w.!+-]+)["']?\\s*$`, 'im').exec(texts.join('\n'))?.[1];
  const [topPackage] = [...files.keys()].flatMap(
    (file) => /^(?:src\/)?(?!(?:tests?|docs|examples)\/)(\w+)\/__init__\.pyi?$/.exec(file)?.[1] ?? [],
  );
  const setup =
    textOfPackageFile(files, 'setup.py')
      ?.split(/\bsetup\(/)
      .at(-1) ?? '';
  const argument = (name: string) => new RegExp(`\\b${name} *= *["']([\\w.!+-]+)["']\\s*[,)]`).exec(setup)?.[1];
  return {
    ecosystem: 'pypi',
    name: field('name') ?? argument('name') ?? topPackage,
    version: field('version') ?? argument('version'),
  };
}

async function identify(bytes: Uint8Array, isZip: boolean): Promise<Identity> {
  const { readTarball } = await import('../../diff/sdk/package/tarball.ts');
  const manifest: PackageFiles = isZip
    ? new Map()
    : await readTarball(bytes, (file) => file === 'package.json' || file === 'PKG-INFO');
  if (manifest.has('package.json') && !manifest.has('PKG-INFO')) {
    const { name, version } = (await import('../../diff/sdk/typescript/manifest.ts')).readManifest(manifest);
    const text = (value: unknown) => (typeof value === 'string' && value ? value : undefined);
    return { ecosystem: 'npm', name: text(name), version: text(version) };
  }
  const files = await (await import('../../diff/sdk/python/archive.ts')).readPythonArchive(bytes);
  if ([...files.keys()].some((file) => /\.pyi?$/.test(file))) return pythonIdentity(files);
  throw new Error(NO_PACKAGE);
}

/** The verifier looks here for what a spec cites. Comparing works without it. */
export async function keepArtifact(bytes: Uint8Array): Promise<void> {
  await diskArtifacts(path.join(cacheFolder(), 'artifacts'))
    .put(bytes)
    .catch(() => undefined);
}

export async function readLocalPackage(operand: string): Promise<PackageSide> {
  const location = path.resolve(operand);
  const isFolder = statSync(location, { throwIfNoEntry: false })?.isDirectory();
  const archive = isFolder ? undefined : await readUserFile(operand, MAX_ARCHIVE_BYTES);
  try {
    const bytes = archive ?? (await packFolder(location));
    const hash = sha256(bytes);
    const { ecosystem, name, version } = await identify(bytes, !isFolder && /\.(whl|zip)$/i.test(location));
    await keepArtifact(bytes);
    return {
      ecosystem,
      name: name ?? path.basename(location),
      version: version ?? `0.0.0+${hash.slice(0, 8)}`,
      sha256: hash,
      bytes,
      url: pathToFileURL(location).href,
      capturedAt: new Date().toISOString(),
    };
  } catch (cause) {
    throw new HeadwaterError('input', `Cannot read the package at ${operand}: ${messageOf(cause)}`, { cause });
  }
}
