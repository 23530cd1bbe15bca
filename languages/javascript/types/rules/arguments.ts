// Calls, options and props that the package does not take.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInvocation, lastNameOf, specifierOf } from '../application/syntax.ts';
import { ArgumentCheck, closestAttempt } from './argument-check.ts';
import { isDeclaredInPackageScript } from './followed.ts';
import { isKeptAtRunTime } from './loading.ts';
import type { CodeRule } from './problem.ts';
import { armsOf, signaturesFor } from './type-facts.ts';
import { codeInBrief } from './wording.ts';

/** What the application and the language declare is the same on both sides. JavaScript declares too little. */
export function isDeclaredByPackage({ declaration }: TypeScript.Signature): boolean {
  const file = declaration?.getSourceFile().fileName;
  return file?.startsWith('/packages/') === true && /ts$/.test(file);
}

export const refusedCall: CodeRule = (node, context) => {
  if (!isInvocation(node) || specifierOf(node) || node.expression.kind === ts.SyntaxKind.SuperKeyword) return [];
  const { checker, values } = context;
  const { type } = values.of(node.expression);
  const name = lastNameOf(node.expression);
  const signatures = type && !isDeclaredInPackageScript(type) ? signaturesFor(checker, type, node) : undefined;
  if (!type || !signatures) return [];
  if (signatures.length === 0) {
    if (isKeptAtRunTime(type, undefined, context)) return [];
    const at = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node;
    const isClass = type.getConstructSignatures().length > 0;
    const message = `\`${codeInBrief(node.expression)}\` ${isClass ? 'is a class, which needs `new`' : 'cannot be called'}.`;
    return [{ kind: 'call', at, name, loses: node, message }];
  }
  if (!signatures.every(isDeclaredByPackage)) return [];
  // Where an argument may be one of several objects, each may be meant for another overload.
  const sources = signatures.length > 1 ? (node.arguments ?? []).map((each) => context.objects.at(each)) : [];
  const choices = sources.filter(({ length }) => length > 1).flat();
  return (choices.length > 0 ? choices : [undefined]).flatMap((chosen) =>
    closestAttempt(signatures.map((each) => new ArgumentCheck(context, chosen).against(node, each))),
  );
};

/** Options that say their type. The compiler reports one fault of such an object at most, and none behind `as`. */
export const refusedOptions: CodeRule = (node, context) => {
  const isCastArgument = ts.isAsExpression(node) && isInvocation(node.parent);
  const given = isCastArgument ? node.expression : (node as Partial<TypeScript.VariableDeclaration>).initializer;
  if (!given || !ts.isObjectLiteralExpression(given)) return [];
  const annotation = (node as Partial<TypeScript.AsExpression>).type ?? ts.getJSDocType(node);
  if (!annotation) return [];
  const wanted = context.checker.getTypeFromTypeNode(annotation);
  const isOfPackage = ({ declarations = [] }: TypeScript.Symbol) =>
    declarations.some((each) => context.folders.has(each.getSourceFile().fileName));
  if (!armsOf(wanted).some((arm) => arm.getProperties().some(isOfPackage))) return [];
  const problems = new ArgumentCheck(context).misfits(given, wanted);
  // A cast says that what is lacking does not matter.
  return ts.isAsExpression(node) ? problems.filter(({ at }) => !ts.isObjectLiteralExpression(at)) : problems;
};

export const refusedProps: CodeRule = (node, context) => {
  if (!ts.isJsxOpeningLikeElement(node) || /^[a-z]\w*$/.test(node.tagName.getText())) return [];
  const signatures = context.values.of(node.tagName).type?.getCallSignatures() ?? [];
  if (!signatures.every((each) => isDeclaredByPackage(each) && each.parameters.length > 0)) return [];
  const check = new ArgumentCheck(context);
  return closestAttempt(signatures.map((each) => check.misfits(node.attributes, each.getTypeParameterAtPosition(0))));
};
