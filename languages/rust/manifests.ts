import { parse as parseToml } from 'smol-toml';
import { type ManifestFormat, manifestsOf, type NamedDependency } from '../manifest-formats.ts';
import { fieldsOf, stringAtPath, valueAt } from '../manifest-reader.ts';

const TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];

/** A bare version is a range here: `1.2` means `^1.2`. */
const cargoToml: ManifestFormat['read'] = (text, above) => {
  const manifest = parseToml(text);
  const inherited = (key: string) =>
    above('Cargo.toml')
      .map((other) => valueAt(parseToml(other), 'workspace', 'dependencies', key))
      .find(Boolean);
  return [manifest, ...fieldsOf(manifest.target).values()]
    .flatMap((section) => TABLES.flatMap((table) => [...fieldsOf(valueAt(section, table))]))
    .map(([key, written]) => {
      const stated = valueAt(written, 'workspace') ? inherited(key) : written;
      return {
        name: stringAtPath(stated, 'package') ?? key,
        range: stringAtPath(stated) ?? stringAtPath(stated, 'version'),
      };
    });
};

function cargoLock(text: string): NamedDependency[] {
  return Array.from(fieldsOf(parseToml(text).package).values(), (locked) => ({
    name: stringAtPath(locked, 'name') ?? '',
    version: stringAtPath(locked, 'version'),
  }));
}

export const cargoManifests = manifestsOf('cargo', [
  { files: /(?:^|\/)Cargo\.toml$/, read: cargoToml, lockfile: { name: 'Cargo.lock', read: cargoLock } },
]);
