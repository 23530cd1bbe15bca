// A call that now gives a promise, where the code uses the result at once.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type Edit, insertion } from '../../../rewriting/edits.ts';
import { applicationFileOf } from '../application/files.ts';
import { isCallee, lastNameOf, nodesOf } from '../application/syntax.ts';
import type { RuleContext } from '../rules/problem.ts';
import { misusedResult } from '../rules/results.ts';
import { armsOf, isPromiseType } from '../rules/type-facts.ts';
import { expectedArms } from './expected.ts';
import { callAt, type FixContext, type Fixer, typeBeforeOf } from './fixer.ts';

type Node = TypeScript.Node;
type Callable = TypeScript.FunctionDeclaration | TypeScript.FunctionExpression | TypeScript.ArrowFunction;

const hasModifier = (node: TypeScript.Declaration, flag: TypeScript.ModifierFlags) =>
  (ts.getCombinedModifierFlags(node) & flag) !== 0;

/** `filter` would take a promise for `true`, and `forEach` would not wait. So the callback's type must name one. */
function isAwaitedCallback(callback: Node, context: RuleContext): boolean {
  const results = expectedArms(callback, context)
    .flatMap((arm) => arm.getCallSignatures())
    .flatMap((signature) => armsOf(signature.getReturnType()));
  return results.some(isPromiseType);
}

function isImported(file: string, { files }: RuleContext): boolean {
  const stem = /([^/]+?)(?:\/index)?\.\w+$/.exec(file)?.[1] ?? '';
  const imports = (from: string) =>
    files.resolver.specifiersIn(files.text(from)).some((specifier) => files.resolver.resolve(from, specifier) === file);
  return files.paths.some((from) => files.text(from).includes(stem) && imports(from));
}

/**
 * Whether every caller will wait for the function. The checker finds the calls in its own file that use the result and
 * do not. A module's default export that no file imports is called by a framework.
 */
function callersOf(callable: Callable, context: RuleContext): 'checked' | 'framework' | undefined {
  const file = callable.getSourceFile();
  const declaration = ts.isVariableDeclaration(callable.parent) ? callable.parent : callable;
  // Code that runs while a component is drawn in a browser cannot wait.
  if (/\buse[A-Z]\w*\(/.test(callable.getText()) || /^\s*['"]use client/m.test(file.text)) return undefined;
  if (hasModifier(declaration, ts.ModifierFlags.Default) || ts.isExportAssignment(callable.parent))
    return isImported(applicationFileOf(file.fileName) ?? '', context) ? undefined : 'framework';
  if (declaration === callable && !ts.isFunctionDeclaration(callable))
    return isAwaitedCallback(callable, context) ? 'checked' : undefined;
  const { name } = declaration;
  const { checker } = context;
  const symbol = name && checker.getSymbolAtLocation(name);
  const namesakes = nodesOf(file).filter((use) => ts.isIdentifier(use) && use !== name && use.text === name?.getText());
  const uses = namesakes.filter(
    (use) =>
      ts.isExportSpecifier(use.parent) ||
      ts.isShorthandPropertyAssignment(use.parent) ||
      checker.getSymbolAtLocation(use) === symbol,
  );
  const isResultUsed = (use: Node) =>
    isCallee(use) &&
    ![ts.isExpressionStatement, ts.isReturnStatement, ts.isArrowFunction].some((is) => is(use.parent.parent));
  return !hasModifier(declaration, ts.ModifierFlags.Export) && uses.every(isResultUsed) ? 'checked' : undefined;
}

function madeAsync(call: Node, context: RuleContext): { edits: Edit[]; assumptions?: string[] } | undefined {
  const holder = ts.findAncestor(call, (node) => ts.isFunctionLike(node) || ts.isClassLike(node));
  if (!holder) return /\.m[jt]s$/.test(call.getSourceFile().fileName) ? { edits: [] } : undefined;
  if (hasModifier(holder, ts.ModifierFlags.Async)) return { edits: [] };
  if (!ts.isFunctionDeclaration(holder) && !ts.isFunctionExpression(holder) && !ts.isArrowFunction(holder))
    return undefined;
  const callers = holder.asteriskToken ? undefined : callersOf(holder, context);
  if (!callers) return undefined;
  const { type, modifiers, name } = holder;
  const keyword = modifiers?.length ? modifiers.end + 1 : holder.getStart();
  const result = type ? [insertion(type.getStart(), 'Promise<'), insertion(type.end, '>')] : [];
  const subject = name ? `\`${name.text}\`` : 'The default export';
  const assumption = `${subject} becomes asynchronous. No file imports it, so the framework that calls it must wait for it.`;
  return { edits: [insertion(keyword, 'async '), ...result], assumptions: callers === 'framework' ? [assumption] : [] };
}

function gavePromiseBefore(call: TypeScript.CallExpression, context: FixContext): boolean {
  const type = typeBeforeOf(call, context);
  return type !== undefined && isPromiseType(type);
}

export const missingAwait: Fixer = (node, context) => {
  const { next } = context;
  const call = callAt(node);
  if (!call || !ts.isCallExpression(call)) return [];
  const { type } = next.values.of(call);
  if (!type || !isPromiseType(type) || misusedResult(call, next).length === 0) return [];
  const around = gavePromiseBefore(call, context) ? undefined : madeAsync(call, next);
  if (!around) return [];
  const { parent } = call;
  const isTight = ts.isLeftHandSideExpression(parent) && 'expression' in parent && parent.expression === call;
  const at = call.getStart();
  const awaiting =
    isTight && !ts.isParenthesizedExpression(parent)
      ? [insertion(at, '(await '), insertion(call.end, ')')]
      : [insertion(at, 'await ')];
  const title = `Await ${lastNameOf(call.expression) ?? 'the result'}`;
  return [{ at, title, edits: [...around.edits, ...awaiting], assumptions: around.assumptions }];
};
