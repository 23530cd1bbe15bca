// Reads and validates provider files. It loads zod, so the catalog imports it only when a user has such a folder.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { packagePath } from '../platform/package-path.ts';
import { replaceFile } from '../platform/replace-file.ts';
import { parseInput } from '../platform/validate.ts';
import { providerIdSchema } from '../schema/changespec.ts';
import { providerFileSchema } from '../schema/provider.ts';
import { parseSettingsYaml } from '../text/yaml.ts';
import { compiledCatalog, type IdentifiedFile } from './compiled.ts';

const MAX_BYTES = 256 * 1024;

/** Every `ID.yaml` and `ID.yml` in the folder. Hidden files, such as an editor's, are not providers. */
export function readProviderFolder(folder: string): IdentifiedFile[] {
  const names = reading(folder, () => readdirSync(folder)).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
  return names.sort().map((name) => {
    const file = path.join(folder, name);
    const id = parseInput(providerIdSchema, path.parse(name).name, `The name of ${file}`);
    return { id, ...parseInput(providerFileSchema, readYaml(file), file), file };
  });
}

function readYaml(file: string): unknown {
  const bytes = reading(file, () => {
    if (statSync(file).size > MAX_BYTES) throw new Error(`it is larger than the limit of ${MAX_BYTES / 1024} KiB`);
    return readFileSync(file);
  });
  // An error body's numbers must stay numbers.
  return parseSettingsYaml(bytes, file, 'numbers');
}

function reading<Result>(what: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw new HeadwaterError('input', `Cannot read ${what}: ${messageOf(cause).split('\n')[0]}.`, { cause });
  }
}

/** Validates the built-in files and writes them as one JSON file, which loads many times faster. The build calls this. */
export async function compileCatalog(): Promise<void> {
  const files = readProviderFolder(packagePath('providers', 'catalog')).map(({ file, ...provider }) => provider);
  await replaceFile(compiledCatalog(), JSON.stringify(files), { isCache: true });
}
