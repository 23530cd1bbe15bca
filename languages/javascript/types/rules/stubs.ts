// A class or function that a release keeps only to throw an error that tells its users to migrate.
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInvocation, writtenName } from '../application/syntax.ts';
import type { CodeRule } from './problem.ts';

export const throwingStub: CodeRule = (node, { values, folders }) => {
  const declared = isInvocation(node) && values.of(node.expression).type?.getSymbol()?.valueDeclaration;
  if (!declared || !(ts.isClassDeclaration(declared) || ts.isFunctionDeclaration(declared))) return [];
  const name = writtenName(declared.name)?.replaceAll('$', '\\$');
  const { fileName, isDeclarationFile } = declared.getSourceFile();
  const script = isDeclarationFile && folders.read(fileName.replace(/\.d\.([cm]?)ts$/, '.$1js'));
  if (!name || !script) return [];
  const start = ts.isClassDeclaration(declared) ? `class ${name}\\s*\\{[^{}]*?\\bconstructor` : `function ${name}`;
  if (!new RegExp(`\\b${start}\\s*\\([^(){}]*\\)\\s*\\{(?:\\s*this\\.\\w+ = \\w+;)*\\s*throw\\b`).test(script))
    return [];
  return [{ kind: 'call', at: node, name, message: `\`${name}\` now does nothing but throw an error.` }];
};
