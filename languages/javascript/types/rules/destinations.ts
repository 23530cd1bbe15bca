// Where a value goes.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isTransparent, nodesOf } from '../application/syntax.ts';
import type { RuleContext } from './problem.ts';

type Node = TypeScript.Node;

/** The places that get the value of an expression: itself, or each use of the variable that it is put in. */
export function destinationsOf(value: Node, { checker }: RuleContext): Node[] {
  let node = value;
  while (isTransparent(node.parent)) node = node.parent;
  const { parent } = node;
  if (!ts.isVariableDeclaration(parent) || !ts.isIdentifier(parent.name)) return [node];
  const { name } = parent;
  const symbol = checker.getSymbolAtLocation(name);
  const symbolOf = (use: Node) =>
    checker.getShorthandAssignmentValueSymbol(use.parent) ?? checker.getSymbolAtLocation(use);
  return nodesOf(node.getSourceFile()).filter(
    (use) => use !== name && ts.isIdentifier(use) && use.text === name.text && symbolOf(use) === symbol,
  );
}
