// How messages name the code that they are about.
import type TypeScript from 'typescript';
import { truncate } from '../../../../text/words.ts';
import { lastNameOf } from '../application/syntax.ts';

const MOST_CHARACTERS = 60;

/** The name of what an expression gives, or else its text on one line. */
export function codeInBrief(node: TypeScript.Node): string {
  return lastNameOf(node) ?? truncate(node.getText().replace(/\s+/g, ' ').replaceAll('`', "'"), MOST_CHARACTERS);
}

export function typeInWords(checker: TypeScript.TypeChecker, type: TypeScript.Type): string {
  const text = checker.typeToString(type.getNonNullableType());
  return text.startsWith('typeof import(') ? 'the module' : `\`${truncate(text, MOST_CHARACTERS)}\``;
}

/** `kind` is one that `kindOfType` gives. */
export const kindInWords = (kind: string | undefined) => `${kind === 'object' ? 'an' : 'a'} ${kind}`;
