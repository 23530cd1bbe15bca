import { readFileSync } from 'node:fs';
import typescript from 'typescript';
import { packagePath } from '../../../platform/package-path.ts';
import { decodeText } from '../../../text/decode.ts';

/** The build points this at the copy in dist/compiler/. Each of its exports is a getter, which is slow to call. */
export const ts: typeof typescript = { ...typescript };

/** A file that ships beside the compiler, such as the declarations of the language's own library. */
export function compilerFile(name: 'es2020.d.ts' | 'globals.json'): string {
  return decodeText(readFileSync(packagePath('dist', 'compiler', name)));
}
