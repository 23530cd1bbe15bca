import { parse as parseToml } from 'smol-toml';
import { blankComments, DOUBLE_QUOTED, type Lexicon, SINGLE_QUOTED } from '../code-text.ts';
import { type ManifestFormat, manifestsOf, versionOrRange } from '../manifest-formats.ts';
import { fieldsOf, stringAtPath, valueAt } from '../manifest-reader.ts';
import { xmlElementsIn, xmlFieldsOf } from '../xml-manifest.ts';

/** A parent's properties and managed versions are known where it is in a folder above. */
const pom: ManifestFormat['read'] = (text, above) => {
  const family = above('pom.xml').reverse();
  const fieldsIn = (pom: string, names: RegExp) => xmlElementsIn(pom, names).map(xmlFieldsOf);
  const properties = new Map(family.flatMap((pom) => fieldsIn(pom, /^properties$/).flatMap(Object.entries)));
  const dependenciesIn = (pom: string) =>
    fieldsIn(pom, /^dependency$/).map(({ groupId, artifactId, version }) => ({
      name: `${groupId}:${artifactId}`,
      version: version?.replace(/\$\{([^}]+)\}/g, (written, name) => properties.get(name) ?? written),
    }));
  const managed = family.flatMap(dependenciesIn).filter(({ version }) => version);
  return dependenciesIn(text).map(({ name, version }) => ({
    name,
    ...versionOrRange(version ?? managed.findLast((other) => other.name === name)?.version),
  }));
};

const GRADLE: Lexicon = { lineComments: ['//'], hasBlockComments: true, strings: [DOUBLE_QUOTED, SINGLE_QUOTED] };
const COORDINATES = /["']([a-z][\w-]*(?:\.[\w-]+)+):([a-z][\w.-]*)(?::([^"':@\s]+))?[^"'\s]*["']/gi;
const NAMED_COORDINATES =
  /\bgroup\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'](?:,\s*version\s*[:=]\s*["']([^"'\n]+))?/g;
const VARIABLE = /\b(\w+)[ \t]*=[ \t]*["']?(\d[\w.+-]*)/g;

/** A build script is a program. What it states as text is read, with the variables that hold a version. */
const gradle: ManifestFormat['read'] = (text, above) => {
  const code = blankComments({ text, language: GRADLE });
  const scripts = ['gradle.properties', 'build.gradle', 'build.gradle.kts'].flatMap(above).reverse();
  const assigned = [...scripts, code].flatMap((script) => [...script.matchAll(VARIABLE)]);
  const variables = new Map(assigned.map(([, name, value]) => [name, value]));
  return [...code.matchAll(COORDINATES), ...code.matchAll(NAMED_COORDINATES)].map(([, group, artifact, version]) => ({
    name: `${group}:${artifact}`,
    ...versionOrRange(version?.replace(/\$\{?(?:\w+\.)*(\w+)\}?/g, (written, name) => variables.get(name) ?? written)),
  }));
};

const versionCatalog: ManifestFormat['read'] = (text) => {
  const catalog = parseToml(text);
  const versionOf = (value: unknown): string | undefined =>
    typeof value === 'string'
      ? value
      : ['prefer', 'strictly', 'require'].map((key) => stringAtPath(value, key)).find(Boolean);
  return Array.from(fieldsOf(catalog.libraries).values(), (library) => {
    const field = (...keys: string[]) => stringAtPath(library, ...keys);
    const [group, artifact, written] = (field() ?? field('module') ?? `${field('group')}:${field('name')}`).split(':');
    const reference = field('version', 'ref');
    const version = reference ? valueAt(catalog, 'versions', reference) : valueAt(library, 'version');
    return { name: `${group}:${artifact}`, ...versionOrRange(written ?? versionOf(version)) };
  });
};

export const mavenManifests = manifestsOf('maven', [
  { files: /(?:^|\/)pom\.xml$/, read: pom },
  { files: /\.gradle(?:\.kts)?$/, read: gradle },
  { files: /\/[^/]+\.versions\.toml$/, read: versionCatalog, projectFolder: '..' },
]);
