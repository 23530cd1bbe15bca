// Values that are used as something that they are not, where the compiler lets that pass or does not look.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isFallback, isTransparent, lastNameOf, memberReadBy } from '../application/syntax.ts';
import { destinationsOf } from './destinations.ts';
import type { CodeProblem, CodeRule } from './problem.ts';
import { allowsConstant, armsOf, isOpenType, isPromiseType, kindOfType, writtenConstant } from './type-facts.ts';
import { codeInBrief, typeInWords } from './wording.ts';

type Node = TypeScript.Node;

const { SyntaxKind } = ts;
const EQUALITY = [
  SyntaxKind.EqualsEqualsEqualsToken,
  SyntaxKind.ExclamationEqualsEqualsToken,
  SyntaxKind.EqualsEqualsToken,
  SyntaxKind.ExclamationEqualsToken,
];

/** Returning a value or dropping it is right whatever it is. */
function isPassedOver({ parent }: Node): boolean {
  const isReturned = ts.isReturnStatement(parent) || ts.isArrowFunction(parent);
  return isReturned || ts.isExpressionStatement(parent) || ts.isVoidExpression(parent);
}

/** A query builder is a promise with more members, such as `limit` and `exec`, which are used before it is waited for. */
const hasOwnMember = (promise: TypeScript.Type, member: string) =>
  /^(?:then|catch|finally)$/.test(member) ||
  armsOf(promise).some((arm) => arm.getProperties().some(({ name }) => name === member));

function isUsedAsPromise(use: Node, promise: TypeScript.Type): boolean {
  const { parent } = use;
  if (ts.isPropertyAccessExpression(parent)) return hasOwnMember(promise, parent.name.text);
  if (isTransparent(parent) || isFallback(parent) || (ts.isConditionalExpression(parent) && parent.condition !== use))
    return isUsedAsPromise(parent, promise);
  // A list of promises is usually for `Promise.all`.
  const isCollected = ts.isCallExpression(parent) && /^(?:push|resolve)$/.test(lastNameOf(parent.expression) ?? '');
  return ts.isAwaitExpression(parent) || ts.isArrayLiteralExpression(parent) || isCollected || isPassedOver(use);
}

export const misusedResult: CodeRule = (node, context) => {
  const call = ts.isAwaitExpression(node) ? node.expression : node;
  if (!ts.isCallExpression(call) || isPassedOver(node) || ts.isAwaitExpression(node.parent)) return [];
  const { type } = context.values.of(node);
  const name = lastNameOf(call.expression);
  const at = ts.isPropertyAccessExpression(call.expression) ? call.expression.name : call;
  const problem = (what: string, place: Node = at): CodeProblem[] => [
    { kind: 'result', at: place, name, message: `\`${codeInBrief(call.expression)}\` ${what}` },
  ];
  const use =
    type && type.flags & ts.TypeFlags.Void && destinationsOf(node, context).find((each) => !isPassedOver(each));
  if (use) return problem('gives no result, and the code uses one.', ts.isIdentifier(use) ? use : at);
  if (type && isPromiseType(type) && !destinationsOf(node, context).every((each) => isUsedAsPromise(each, type)))
    return problem('gives a promise, and the code does not wait for it.');
  return [];
};

function comparedIn(node: Node): [Node, Node][] {
  if (ts.isCaseClause(node)) return [[node.parent.parent.expression, node.expression]];
  if (!ts.isBinaryExpression(node) || !EQUALITY.includes(node.operatorToken.kind)) return [];
  return [
    [node.left, node.right],
    [node.right, node.left],
  ];
}

export const impossibleComparison: CodeRule = (node, { checker, values }) =>
  comparedIn(node).flatMap(([value, other]): CodeProblem[] => {
    const constant = writtenConstant(other);
    const type = constant === undefined ? undefined : values.of(value).type;
    if (constant === undefined || !type || allowsConstant(checker, type, constant)) return [];
    const message = `${typeInWords(checker, type)} is never ${JSON.stringify(constant)}.`;
    return [{ kind: 'result', at: other, name: String(constant), message }];
  });

function iteratedBy(node: Node): Node | undefined {
  if (ts.isForOfStatement(node)) return node.awaitModifier ? undefined : node.expression;
  if (ts.isSpreadElement(node)) return node.expression;
  return ts.isVariableDeclaration(node) && ts.isArrayBindingPattern(node.name) ? node.initializer : undefined;
}

export const notIterable: CodeRule = (node, { checker, values }) => {
  const at = iteratedBy(node);
  const { type } = values.of(at);
  const isIterable = (arm: TypeScript.Type) =>
    kindOfType(checker, arm) !== 'object' ||
    isOpenType(checker, arm) ||
    arm.getProperties().some(({ name }) => name.startsWith('__@iterator'));
  if (!at || !type || armsOf(type).some(isIterable)) return [];
  return [
    { kind: 'result', at, message: `${typeInWords(checker, type)} is not a list, and the code takes it for one.` },
  ];
};

/** The value whose keys the code reads, as it would those of a plain object or a list. */
function keyedBy(node: Node): Node | undefined {
  if (ts.isForInStatement(node)) return node.expression;
  if (ts.isElementAccessExpression(node)) return memberReadBy(node) ? undefined : node.expression;
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  const { expression: holder, name } = node.expression;
  return lastNameOf(holder) === 'Object' && /^(?:keys|values|entries)$/.test(name.text) ? node.arguments[0] : undefined;
}

/** A `Map` or a `Set` shows no keys and throws nothing, and neither does an object that is taken for a list. */
export const notKeyed: CodeRule = (node, { checker, values }) => {
  const at = keyedBy(node);
  const { type } = values.of(at);
  if (!at || !type) return [];
  const position = ts.isElementAccessExpression(node) ? writtenConstant(node.argumentExpression) : undefined;
  const isCollection = (arm: TypeScript.Type) => /^(?:Readonly)?(?:Map|Set)$/.test(arm.getSymbol()?.name ?? '');
  const lacksPosition = (arm: TypeScript.Type) =>
    position !== undefined &&
    kindOfType(checker, arm) === 'object' &&
    !(isOpenType(checker, arm) || arm.getNumberIndexType() || arm.getProperty(String(position)));
  if (!armsOf(type).every((arm) => isCollection(arm) || lacksPosition(arm))) return [];
  const message = `${typeInWords(checker, type)} is not a plain object or a list, and the code takes it for one.`;
  return [{ kind: 'result', at, message }];
};
