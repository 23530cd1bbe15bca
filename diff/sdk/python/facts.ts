import { pinnedApiVersion } from '../package/api-version.ts';
import { type PackageFiles, textOfPackageFile } from '../package/files.ts';
import type { PackageFacts } from '../package/surface.ts';

/** Built metadata first, since a project file may leave a field to its build tool. */
const MANIFESTS = [/\.dist-info\/METADATA$/, /^PKG-INFO$/, /^pyproject\.toml$/, /^setup\.cfg$/, /^setup\.py$/];
const REQUIRES_PYTHON = /^Requires-Python:(.+)|^[ \t]*(?:requires-python|python_requires)[ \t]*=[ \t]*["']?([^"'\n]+)/m;

/** `code` is the importable part of `files`. */
export function packageFactsOf(files: PackageFiles, code: PackageFiles): PackageFacts {
  const paths = [...files.keys()].sort();
  const manifest = MANIFESTS.map((pattern) => paths.find((file) => pattern.test(file))).find(Boolean) ?? 'METADATA';
  const [, built, written] = REQUIRES_PYTHON.exec(textOfPackageFile(files, manifest) ?? '') ?? [];
  const python = (built ?? written)?.replace(/\s+/g, '');
  return { manifest, engines: python ? { python } : {}, apiVersion: versionModule(code) ?? pinnedApiVersion(code) };
}

/** In a module that is named for the API version, the constant may be called anything. */
function versionModule(code: PackageFiles): PackageFacts['apiVersion'] {
  const file = [...code.keys()].find((path) => /api_?version\.py$/.test(path)) ?? '';
  const lines = (textOfPackageFile(code, file) ?? '').split('\n');
  for (const [index, line] of lines.entries()) {
    const value = /^[^#]*=\s*["'](\d{4}-\d\d-\d\d[\w.-]*)["']/.exec(line)?.[1];
    if (value) return { value, location: `${file}:${index + 1}` };
  }
  return undefined;
}
