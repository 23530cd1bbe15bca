import { readFileSync } from 'node:fs';
import type TypeScript from 'typescript';
import { loadCompiled } from '../../../platform/compiled-script.ts';
import { packagePath } from '../../../platform/package-path.ts';
import { decodeText } from '../../../text/decode.ts';

/** The copy that scripts/build-compiler.ts makes. */
export const ts = loadCompiled(packagePath('dist', 'compiler', 'typescript.cjs')).exports as typeof TypeScript;

/** A file that ships beside the compiler, such as the declarations of the language's own library. */
export function compilerFile(name: 'es2020.d.ts' | 'esnext.d.ts' | 'runtime.json'): string {
  return decodeText(readFileSync(packagePath('dist', 'compiler', name)));
}
