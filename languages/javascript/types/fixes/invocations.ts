// What is now used in another way: a class that needs `new`, a function that does not, a method that became a value.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type Edit, insertion } from '../../../rewriting/edits.ts';
import { isCallee, isRequire, lastNameOf, nodesOf } from '../application/syntax.ts';
import { refusedCall } from '../rules/arguments.ts';
import { isPromiseType } from '../rules/type-facts.ts';
import {
  callAt,
  callBefore,
  type FixContext,
  type Fixer,
  isModuleType,
  isSameKind,
  signaturesAt,
  typeBeforeOf,
} from './fixer.ts';

function isCallOfClass(call: TypeScript.Node, { next }: FixContext): call is TypeScript.CallExpression {
  const type = ts.isCallExpression(call) ? next.values.of(call.expression).type : undefined;
  return type?.getCallSignatures().length === 0 && type.getConstructSignatures().length > 0;
}

/** Whether the code takes the result of a call for a class. */
function isResultConstructed(call: TypeScript.Node): boolean {
  const { parent } = call;
  const name = ts.isVariableDeclaration(parent) ? parent.name.getText() : undefined;
  const isResult = (node: TypeScript.Node): boolean =>
    ts.isParenthesizedExpression(node)
      ? isResult(node.expression)
      : node === call || (ts.isIdentifier(node) && node.text === name);
  return nodesOf(call.getSourceFile()).some((node) => ts.isNewExpression(node) && isResult(node.expression));
}

/** `Store = require('acme')(session)` becomes `Store = require('acme')`, where a class has replaced what made it. */
export const classWithoutMaker: Fixer = (call, context) => {
  if (!isCallOfClass(call, context) || !isResultConstructed(call)) return [];
  // Anything but a module may be a setting, which would be lost.
  const isModule = (argument: TypeScript.Node) => {
    const declared = context.next.checker.getSymbolAtLocation(argument)?.declarations?.[0];
    if (declared && ts.isVariableDeclaration(declared)) return declared.initializer && isRequire(declared.initializer);
    return isRequire(argument) || (declared && (ts.isImportClause(declared) || ts.isNamespaceImport(declared)));
  };
  const at = call.expression.end;
  const edits = [{ start: at, end: call.end, text: '' }];
  return call.arguments.every(isModule) ? [{ at, title: 'Use the class itself', edits }] : [];
};

/** `Acme(key)` becomes `new Acme(key)`. */
export const missingNew: Fixer = (call, context) => {
  if (!isCallOfClass(call, context) || isResultConstructed(call)) return [];
  const { expression } = call;
  const isPlain = /^[\w$.]+$/.test(expression.getText());
  const at = call.getStart();
  const edits = isPlain ? [insertion(at, 'new ')] : [insertion(at, 'new ('), insertion(expression.end, ')')];
  return [{ at, title: 'Construct with new', edits }];
};

/** Where the code constructs `callee`, and `type` is that of a plain function which takes its place. */
export function withoutNew(callee: TypeScript.Node, type: TypeScript.Type | undefined): Edit[] {
  const { parent } = callee;
  const isFunction = type && type.getCallSignatures().length > 0 && type.getConstructSignatures().length === 0;
  if (!isFunction || !ts.isNewExpression(parent) || parent.expression !== callee) return [];
  const call = parent.arguments ? [] : [insertion(parent.end, '()')];
  return [{ start: parent.getStart(), end: callee.getStart(), text: '' }, ...call];
}

export const needlessNew: Fixer = (node, context) => {
  // A function that was always declared as one may still be a constructor.
  if (!ts.isNewExpression(node) || !typeBeforeOf(node.expression, context)?.getConstructSignatures().length) return [];
  const edits = withoutNew(node.expression, context.next.values.of(node.expression).type);
  return edits.length > 0 ? [{ at: node.getStart(), title: 'Call without new', edits }] : [];
};

/** `size()` becomes `size`, and so does a factory with no arguments that is now the function which it made. */
export const needlessCall: Fixer = (node, context) => {
  const { next, old } = context;
  const call = callAt(node);
  if (!call || !ts.isCallExpression(call) || call.arguments.length > 0) return [];
  const { type } = next.values.of(call.expression);
  const gave = old.values.of(callBefore(call, context)).type;
  if (!type || !gave || isPromiseType(gave) || gave.flags & ts.TypeFlags.Void) return [];
  if (refusedCall(call, next).length === 0 || !isSameKind(gave, type, context)) return [];
  // A module or a class that was called is not what the call gave. Its import is mended, or it gets `new`.
  if (isModuleType(type) || type.getConstructSignatures().length > 0) return [];
  // A factory that only has a new parameter still gives a function.
  const isFactory = signaturesAt(call, next).some((each) => each.getReturnType().getCallSignatures().length > 0);
  if (isFactory || ts.isExpressionStatement(call.parent)) return [];
  const edits = [{ start: call.expression.end, end: call.end, text: '' }];
  return [{ at: call.expression.end, title: `Use ${lastNameOf(call.expression)} without calling it`, edits }];
};

/** `size` becomes `size()`, also where the broken line only uses a constant that holds it. */
export const missingCall: Fixer = (node, context) => {
  const read = context.next.values.literalOf(node);
  if (read.getSourceFile() !== node.getSourceFile()) return [];
  if (!ts.isPropertyAccessExpression(read) || isCallee(read)) return [];
  const [signature, other] = context.next.values.of(read).type?.getCallSignatures() ?? [];
  const isOptional = ({ valueDeclaration: at }: TypeScript.Symbol) => at && ts.isParameter(at) && at.questionToken;
  const before = signature && !other && signature.parameters.every(isOptional) && typeBeforeOf(read, context);
  if (!before || before.getNonNullableType().getCallSignatures().length > 0) return [];
  const result = signature.getReturnType();
  if (result.flags & ts.TypeFlags.Void || isPromiseType(result) || !isSameKind(before, result, context)) return [];
  return [{ at: read.end, title: `Call ${read.name.text}`, edits: [insertion(read.end, '()')] }];
};
