// Puts into dist/compiler/ what Headwater needs of TypeScript and of @types/node, in the form that loads fastest.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { transform } from 'esbuild';
import ts from 'typescript';
import { warmUp, writeModule } from './bundle.ts';
import { globalDeclarationsIn, languageDeclarationsIn, parsed, withoutComments } from './global-declarations.ts';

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
  writeFileSync(output('es2020.d.ts'), joinedLibrary('es2020'));
  const runtime = [
    readFileSync(`${LIBRARY}/lib.dom.d.ts`, 'utf8'),
    ...withReferenced('node_modules/@types/node/index.d.ts', 'referencedFiles'),
  ];
  const globals = [...languageDeclarationsIn(joinedLibrary('esnext')), ...runtime.flatMap(globalDeclarationsIn)];
  writeFileSync(output('globals.json'), JSON.stringify(globals));
}

export async function buildCompiler(): Promise<void> {
  mkdirSync(output(''), { recursive: true });
  writeDeclarations();
  const { code } = await transform(readFileSync(`${LIBRARY}/typescript.js`), { minify: true, format: 'cjs' });
  await writeModule(output('typescript.js'), code);
  warmUp('compiler');
}
