// A builder's method for one item that is gone, where the one for many has stayed:
// `addField(name, value)` to `addFields({ name, value })`.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type Edit, insertion } from '../../../rewriting/edits.ts';
import { lastNameOf } from '../application/syntax.ts';
import { callAt, callBefore, type Fixer, publicMembersOf, signaturesAt } from './fixer.ts';

type Call = TypeScript.CallExpression;

/** The call, and those that are chained to it. The checker sees each of them only once the one before is mended. */
function chainFrom(call: Call): Call[] {
  const { parent } = call;
  const isChained = ts.isPropertyAccessExpression(parent) && ts.isCallExpression(parent.parent);
  return isChained && parent.parent.expression === parent ? [call, ...chainFrom(parent.parent)] : [call];
}

/** Keeps the layout of the arguments, and their comments. */
function asOneItem({ expression, arguments: given, end }: Call, keys: string[]): Edit[] {
  const gap = given[0]?.getFullText().includes('\n') ? '' : ' ';
  const labels = given.map((value, index) => (value.getText() === keys[index] ? '' : `${keys[index]}: `));
  return [
    { start: expression.end, end: given.pos, text: `s({${gap}` },
    ...given.map((value, index) => insertion(value.getStart(), labels[index] ?? '')),
    { start: end - 1, end, text: `${gap}})` },
  ];
}

export const oneOfMany: Fixer = (name, context) => {
  const call = ts.isIdentifier(name) ? callAt(name) : undefined;
  if (!call || !ts.isCallExpression(call)) return [];
  const { checker, values } = context.next;
  const method = name.getText();
  const members = publicMembersOf(values.receiverOf(call.expression).type);
  const forMany = /^add[A-Z]/.test(method) && !members.has(method) ? members.get(`${method}s`) : undefined;
  const [signature] = forMany ? checker.getTypeOfSymbol(forMany).getCallSignatures() : [];
  const [former] = signature ? signaturesAt(callBefore(call, context), context.old) : [];
  const keys = former?.parameters.map((parameter) => parameter.name) ?? [];
  const taken = publicMembersOf(signature?.getTypeParameterAtPosition(0));
  if (keys.length < 2 || !keys.every((key) => taken.has(key))) return [];
  const calls = chainFrom(call).filter(({ expression }) => lastNameOf(expression) === method);
  const isPlain = ({ arguments: given }: Call) => given.length <= keys.length && !given.some(ts.isSpreadElement);
  if (!calls.every(isPlain)) return [];
  const edits = calls.flatMap((each) => asOneItem(each, keys));
  return [{ at: name.getStart(), title: `Replace ${method} with ${method}s`, edits }];
};
