// A method that took an id first, where the id now selects an object that has the method:
// `notes.pin(id, options)` to `notes.select(id).pin(options)`, or to `notes(id).pin(options)`.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { insertion } from '../../../rewriting/edits.ts';
import { onlyOf } from '../../../rewriting/fix.ts';
import { isPromiseType, memberOfType } from '../rules/type-facts.ts';
import { callAt, callBefore, type Fixer, publicMembersOf, signaturesAt } from './fixer.ts';

const takesIdFirst = ({ parameters: [first] }: TypeScript.Signature) => /(?:id|name|key)$/i.test(first?.name ?? '');

/** Whether the function takes only an id, and at once gives an object with that method. */
function selects(type: TypeScript.Type, method: string): boolean {
  return type.getCallSignatures().some((signature) => {
    const result = signature.getReturnType();
    const isSelector = signature.parameters.length === 1 && takesIdFirst(signature) && !isPromiseType(result);
    return isSelector && publicMembersOf(result).has(method);
  });
}

export const selectedById: Fixer = (name, context) => {
  const call = ts.isIdentifier(name) ? callAt(name) : undefined;
  const [id, following] = call?.arguments ?? [];
  if (!call || !ts.isCallExpression(call) || !id || ts.isSpreadElement(id)) return [];
  const { checker, values } = context.next;
  const method = name.getText();
  const { type: holder } = values.receiverOf(call.expression);
  if (!holder || memberOfType(checker, holder, method) !== 'missing') return [];
  if (!signaturesAt(callBefore(call, context), context.old).some(takesIdFirst)) return [];

  const steps = [...publicMembersOf(holder)]
    .filter(([, member]) => selects(checker.getTypeOfSymbol(member), method))
    .map(([key]) => `.${key}`);
  const step = onlyOf(selects(holder, method) ? ['', ...steps] : steps);
  const { expression, questionDotToken } = call.expression as TypeScript.PropertyAccessExpression;
  if (step === undefined || questionDotToken) return [];
  const edits = [
    insertion(expression.end, `${step}(${id.getText()})`),
    following
      ? { start: id.getStart(), end: following.getStart(), text: '' }
      : { start: call.arguments.pos, end: call.end - 1, text: '' },
  ];
  return [{ at: name.getStart(), title: `Call ${method} on what its first argument selects`, edits }];
};
