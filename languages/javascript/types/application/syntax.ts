// Questions about TypeScript's syntax tree that need no types.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import type { ImportMode } from '../releases/package-folders.ts';

type Node = TypeScript.Node;

const inOrder = new WeakMap<Node, Node[]>();

/** Every node of a file, parents first. */
export function nodesOf(file: TypeScript.SourceFile): Node[] {
  const known = inOrder.get(file);
  if (known) return known;
  const nodes: Node[] = [];
  const visit = (node: Node) => {
    nodes.push(node);
    ts.forEachChild(node, visit);
  };
  visit(file);
  inOrder.set(file, nodes);
  return nodes;
}

/** The string that names the module, where the node is an import of any form. */
export function specifierOf(node: Node): TypeScript.StringLiteralLike | undefined {
  let named: Node | undefined;
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) named = node.moduleSpecifier;
  else if (ts.isExternalModuleReference(node)) named = node.expression;
  else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) named = node.argument.literal;
  else if (isRequire(node) || (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword))
    named = node.arguments[0];
  return named && ts.isStringLiteralLike(named) ? named : undefined;
}

const byText = new WeakMap<Node, Map<string, TypeScript.StringLiteralLike>>();

/** The specifiers of a file's imports, by their text. */
export function specifiersOf(file: TypeScript.SourceFile): Map<string, TypeScript.StringLiteralLike> {
  const literals = () => nodesOf(file).flatMap((node) => specifierOf(node) ?? []);
  const specifiers = byText.get(file) ?? new Map(literals().map((literal) => [literal.text, literal]));
  byText.set(file, specifiers);
  return specifiers;
}

export function isRequire(node: Node): node is TypeScript.CallExpression {
  return ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === 'require';
}

export function importModeOf({ parent }: TypeScript.StringLiteralLike): ImportMode {
  return parent && (isRequire(parent) || ts.isExternalModuleReference(parent)) ? 'require' : 'import';
}

export function isPlainAssignment(node: Node): node is TypeScript.BinaryExpression {
  if (!ts.isBinaryExpression(node)) return false;
  const { EqualsToken, QuestionQuestionEqualsToken, BarBarEqualsToken } = ts.SyntaxKind;
  return [EqualsToken, QuestionQuestionEqualsToken, BarBarEqualsToken].includes(node.operatorToken.kind);
}

/** `a ?? b` and `a || b`. */
export function isFallback(node: Node): node is TypeScript.BinaryExpression {
  const { QuestionQuestionToken, BarBarToken } = ts.SyntaxKind;
  return ts.isBinaryExpression(node) && [QuestionQuestionToken, BarBarToken].includes(node.operatorToken.kind);
}

/** Syntax that leaves a value and its type as they are. */
export function isTransparent(
  node: Node,
): node is TypeScript.ParenthesizedExpression | TypeScript.NonNullExpression | TypeScript.SatisfiesExpression {
  return ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node) || ts.isSatisfiesExpression(node);
}

/** The text of a name that is written out. */
export function writtenName(node: Node | undefined): string | undefined {
  return node && (ts.isMemberName(node) || ts.isStringLiteralLike(node)) ? node.text : undefined;
}

/** `c` for `c`, and for `a.b.c`. */
export function lastNameOf(node: Node): string | undefined {
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  return ts.isIdentifier(node) ? node.text : undefined;
}

/** The name by which a function is called, which for a constructor is that of its class. */
export function calledNameOf(declaration: TypeScript.SignatureDeclaration): string | undefined {
  return writtenName(
    ts.getNameOfDeclaration(ts.isConstructorDeclaration(declaration) ? declaration.parent : declaration),
  );
}

/** `a` for `a`, and for `a.b().c`. */
export function rootNameOf(node: Node): string | undefined {
  if (ts.isPropertyAccessExpression(node) || isInvocation(node)) return rootNameOf(node.expression);
  return ts.isIdentifier(node) ? node.text : undefined;
}

/** The node that names the member, where the node reads one: `a.b`, `a["b"]`, or the `b` of `const { b } = a`. */
export function memberReadBy(node: Node): Node | undefined {
  if (ts.isPropertyAccessExpression(node)) return node.name;
  if (ts.isElementAccessExpression(node))
    return ts.isStringLiteralLike(node.argumentExpression) ? node.argumentExpression : undefined;
  if (!ts.isBindingElement(node) || node.dotDotDotToken || !ts.isObjectBindingPattern(node.parent)) return undefined;
  return node.propertyName ?? node.name;
}

export function isInvocation(node: Node): node is TypeScript.CallExpression | TypeScript.NewExpression {
  return ts.isCallExpression(node) || ts.isNewExpression(node);
}

export function isCallee(node: Node): boolean {
  return isInvocation(node.parent) && node.parent.expression === node;
}

/** The expressions whose values a function returns. */
export function returnedBy(declaration: Node): TypeScript.Expression[] {
  const { body } = declaration as Partial<TypeScript.FunctionLikeDeclaration>;
  if (!body || !ts.isFunctionLike(declaration)) return [];
  if (!ts.isBlock(body)) return [body];
  const returned: TypeScript.Expression[] = [];
  const visit = (node: Node): void => {
    if (ts.isReturnStatement(node) && node.expression) returned.push(node.expression);
    else if (!ts.isFunctionLike(node) && !ts.isExpression(node)) ts.forEachChild(node, visit);
  };
  visit(body);
  return returned;
}
