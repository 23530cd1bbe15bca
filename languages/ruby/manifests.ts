import { manifestsOf, type NamedDependency, versionOrRange } from '../manifest-formats.ts';

/** `gem "acme", "~> 1.0"` in a Gemfile, and `spec.add_dependency "acme"` in a gemspec. */
const GEM = /^[ \t]*(?:gem|\w+\.add_(?:\w+_)?dependency)[ (]+["']([\w.-]+)["'](?:\s*,\s*\[?["']([^"'\n]+)["'])?/gm;
/** Four spaces stand before an installed gem, and six before what it needs. A platform may follow the version. */
const LOCKED = /^ {4}([\w.-]+) \(([^)-]+)/gm;

function gemsIn(text: string, pattern: RegExp): NamedDependency[] {
  return Array.from(text.matchAll(pattern), ([, name = '', version]) => ({ name, ...versionOrRange(version) }));
}

export const rubyManifests = manifestsOf('rubygems', [
  {
    files: /(?:^|\/)Gemfile$|\.gemspec$/,
    read: (text) => gemsIn(text, GEM),
    lockfile: { name: 'Gemfile.lock', read: (text) => gemsIn(text, LOCKED) },
  },
]);
