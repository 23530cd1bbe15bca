import { type ManifestFormat, manifestsOf, type NamedDependency, versionOrRange } from '../manifest-formats.ts';
import { fieldsOf, stringAtPath, valueAt } from '../manifest-reader.ts';
import { xmlElementsIn, xmlFieldsOf } from '../xml-manifest.ts';

/** MSBuild takes an item's metadata as attributes or as child elements, in any case. */
function itemsIn(text: string, names: RegExp): { name: string; version?: string }[] {
  return xmlElementsIn(text, names).flatMap((element) => {
    const fields = Object.entries({ ...xmlFieldsOf(element), ...element.attribs });
    const { include, id, version, versionoverride } = Object.fromEntries(
      fields.map(([key, value]) => [key.toLowerCase(), value]),
    );
    const name = include ?? id;
    return name ? { name: name.toLowerCase(), version: versionoverride ?? version } : [];
  });
}

/** With central package management, a project names its packages and `Directory.Packages.props` their versions. */
const project: ManifestFormat['read'] = (text, above) => {
  const shared = ['Directory.Packages.props', 'Directory.Build.props'].flatMap(above);
  const central = shared.flatMap((props) => itemsIn(props, /^PackageVersion$/));
  const groups = [...shared.toReversed(), text].flatMap((file) => xmlElementsIn(file, /^PropertyGroup$/));
  const properties = new Map(groups.map(xmlFieldsOf).flatMap(Object.entries));
  return itemsIn(text, /^(?:PackageReference|package)$/).map(({ name, version }) => {
    const written = version ?? central.find((other) => other.name === name)?.version;
    const expanded = written?.replace(/\$\((\w+)\)/g, (reference, key) => properties.get(key) ?? reference);
    return { name, ...versionOrRange(expanded?.replace(/^\[([^,]+)\]$/, '$1')) };
  });
};

function packagesLock(text: string): NamedDependency[] {
  const frameworks = fieldsOf(valueAt(JSON.parse(text), 'dependencies')).values();
  return [...frameworks].flatMap((packages) =>
    Array.from(fieldsOf(packages), ([name, locked]) => ({ name, version: stringAtPath(locked, 'resolved') })),
  );
}

export const nugetManifests = manifestsOf('nuget', [
  {
    files: /\.(?:cs|fs|vb)proj$|(?:^|\/)(?:Directory\.Build\.props|packages\.config)$/,
    read: project,
    lockfile: { name: 'packages.lock.json', read: packagesLock },
  },
]);
