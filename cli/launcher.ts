// Starts a program of dist/ from the bytecode that the build saved beside each of its files, which takes a fraction of
// the time of compiling them. V8 ignores bytecode that another release of Node made.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** These commands, and the service's compute processes, compute for seconds and then end. */
const SHORT_COMPUTATIONS = new Set(['diff', 'notes', 'scan', 'verify', 'check', 'repair', 'pull', 'compute']);

/**
 * V8's costliest optimisation does not repay a short run the time spent compiling it. And nearly all that a parser
 * makes stays alive, so a small young generation is only copied again and again. A pattern is compiled to
 * machine code at once, as interpreting it first means compiling it twice.
 */
const SHORT_RUN_FLAGS = '--no-turbo-inlining --semi-space-growth-factor=16 --regexp-tier-up-ticks=0';
/** A limit on memory stays in force, as V8 reads it only when it starts. */
const DEFAULT_FLAGS = '--turbo-inlining --semi-space-growth-factor=2 --regexp-tier-up-ticks=1 --max-old-space-size=0';

/** What goes before a file's text, to make it a CommonJS module that knows its URL. */
export const MODULE_PREFIX = '(function(exports,require,module,__filename,__dirname,__url){';

type ModuleFunction = (...context: unknown[]) => void;

/** A file that holds a copy of each file that a command always loads, so that two reads replace a hundred. */
const packOf = (command: string) => `./${command}.pack.js`;

/** The bundler makes each export a getter, which is slow to call. Only one that has no value yet needs to be. */
function withoutGetters(exports: Record<string, unknown>): object {
  if (!exports.__esModule) return exports;
  const direct = {};
  for (const name of Object.getOwnPropertyNames(exports)) {
    const value = exports[name];
    Object.defineProperty(direct, name, value === undefined ? { get: () => exports[name] } : { value });
  }
  return direct;
}

export class Launcher {
  readonly #modules = new Map<string, object>();
  readonly #scripts = new Map<string, Script>();
  readonly #packed?: Record<string, ModuleFunction>;
  readonly #requireInstalled: NodeJS.Require;
  readonly #folderUrl: string;
  readonly #isShortRun: boolean;

  constructor(
    private readonly folder: string,
    command = '',
  ) {
    this.#requireInstalled = createRequire(path.join(folder, path.sep));
    this.#folderUrl = pathToFileURL(folder).href;
    this.#isShortRun = SHORT_COMPUTATIONS.has(command);
    const pack = packOf(command);
    if (this.#isShortRun && existsSync(path.join(folder, pack)))
      this.#packed = this.#evaluate(pack, this.#textOf(pack));
  }

  /** A relative name is that of a built file, from the launcher's folder. */
  readonly require = (name: string): unknown => {
    if (!name.startsWith('./')) return this.#underDefaultFlags(() => this.#requireInstalled(name));
    return this.#modules.get(name) ?? this.#load(name);
  };

  /** Gives the function that defines a built file's exports. */
  compile(name: string): ModuleFunction {
    return this.#packed?.[name] ?? this.#evaluate<ModuleFunction>(name, this.#functionOf(name));
  }

  /** For the build: of every function that has been compiled so far. */
  saveBytecode(): void {
    for (const [name, script] of this.#scripts)
      writeFileSync(
        path.join(this.folder, `${name}.bytecode`),
        this.#underDefaultFlags(() => script.createCachedData()),
      );
  }

  /** For the build: of every file that has been loaded so far. */
  savePack(command: string): void {
    const entries = [...this.#modules.keys()].map((name) => `${JSON.stringify(name)}:${this.#functionOf(name)}`);
    const file = path.join(this.folder, packOf(command));
    writeFileSync(file, `({${entries.join()}})`);
    writeFileSync(`${file}.bytecode`, '');
  }

  #load(name: string): object {
    const define = this.compile(name);
    const module = { exports: {} };
    define(module.exports, this.require, module, path.join(this.folder, name), this.folder, this.#urlOf(name));
    const exports = withoutGetters(module.exports);
    this.#modules.set(name, exports);
    return exports;
  }

  #evaluate<Value>(name: string, code: string): Value {
    const cachedData = readFileSync(path.join(this.folder, `${name}.bytecode`));
    const compile = () => new Script(code, { filename: this.#urlOf(name), cachedData });
    const script = this.#scripts.get(name) ?? this.#underDefaultFlags(compile);
    this.#scripts.set(name, script);
    return script.runInThisContext();
  }

  #functionOf(name: string): string {
    return `${MODULE_PREFIX}${this.#textOf(name)}\n})`;
  }

  #textOf(name: string): string {
    return readFileSync(path.join(this.folder, name), 'utf8');
  }

  #urlOf(name: string): string {
    return this.#folderUrl + name.slice(1);
  }

  /** Bytecode, Node's own too, is accepted only under the flags that it was made with. */
  #underDefaultFlags<Result>(load: () => Result): Result {
    if (!this.#isShortRun) return load();
    setFlagsFromString(DEFAULT_FLAGS);
    try {
      return load();
    } finally {
      setFlagsFromString(SHORT_RUN_FLAGS);
    }
  }
}
