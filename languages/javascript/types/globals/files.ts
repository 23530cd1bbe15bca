// The declarations that every program starts from: the language's own, and an excerpt of the browser's and Node's.
import type TypeScript from 'typescript';
import { compilerFile, ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type GlobalDeclaration, globalsReachedBy, type WordsInUse } from './excerpt.ts';

let language: TypeScript.SourceFile | undefined;
let runtime: GlobalDeclaration[] | undefined;
let lastExcerpt: TypeScript.SourceFile | undefined;

const parse = (name: string, text: string) => ts.createSourceFile(`/library/${name}`, text, ts.ScriptTarget.ESNext);

export function globalFilesFor(words: WordsInUse): TypeScript.SourceFile[] {
  language ??= parse('lib.esnext.d.ts', compilerFile('esnext.d.ts'));
  runtime ??= JSON.parse(compilerFile('runtime.json')) as GlobalDeclaration[];
  const text = globalsReachedBy(runtime, words);
  if (lastExcerpt?.text !== text) lastExcerpt = parse('lib.runtime.d.ts', text);
  return [language, lastExcerpt];
}
