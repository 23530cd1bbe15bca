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

/** From one heading of TypeScript's bundle to another. */
function sectionOf(bundle: string, from: string, to: string): string {
  const [start, end] = [bundle.indexOf(`\n${from}`), bundle.indexOf(`\n${to}`)];
  if (start < 0 || end < start) throw new Error(`This release of TypeScript has no part from "${from}" to "${to}".`);
  return bundle.slice(start, end);
}

/** Without the editor's server, and with plain exports: TypeScript's own pass through two getters each. */
function compilerCode(): string {
  const bundle = readFileSync(`${LIBRARY}/typescript.js`, 'utf8');
  const runtime = sectionOf(bundle, 'var __defProp', '// src/typescript/typescript.ts');
  const listed = sectionOf(bundle, '// src/typescript/typescript.ts', '// src/compiler/');
  const code = sectionOf(bundle, '// src/compiler/', '// src/server/_namespaces/ts.ts');
  const declared = new Set(code.match(/(?<=^(?:var|function\*?) )\w+/gm));
  const exported = [...listed.matchAll(/(\w+): \(\) => (\w+)/g)].flatMap(([, name, local = '']) =>
    declared.has(local) ? `${name}: ${local}` : [],
  );
  return `"use strict";${runtime}${code}\nmodule.exports = { ${exported.join()} };`;
}

export async function buildCompiler(): Promise<void> {
  mkdirSync(output(''), { recursive: true });
  writeDeclarations();
  const { code } = await transform(compilerCode(), { minify: true, format: 'cjs' });
  await writeModule(output('typescript.js'), code);
  warmUp('compiler');
}
