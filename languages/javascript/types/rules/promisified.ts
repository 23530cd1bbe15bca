// `promisify` and `promisifyAll` add a callback to the arguments, and wait for it for ever if the function takes none.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInApplication } from '../application/files.ts';
import { isCallee, lastNameOf } from '../application/syntax.ts';
import type { CodeRule } from './problem.ts';
import { memberOfValue } from './subclasses.ts';
import { armsOf, isPromiseType, kindOfType } from './type-facts.ts';
import { codeInBrief } from './wording.ts';

function neverCallsBack(checker: TypeScript.TypeChecker, method: TypeScript.Type | undefined): boolean {
  const takesCallback = (signature: TypeScript.Signature) =>
    // The application's own functions seldom say which parameter is a callback.
    (signature.declaration && isInApplication(signature.declaration)) ||
    !isPromiseType(signature.getReturnType()) ||
    signature.parameters.some((each) =>
      armsOf(checker.getTypeOfSymbol(each)).some((arm) => kindOfType(checker, arm) === 'function'),
    );
  const signatures = method?.getCallSignatures() ?? [];
  return signatures.length > 0 && !signatures.some(takesCallback);
}

export const refusedCallback: CodeRule = (node, { checker, values }) => {
  const [wrapped] = ts.isCallExpression(node) && lastNameOf(node.expression) === 'promisify' ? node.arguments : [];
  if (!wrapped || !neverCallsBack(checker, values.of(wrapped).type)) return [];
  const message = `\`${codeInBrief(wrapped)}\` gives a promise and takes no callback, so \`promisify\` never settles.`;
  return [{ kind: 'argument', at: wrapped, message, name: lastNameOf(wrapped) }];
};

/** `promisifyAll` makes `getAsync` of `get`. */
export const lostAsyncTwin: CodeRule = (node, { checker, values }) => {
  if (!ts.isPropertyAccessExpression(node) || !isCallee(node) || !node.name.text.endsWith('Async')) return [];
  const { name: at } = node;
  const { type } = values.receiverOf(node);
  if (!type || !values.uses.calls.has('promisifyAll') || memberOfValue(checker, type, at.text) !== 'missing') return [];
  const name = at.text.slice(0, -'Async'.length);
  const method = memberOfValue(checker, type, name);
  const problem = (why: string) => [{ kind: 'argument' as const, at, name: at.text, message: why }];
  if (method === 'missing') return problem(`There is no \`${name}\` for \`promisifyAll\` to make \`${at.text}\` of.`);
  return method !== 'unknown' && neverCallsBack(checker, checker.getTypeOfSymbol(method))
    ? problem(`\`${name}\` gives a promise and takes no callback, so \`${at.text}\` never settles.`)
    : [];
};
