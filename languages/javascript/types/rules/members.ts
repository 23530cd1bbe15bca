// Exports and members that do not resolve, and the lines behind them.
import { EventEmitter } from 'node:events';
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { folded } from '../../../../text/names.ts';
import { isInApplication } from '../application/files.ts';
import {
  isCallee,
  isFallback,
  isInvocation,
  isTransparent,
  memberReadBy,
  specifierOf,
  writtenName,
} from '../application/syntax.ts';
import { type FollowedValue, isDeclaredInPackageScript } from './followed.ts';
import { isKeptAtRunTime } from './loading.ts';
import type { CodeProblem, CodeRule, RuleContext } from './problem.ts';
import { memberOfValue } from './subclasses.ts';
import { armsOf } from './type-facts.ts';
import { typeInWords } from './wording.ts';

type Node = TypeScript.Node;

const MOST_SUGGESTIONS = 3;
/** Every promise, list, function and emitter has these, so they say nothing of a package. */
const COMMON_MEMBERS = [Promise, Array, String, Function, EventEmitter].map(({ prototype }) => prototype);

const isCommon = (name: string) => COMMON_MEMBERS.some((prototype) => name in prototype);

/** Those spelled the same but for case and separators come first. */
export function namesLike(name: string, symbols: readonly TypeScript.Symbol[]): string[] {
  const wanted = folded(name);
  const distance = (other: string) => Math.abs(folded(other).length - wanted.length);
  const isLike = (other: string) => other.length > 2 && (other.includes(wanted) || wanted.includes(other));
  const names = new Set(symbols.map((symbol) => symbol.name).filter((other) => isLike(folded(other))));
  return [...names].sort((a, b) => distance(a) - distance(b)).slice(0, MOST_SUGGESTIONS);
}

/** Code that is written for both releases, as in `a.old ?? a.new` and `typeof a.old`. */
function isGuarded(read: Node, { values }: RuleContext): boolean {
  let whole = read;
  const isReadOn = ({ parent }: Node) => ts.isPropertyAccessExpression(parent) && parent.questionDotToken;
  while (isReadOn(whole) || isTransparent(whole.parent)) whole = whole.parent;
  if (ts.isTypeOfExpression(whole.parent)) return true;
  while (isFallback(whole.parent)) whole = whole.parent;
  const operands = (node: Node): Node[] =>
    isFallback(node) ? [...operands(node.left), ...operands(node.right)] : [node];
  const root = (node: Node) => /^[\w$]+/.exec(node.getText())?.[0];
  return (
    isFallback(whole) &&
    operands(whole).some((other) => memberReadBy(other) && root(other) === root(read) && values.of(other).type)
  );
}

/** JavaScript can make members that the compiler does not see, but seldom with a name that it never spells out. */
function unseenMember(at: Node, name: string, receiver: FollowedValue, { side }: RuleContext): CodeProblem[] {
  if (isCommon(name)) return [];
  const unseen: CodeProblem = { kind: 'unseen', at, name, message: name };
  if (side.release.mentions(name)) return [unseen];
  const message = `The release has no types, and its JavaScript does not mention \`${name}\`.`;
  return [unseen, { kind: 'missing', at, name, message, isDoubt: !receiver.type && !isCallee(at.parent) }];
}

export const missingMember: CodeRule = (node, context) => {
  const { checker, values } = context;
  const at = memberReadBy(node);
  const name = writtenName(at);
  if (!at || name === undefined) return [];
  const receiver = values.receiverOf(node);
  const { type, lostAt, isOpaque } = receiver;
  if (lostAt) {
    const isOfConstant = ts.isPropertyAccessExpression(node) && /^[A-Z]\w*$/.test(node.expression.getText());
    // What replaces the lost name may well give the same fields.
    const isDoubt = !isCallee(node) && !isOfConstant;
    return [{ kind: 'behind', at, name, behind: lostAt, message: name, isDoubt }];
  }
  const member = type && memberOfValue(checker, type, name);
  if (typeof member === 'object') return [];
  if (isOpaque || (type && isDeclaredInPackageScript(type))) return unseenMember(at, name, receiver, context);
  const untyped: CodeProblem[] =
    isCallee(node) && !isCommon(name) ? [{ kind: 'untyped', at, name, message: name }] : [];
  if (!type) return untyped;
  if (isGuarded(node, context) || isKeptAtRunTime(type, name, context)) return [];
  if (member === 'unknown') return [{ kind: 'undeclared', at, name, message: name }];
  const suggestions = namesLike(
    name,
    armsOf(type).flatMap((arm) => arm.getProperties()),
  );
  const message = `There is no \`${name}\` in ${typeInWords(checker, type)}.`;
  // A class of the application may be given the package's methods at run time.
  const isOwn = type.getSymbol()?.declarations?.some(isInApplication);
  return [{ kind: 'missing', at, name, loses: node, message, suggestions }, ...(isOwn ? untyped : [])];
};

/** A call, `new` and `instanceof` throw for a function or a class that is gone. */
export const lostFunction: CodeRule = (node, { values }) => {
  const { parent } = node;
  if (!parent) return [];
  const isTested = ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword;
  const isUsed = isTested
    ? parent.right === node
    : isCallee(node) && (ts.isIdentifier(node) || ts.isNewExpression(parent));
  const behind = isUsed ? values.of(node).lostAt : undefined;
  return behind ? [{ kind: 'behind', at: node, behind, message: node.getText() }] : [];
};

/** An annotation that names a type whose import fails. */
export const lostType: CodeRule = (node, { values }) => {
  const at = ts.isTypeReferenceNode(node) && ts.isIdentifier(node.typeName) ? node.typeName : undefined;
  const behind = values.of(at).lostAt;
  return at && behind ? [{ kind: 'behind', at, name: at.text, behind, message: at.text, isDoubt: true }] : [];
};

/** An option of a call that is gone. What replaces the call may well take it too. */
export const lostOption: CodeRule = (node, { values }) => {
  const name = ts.isObjectLiteralElement(node) ? writtenName(node.name) : undefined;
  if (name === undefined) return [];
  const isNested = (each: Node) => ts.isObjectLiteralExpression(each) || ts.isPropertyAssignment(each);
  const call = ts.findAncestor(node.parent, (each) => !isNested(each));
  const behind = call && isInvocation(call) ? values.of(call.expression).lostAt : undefined;
  return behind ? [{ kind: 'behind', at: node, name, behind, message: name, isDoubt: true }] : [];
};

export const missingExport: CodeRule = (node, context) => {
  if (!ts.isImportSpecifier(node) && !ts.isExportSpecifier(node)) return [];
  const { checker, values } = context;
  const statement = ts.findAncestor(node, ts.isStatement);
  const specifier = statement && specifierOf(statement);
  const module = specifier && checker.getSymbolAtLocation(specifier);
  const at = node.propertyName ?? node.name;
  const { lostAt, isOpaque } = values.of(node);
  if (isOpaque) return unseenMember(at, at.text, { type: module && checker.getTypeOfSymbol(module) }, context);
  const alias = checker.getSymbolAtLocation(node.name);
  if (!module || lostAt !== node || (alias && !checker.isUnknownSymbol(checker.getAliasedSymbol(alias)))) return [];
  const suggestions = namesLike(at.text, checker.getExportsOfModule(module));
  const message = `"${specifier.text}" does not export \`${at.text}\`.`;
  return [{ kind: 'missing', at, name: at.text, loses: node, message, suggestions }];
};
