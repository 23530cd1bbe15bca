// What a file's tsconfig.json and package.json say about how it is compiled and run.
import path from 'node:path';
import semver from 'semver';
import { type FileSource, foldersAbove } from '../../../../checkout/files.ts';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';

/** The releases of Node whose `require` loads an ES module. */
const REQUIRES_ES_MODULES = '^20.19.0 || >=22.12.0';
const MOST_EXTENDED = 8;

export interface ProjectSettings {
  strictNullChecks: boolean;
  /** Its compiler refuses even the types of a path that a package's `exports` hides. */
  honoursExports: boolean;
  /** Its `import` statements become calls of `require`. */
  emitsCommonJs: boolean;
  canRequireEsModules: boolean;
}

type Members = Record<string, unknown>;

function membersOf(source: FileSource, file: string): Members | undefined {
  const text = source.read(file);
  return text === undefined ? undefined : Object(ts.parseConfigFileTextToJson(file, text).config);
}

/** A base that is a package is not at hand. Nearly all of those are strict. */
function compilerOptionsOf(source: FileSource, file: string, depth = 0): Members | undefined {
  const config = depth < MOST_EXTENDED ? membersOf(source, file) : undefined;
  if (!config) return undefined;
  const bases = [config.extends ?? []].flat().map((base) => {
    const target = path.posix.join(path.posix.dirname(file), String(base).replace(/(?:\.json)?$/, '.json'));
    return compilerOptionsOf(source, target, depth + 1) ?? { strict: true };
  });
  return Object.assign({}, ...bases, config.compilerOptions);
}

/** Whether every Node in a range can. A bare `22` or `22.x` stands for the newest release of that line. */
export function requiresEsModules(range: unknown): boolean {
  const node = semver.validRange(String(range).replace(/^v?22(?:\.x)*$/, '22.12'));
  const lowest = node && semver.minVersion(node);
  return Boolean(lowest && semver.satisfies(lowest, REQUIRES_ES_MODULES));
}

export function projectSettingsOf(source: FileSource, file: string): ProjectSettings {
  const named = (name: string) =>
    foldersAbove(file)
      .map((folder) => path.posix.join(folder, name))
      .filter((candidate) => source.read(candidate) !== undefined);
  const [config] = named('tsconfig.json');
  const options = (config && compilerOptionsOf(source, config)) || { strict: true };
  const engines = named('package.json').map((manifest) => Object(membersOf(source, manifest)?.engines).node);
  const pins = ['.nvmrc', '.node-version'].flatMap(named).map((pin) => source.read(pin)?.trim());
  return {
    strictNullChecks: Boolean(options.strictNullChecks ?? options.strict ?? options.references),
    honoursExports: /bundler|node\d\d|nodenext|preserve/i.test(
      String(options.moduleResolution ?? options.module).replace('10', ''),
    ),
    emitsCommonJs: /commonjs/i.test(String(options.module)) && !options.noEmit,
    canRequireEsModules: [engines.find(Boolean), pins[0]].some(requiresEsModules),
  };
}
