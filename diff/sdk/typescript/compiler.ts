import { createRequire } from 'node:module';
import path from 'node:path';
import type TypeScript from 'typescript';

const load = createRequire(import.meta.url);

/** Required, because importing it has Node scan all 9 MB for export names first. */
export const ts: typeof TypeScript = load('typescript');

/** Where the declarations of the standard library are. */
export const LIBRARY_FOLDER = path.dirname(load.resolve('typescript'));
