import { unzipSync } from 'fflate';
import { HeadwaterError, messageOf } from '../../../platform/errors.ts';
import type { PackageFiles } from '../package/files.ts';
import { PACKAGE_LIMITS, readTarball } from '../package/tarball.ts';

const WANTED = /\.pyi?$|(?:^|\/)(?:METADATA|PKG-INFO|pyproject\.toml|setup\.cfg)$/;

/** The code and metadata of a wheel or an sdist, by their paths below an sdist's top folder. The paths are as written, so they are not safe to join to a folder. */
export async function readPythonArchive(
  bytes: Uint8Array,
  limits = PACKAGE_LIMITS,
  keep = (file: string) => WANTED.test(file),
): Promise<PackageFiles> {
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b;
  if (!isZip) return readTarball(bytes, keep, limits);
  const entries = Object.entries(unzip(bytes, keep, limits));
  const isSdist = entries.some(([file]) => /^[^/]+(?<!\.egg-info)\/PKG-INFO$/.test(file));
  return new Map(entries.map(([file, content]) => [isSdist ? file.replace(/^[^/]*\//, '') : file, content]));
}

function unzip(
  bytes: Uint8Array,
  keep: (file: string) => boolean,
  limits: typeof PACKAGE_LIMITS,
): Record<string, Uint8Array> {
  let entries = 0;
  let kept = 0;
  try {
    return unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        const wanted = !name.endsWith('/') && keep(name);
        entries += 1;
        kept += wanted ? Math.max(size, originalSize) : 0;
        if (entries > limits.entries) throw new Error(`it is past the limit of ${limits.entries} entries`);
        if (kept > limits.keptBytes)
          throw new Error(`it is past the limit of ${limits.keptBytes / 2 ** 20} MiB unpacked`);
        return wanted;
      },
    });
  } catch (cause) {
    throw new HeadwaterError('input', `The package archive cannot be read as a wheel: ${messageOf(cause)}.`, { cause });
  }
}
