import { manifestsOf, type NamedDependency, versionOrRange } from '../manifest-formats.ts';

/** The lines of each directive with this name, whether it stands alone or opens a block. */
function directives(text: string, name: string): string[] {
  const pattern = new RegExp(String.raw`^[ \t]*${name}\b[ \t]*(?:\(([^]*?)(?:^[ \t]*\)|(?![^]))|(.*))`, 'gm');
  return [...text.matchAll(pattern)].flatMap(([, block, line = '']) => block?.split('\n') ?? line);
}

function goMod(text: string): NamedDependency[] {
  const replaced = new Map(
    directives(text, 'replace').map((line) => {
      const [, name, version] = /^\s*(\S+)(?:\s+v\S+)?\s+=>\s+\S+(?:\s+(v\S+))?/.exec(line) ?? [];
      return [name, version];
    }),
  );
  return directives(text, 'require').flatMap((line) => {
    const [, name, required] = /^\s*"?(\w[^\s"]*)"?\s+(v\S+)/.exec(line) ?? [];
    const version = replaced.has(name) ? replaced.get(name) : required;
    return name ? { name, ...versionOrRange(version), direct: !/\/\/\s*indirect\b/.test(line) } : [];
  });
}

export const goManifests = manifestsOf('go', [{ files: /(?:^|\/)go\.mod$/, read: goMod }]);
