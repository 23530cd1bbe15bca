// Puts into dist/compiler/ what Headwater needs of TypeScript and of @types/node, in the form that loads fastest.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { loadCompiled } from '../platform/compiled-script.ts';
import { tuneForShortRun } from '../platform/short-run.ts';
import { globalDeclarationsIn, parsed, withoutComments } from './global-declarations.ts';

const LIBRARY = 'node_modules/typescript/lib';
const output = (name: string) => path.resolve('dist/compiler', name);

/** The text of a declaration file and of those that it refers to, each once and after what it builds on. */
function withReferenced(
  file: string,
  field: 'libReferenceDirectives' | 'referencedFiles',
  seen = new Set<string>(),
): string[] {
  // The browser's library already declares Node's web globals.
  if (seen.has(file) || file.includes('web-globals')) return [];
  seen.add(file);
  const text = readFileSync(file, 'utf8');
  const nameOf = (name: string) => (field === 'referencedFiles' ? name : `lib.${name}.d.ts`);
  const referenced = ts.preProcessFile(text)[field].map(({ fileName }) => path.join(file, '..', nameOf(fileName)));
  return [...referenced.flatMap((each) => withReferenced(each, field, seen)), text];
}

/** One of the language's libraries as a single file. A module among its parts becomes a `declare module`. */
function joinedLibrary(edition: string): string {
  const parts = withReferenced(`${LIBRARY}/lib.${edition}.d.ts`, 'libReferenceDirectives').map(parsed);
  const texts = parts.map((part, index) => {
    const text = part.statements.map(withoutComments).join('\n');
    return ts.isExternalModule(part) ? `declare module "library:${index}" {\n${text}\n}` : text;
  });
  return texts.join('\n');
}

function writeDeclarations(): void {
  for (const edition of ['es2020', 'esnext']) writeFileSync(output(`${edition}.d.ts`), joinedLibrary(edition));
  const runtime = [
    readFileSync(`${LIBRARY}/lib.dom.d.ts`, 'utf8'),
    ...withReferenced('node_modules/@types/node/index.d.ts', 'referencedFiles'),
  ];
  writeFileSync(output('runtime.json'), JSON.stringify(runtime.flatMap(globalDeclarationsIn)));
}

/** V8 compiles a function when it is first called, so the bytecode is saved after a check of real code. */
function writeBytecode(file: string): void {
  writeFileSync(`${file}.bytecode`, '');
  tuneForShortRun();
  const { exports, save } = loadCompiled(file);
  const compiler = exports as typeof ts;
  const roots = [output('esnext.d.ts'), 'platform/replace-file.ts', 'text/words.ts', 'specs/draft.ts'];
  const options = { noLib: true, strict: true, skipLibCheck: true, types: [], allowImportingTsExtensions: true };
  compiler.createProgram(roots, options).getSemanticDiagnostics();
  save();
}

const compiler = output('typescript.cjs');
await build({
  entryPoints: [`${LIBRARY}/typescript.js`],
  outfile: compiler,
  platform: 'node',
  minifyWhitespace: true,
  logLevel: 'error',
});
copyFileSync('node_modules/typescript/LICENSE.txt', output('typescript.LICENSE'));
copyFileSync('node_modules/@types/node/LICENSE', output('node-types.LICENSE'));
writeDeclarations();
writeBytecode(compiler);
