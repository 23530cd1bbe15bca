import type TypeScript from 'typescript';
import { compilerFile, ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type GlobalDeclaration, globalsReachedBy, type WordsInUse } from './excerpt.ts';

let declarations: GlobalDeclaration[] | undefined;
let last: TypeScript.SourceFile | undefined;

/** The file that every program starts from. A patch seldom changes it, so the last one is kept. */
export function globalsFileFor(words: WordsInUse): TypeScript.SourceFile {
  declarations ??= JSON.parse(compilerFile('globals.json')) as GlobalDeclaration[];
  const text = globalsReachedBy(declarations, words);
  if (last?.text !== text) last = ts.createSourceFile('/library/lib.d.ts', text, ts.ScriptTarget.ESNext);
  return last;
}
