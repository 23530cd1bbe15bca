import { manifestsOf, type NamedDependency, versionOrRange } from '../manifest-formats.ts';
import { fieldsOf, stringAtPath, valueAt } from '../manifest-reader.ts';

function sectionsOf(text: string, names: string[]): [string, unknown][] {
  const file: unknown = JSON.parse(text);
  return names.flatMap((name) => [...fieldsOf(valueAt(file, name))]);
}

/** A name with no vendor is that of PHP itself or an extension. */
function composerJson(text: string): NamedDependency[] {
  return sectionsOf(text, ['require', 'require-dev'])
    .filter(([name]) => name.includes('/'))
    .map(([name, range]) => ({ name, ...versionOrRange(stringAtPath(range)) }));
}

function composerLock(text: string): NamedDependency[] {
  return sectionsOf(text, ['packages', 'packages-dev']).map(([, locked]) => ({
    name: stringAtPath(locked, 'name') ?? '',
    ...versionOrRange(stringAtPath(locked, 'version')),
  }));
}

export const composerManifests = manifestsOf('packagist', [
  { files: /(?:^|\/)composer\.json$/, read: composerJson, lockfile: { name: 'composer.lock', read: composerLock } },
]);
