import { type Node, type Program, visitorKeys } from 'oxc-parser';
import { parseSafely } from '../read/parse.ts';

export type FunctionNode = Extract<Node, { generator: boolean }>;

/** JSX is allowed in every JavaScript file, as frameworks allow it. */
export function dialectOf(file: string): 'ts' | 'tsx' | 'jsx' {
  if (/\.[cm]?ts$/.test(file)) return 'ts';
  return file.endsWith('.tsx') ? 'tsx' : 'jsx';
}

export function parseProgram(file: string, text: string): Program {
  return parseSafely(file, text, dialectOf(file), { preserveParens: true }).program;
}

export function isFunctionNode(node: Node): node is FunctionNode {
  return /^(ArrowFunctionExpression|FunctionExpression|FunctionDeclaration)$/.test(node.type);
}

/** Types and decorators do not run: decorators come from frameworks, which are stand-ins. */
const INERT = /^(typeAnnotation|typeArguments|typeParameters|returnType|superTypeArguments|implements)$/;

export function childNodesOf(node: Node): Node[] {
  const members = node as unknown as Record<string, Node | null | (Node | null)[]>;
  if (node.type === 'Decorator' || /^TS(Interface|TypeAlias)Declaration$/.test(node.type)) return [];
  const keys = (visitorKeys[node.type] ?? []).filter((key) => !INERT.test(key));
  return keys.flatMap((key) => members[key] ?? []).filter((child) => child !== null);
}

export function descendantsOf(node: Node): Node[] {
  return [node, ...childNodesOf(node).flatMap(descendantsOf)];
}

/** The nodes around an offset, outermost first. */
export function nodesAt(program: Program, offset: number): Node[] {
  const nodes: Node[] = [program];
  for (let node: Node | undefined = program; node; ) {
    node = childNodesOf(node).find(({ start, end }) => start <= offset && offset < end);
    if (node) nodes.push(node);
  }
  return nodes;
}

/** The first function that starts at or after an offset, with the nodes around it. */
export function functionFrom(node: Node, offset: number): Node[] | undefined {
  if (isFunctionNode(node) && node.start >= offset) return [node];
  for (const child of childNodesOf(node).filter(({ end }) => end > offset)) {
    const found = functionFrom(child, offset);
    if (found) return [node, ...found];
  }
  return undefined;
}

/** An expression without the parentheses and type assertions around it. */
export function bare(node: Node): Node {
  const isWrapper = /^(Parenthesized|Chain|TSAs|TSNonNull|TSSatisfies)Expression$|^TSTypeAssertion$/.test(node.type);
  return isWrapper ? bare((node as { expression: Node }).expression) : node;
}

/** The last name in `a.b.c`, or a variable's or key's name. Empty for other expressions. */
export function nameOf(wrapped: Node): string {
  const node = bare(wrapped);
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'Literal') return String(node.value);
  if (node.type === 'MemberExpression')
    return node.computed && node.property.type !== 'Literal' ? '' : nameOf(node.property);
  return '';
}

/** Whether an expression can be evaluated a second time with no effect. */
export function isPure(wrapped: Node): boolean {
  const node = bare(wrapped);
  if (node.type === 'MemberExpression') return isPure(node.object) && (!node.computed || isPure(node.property));
  if (node.type === 'ArrayExpression') return node.elements.every((element) => element && isPure(element));
  return /^(Identifier|Literal|ThisExpression)$/.test(node.type);
}
