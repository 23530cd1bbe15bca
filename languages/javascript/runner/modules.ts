// Loads the application afresh for each run. A module that is imported by name runs only when one of its exports is
// first used, so a handler in a large repository needs only the few files that it really depends on.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import type { AnyFunction } from '../../../libraries/runtime.ts';
import { FILE_NOT_LOADED, type ModuleSource } from '../../protocol.ts';
import { ask } from './channel.ts';
import { applicationProcess } from './environment.ts';
import { HOOKS } from './hooks.ts';
import { LIBRARY_GLOBALS, packageStandIn } from './libraries.ts';
import { rememberKept } from './memory.ts';
import { nodeModule } from './node-modules.ts';
import { failureOf, pathOf } from './record.ts';
import { loadSdk } from './sdk.ts';
import { openEnded, standIn } from './stand-in.ts';
import { type AnyObject, isAnyObject, trace } from './trace.ts';

type OwnSource = Extract<ModuleSource, { file: string }>;

interface Module {
  exports: unknown;
  /** The modules that it passes on with `export *`. */
  stars: (() => Module)[];
  /** Has every export that is asked for. */
  open?: boolean;
}

const sources = new Map<string, ModuleSource>();
const scripts = new Map<string, Script>();

function sourceOf(specifier: string, importer: string): ModuleSource {
  const key = `${importer}\0${specifier}`;
  const source = sources.get(key) ?? ask('module', { specifier, importer });
  sources.set(key, source);
  return source;
}

export class ModuleLoader {
  readonly files = new Map<string, Module>();
  private readonly packages = new Map<string, Module>();
  private readonly process = applicationProcess();

  constructor(private readonly root: string) {}

  /** `asScript` makes the file the main module, whose effects are the run's. */
  loadEntry(file: string, asScript: boolean): AnyObject {
    const source = sourceOf(`./${file}`, '');
    if (!('file' in source)) throw new Error(`${file} cannot be read`);
    const module = this.evaluate(source, asScript);
    return namespaceOf(() => module);
  }

  import(specifier: string, importer: string): AnyObject {
    return namespaceOf(() => this.load(specifier, importer, standIn('require')));
  }

  private load(specifier: string, importer: string, require: AnyFunction): Module {
    const builtIn = nodeModule(specifier, { process: this.process, require });
    if (builtIn) return { exports: builtIn, stars: [] };
    const source = sourceOf(specifier, importer);
    if ('file' in source) return this.evaluate(source, false);
    if ('sdk' in source) return { exports: loadSdk(source.sdk), stars: [] };
    const module = this.packages.get(source.standIn) ?? {
      exports: packageStandIn(source.standIn),
      stars: [],
      open: true,
    };
    this.packages.set(source.standIn, module);
    return module;
  }

  private evaluate(source: OwnSource, asScript: boolean): Module {
    const known = this.files.get(source.file);
    if (known) return known;
    const module: Module = { exports: {}, stars: [] };
    this.files.set(source.file, module);
    const scope = this.scopeOf(source.file, module, asScript);
    const execute = () => {
      const script = scripts.get(source.file) ?? new Script(`(({${Object.keys(scope)}}) => ${source.code})`);
      scripts.set(source.file, script);
      script.runInThisContext()(scope).call(module.exports);
    };
    try {
      if (asScript) execute();
      else trace().setUp(execute);
      if (trace().settingUp === 0 && trace().isCalled) rememberKept();
    } catch (error) {
      if (source.essential) throw error;
      const { name, message } = failureOf(error);
      trace().missing.add(
        `${source.file}${FILE_NOT_LOADED}(${name}: ${message.split('\n', 1)}), so a stand-in took its place.`,
      );
      Object.assign(module, { exports: standIn(source.file.replace(/\.\w+$/, '')), stars: [], open: true });
    }
    return module;
  }

  private scopeOf(file: string, module: Module, isMain: boolean): AnyObject {
    const lazily = (specifier: string) => {
      let loaded: Module | undefined;
      return () => {
        loaded ??= this.load(specifier, file, require as AnyFunction);
        return loaded;
      };
    };
    const require = Object.assign(
      (specifier: string) => {
        const loaded = lazily(specifier)();
        return loaded.stars.length > 0 ? namespaceOf(() => loaded) : loaded.exports;
      },
      { main: isMain ? module : undefined, resolve: String },
    );
    const filename = path.join(this.root, file);
    const { env } = this.process as { env: AnyObject };
    const __headwater = {
      ...HOOKS,
      import: (specifier: string) => namespaceOf(lazily(specifier)),
      exportAll: (specifier: string) => module.stars.push(lazily(specifier)),
      meta: { url: pathToFileURL(filename).href, dirname: path.dirname(filename), main: isMain, env },
      react: namespaceOf(lazily('react')),
    };
    return {
      ...{ module, exports: module.exports, require, __filename: filename, __dirname: path.dirname(filename) },
      ...{ process: this.process, __headwater, Bun: openEnded({ env }, 'Bun'), ...LIBRARY_GLOBALS },
      Deno: openEnded({ env: { get: (name: string) => env[name], toObject: () => env } }, 'Deno'),
    };
  }
}

function exportOf(module: Module, name: string | symbol, seen = new Set<Module>()): { value: unknown } | undefined {
  const { exports, open, stars } = module;
  if (seen.has(module) || open || !isAnyObject(exports))
    return open ? { value: (exports as AnyObject)[name] } : undefined;
  seen.add(module);
  if (name in exports) return { value: exports[name] };
  let lastResort: Module | undefined;
  for (const star of stars) {
    const passedOn = star();
    const found = passedOn.open ? undefined : exportOf(passedOn, name, seen);
    if (found && pathOf(found.value) === undefined) return found;
    if (found || passedOn.open) lastResort ??= passedOn;
  }
  return lastResort && exportOf(lastResort, name);
}

function namesOf({ exports, open, stars }: Module): string[] {
  const own = isAnyObject(exports) && !open ? Object.keys(exports) : [];
  return [...new Set([...own, ...stars.flatMap((star) => namesOf({ ...star(), stars: [] }))])];
}

/** What `import * as` gives. */
function namespaceOf(load: () => Module): AnyObject {
  const get = (_: unknown, name: string | symbol) => {
    const module = load();
    if (name === 'then') return undefined;
    const exports = module.exports as AnyObject;
    const isEsModule = !module.open && (exports?.__esModule || exports?.[Symbol.toStringTag] === 'Module');
    return name === 'default' && !isEsModule ? exports : exportOf(module, name)?.value;
  };
  return new Proxy<AnyObject>(
    {},
    {
      get,
      has: (_, name) => get(_, name) !== undefined,
      ownKeys: () => namesOf(load()),
      getOwnPropertyDescriptor: (_, name) => ({ value: get(_, name), enumerable: true, configurable: true }),
    },
  );
}
