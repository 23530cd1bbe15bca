import { readdirSync } from 'node:fs';
import path from 'node:path';
import { readPythonArchive } from '../../../diff/sdk/python/archive.ts';
import type { PackageFile } from '../../../net/package-cache.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { normalName } from '../../../providers/package-names.ts';
import type { Sandbox } from '../../../sandbox/sandbox.ts';
import { decodeText } from '../../../text/decode.ts';
import { inventoried, lockfileMismatch, MOST_PACKAGES, type SdkRequest, unpackOnce, writeFiles } from '../../unpack.ts';
import type { Interpreter } from './interpreter.ts';
import { type Platform, requirementsOf, wheelFits } from './wheels.ts';

export interface PythonSdk {
  version: string;
  /** For `sys.path`. It holds the SDK and its dependencies. */
  folder: string;
  origin: 'index' | 'repository' | 'interpreter';
}

export interface PythonSdkRequest extends SdkRequest {
  /** What code imports. */
  module: string;
  interpreter: Interpreter;
  sandbox: Sandbox;
}

const METADATA = /^([^/]+\.dist-info\/METADATA|PKG-INFO)$/;
const PREPARATION = { seconds: 300 };

/** The copies of a package that are already on this machine, the repository's own first. */
export function installedCopies(name: string, { sites }: Interpreter): PythonSdk[] {
  return sites.flatMap(({ folder, own }) =>
    readdirSync(folder).flatMap((entry): PythonSdk[] => {
      const [, project = '', version = ''] = /^([^-]+)-([^-]+).*\.(?:dist|egg)-info$/.exec(entry) ?? [];
      return normalName('pypi', project) === name
        ? [{ version, folder, origin: own ? 'repository' : 'interpreter' }]
        : [];
    }),
  );
}

async function download(name: string, range: string, platform: Platform, { upstreams }: SdkRequest) {
  const release = await upstreams.pypi.resolve(name, range);
  const wheel = release.wheels?.find(({ filename }) => wheelFits(filename, platform));
  return upstreams.pypi.download(name, wheel ? { ...release, url: wheel.url, hash: wheel.hash } : release);
}

/** Python has one version of each package, so the first requirement that names one decides it. */
async function install(folder: string, sdk: PackageFile, platform: Platform, request: SdkRequest): Promise<void> {
  const seen = new Set([sdk.name]);
  async function unpack({ bytes }: PackageFile) {
    const files = [...(await readPythonArchive(bytes, undefined, (file) => !file.endsWith('.pyi')))];
    // A source distribution is never built, but most keep their code at the top or under src/.
    writeFiles(
      folder,
      files.map(([file, content]) => [file.replace(/^src\//, ''), content]),
    );
    const metadata = files.find(([file]) => METADATA.test(file))?.[1];
    return metadata ? requirementsOf(decodeText(metadata), platform) : [];
  }
  for (let level = [sdk]; level.length > 0; ) {
    const wanted = (await Promise.all(level.map(unpack)))
      .flat()
      .filter(({ name }) => !seen.has(name) && seen.add(name));
    if (seen.size > MOST_PACKAGES) {
      throw new HeadwaterError('input', `${sdk.name} needs more than ${MOST_PACKAGES} packages, which is the limit.`);
    }
    level = await Promise.all(wanted.map(({ name, range }) => download(name, range, platform, request)));
  }
}

/** Compiles it, since runs cannot write bytecode, and proves that it loads. Its code runs only once it is read-only. */
async function prepare(folder: string, { name, version, module, interpreter, sandbox }: PythonSdkRequest) {
  const python = [interpreter.executable, '-I', '-S'];
  const programs = interpreter.folders;
  const compile = [...python, '-m', 'compileall', '-qq', folder];
  await sandbox.run({ argv: compile, programs, writable: [folder], limits: PREPARATION });
  const load = [...python, '-c', 'import sys; sys.path.append(sys.argv[1]); __import__(sys.argv[2])', folder, module];
  const { code, stderr } = await sandbox.run({ argv: load, programs: [...programs, folder], limits: PREPARATION });
  if (code === 0) return;
  const cause = stderr
    .trim()
    .split('\n')
    .at(-1)
    ?.replaceAll(folder + path.sep, '');
  throw new HeadwaterError(
    'unavailable',
    `${name} ${version} does not load on Python ${interpreter.version}: ${cause}.`,
  );
}

/** A PyPI SDK of the repository's at an exact version: an installed copy if there is one, and else from wheels. */
export async function providePythonSdk(request: PythonSdkRequest): Promise<PythonSdk> {
  const { name, version, interpreter } = request;
  const locked = inventoried('pypi', request).find((entry) => entry.version === version && entry.hashes?.length);
  const installed = installedCopies(name, interpreter).find((copy) => copy.version === version);
  if (installed) return installed;

  const platform = { version: interpreter.version, system: process.platform, processor: process.arch };
  const { root } = await unpackOnce(request, ['pypi', version, platform, locked?.hashes], async (folder) => {
    const file = await download(name, version, platform, request);
    if (locked && !locked.hashes?.includes(file.sha256)) throw lockfileMismatch(locked);
    await install(folder, file, platform, request);
    await prepare(folder, request);
    return { version: file.version, sha256: file.sha256 };
  });
  return { version, folder: root, origin: 'index' };
}
