// Loads a large CommonJS bundle from the bytecode that the build saved beside it, which is several times faster than
// compiling it. V8 ignores bytecode that another release of Node made, or that was made under other flags.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Script } from 'node:vm';

export interface CompiledScript {
  exports: unknown;
  /** Saves the bytecode of every function that has run so far. */
  save(): void;
}

export function loadCompiled(file: string): CompiledScript {
  const bytecode = `${file}.bytecode`;
  // The build escapes all that is not ASCII, and Latin-1 is the quickest way to read that.
  const code = `(function(exports,require,module,__filename,__dirname){${readFileSync(file, 'latin1')}\n})`;
  const script = new Script(code, { filename: file, cachedData: readFileSync(bytecode) });
  const module = { exports: {} };
  script.runInThisContext()(module.exports, createRequire(file), module, file, path.dirname(file));
  return { exports: module.exports, save: () => writeFileSync(bytecode, script.createCachedData()) };
}
