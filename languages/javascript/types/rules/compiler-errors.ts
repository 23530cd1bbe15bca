// The errors that the compiler itself gives for a TypeScript file.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { truncate } from '../../../../text/words.ts';
import { writtenName } from '../application/syntax.ts';
import type { CodeProblem } from './problem.ts';

/**
 * A type that became `any` only follows from another error. An unused `@ts-expect-error` (2578) is no break, and
 * modules that do not resolve (2307, 2882) are the concern of `loading.ts`. What may be a component (2786)
 * depends on the framework's types, which are not read.
 */
const isReported = ({ code }: TypeScript.Diagnostic) =>
  !(code >= 7000 && code < 8000) && ![2307, 2578, 2683, 2786, 2882].includes(code);

/** A type argument is often inferred as `unknown` only because it comes from a package that is not read. */
const isAboutUnknown = (code: number, message: string) =>
  [2571, 18046].includes(code) || (code === 2339 && message.endsWith("on type 'unknown'."));

export function nodeAt(file: TypeScript.SourceFile, offset: number): TypeScript.Node {
  const inside = (node: TypeScript.Node): TypeScript.Node =>
    ts.forEachChild(node, (child) =>
      child.getStart(file) <= offset && offset < child.end ? inside(child) : undefined,
    ) ?? node;
  return inside(file);
}

/** The first line says what is wrong, and the last says where exactly. */
function sentenceOf({ messageText }: TypeScript.Diagnostic): string {
  const lines = ts
    .flattenDiagnosticMessageText(messageText, '\n')
    .replace(/\/packages\/\w+\/node_modules\/|\/application\//g, '')
    .split('\n')
    .map((line) => line.trim().replace(/'([^']{80,})'/g, (_, type) => `'${truncate(type, 80)}'`));
  return [...new Set([lines[0], lines.at(-1)])].join(' ');
}

export function compilerErrorsIn(program: TypeScript.Program, file: TypeScript.SourceFile): CodeProblem[] {
  if (!/\.[cm]?tsx?$/.test(file.fileName)) return [];
  return program
    .getSemanticDiagnostics(file)
    .filter(isReported)
    .map((error) => {
      const at = nodeAt(file, error.start ?? 0);
      const message = sentenceOf(error);
      const suggested = /Did you mean(?: to \w+)? '([\w$]+)'/.exec(
        ts.flattenDiagnosticMessageText(error.messageText, ' '),
      );
      return {
        kind: 'compiler',
        at,
        message,
        name: writtenName(at),
        suggestions: suggested?.slice(1),
        isDoubt: isAboutUnknown(error.code, message) || undefined,
      };
    });
}
