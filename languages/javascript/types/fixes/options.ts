// An option or a prop that has another name, and arguments that became one object.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { folded } from '../../../../text/names.ts';
import { insertion, replacing } from '../../../rewriting/edits.ts';
import type { CodeFix } from '../../../rewriting/fix.ts';
import { exchangeAssumption, respellingOf, soleExchangeOf } from '../../../rewriting/renames.ts';
import { isInvocation, lastNameOf, writtenName } from '../application/syntax.ts';
import { refusedCall } from '../rules/arguments.ts';
import type { RuleContext } from '../rules/problem.ts';
import { isOpenType, signaturesFor } from '../rules/type-facts.ts';
import { armsForObject } from './expected.ts';
import { adviceOn, type Fixer, isSameKind, publicMembersOf, spanOfNode } from './fixer.ts';

type Node = TypeScript.Node;
type Option = TypeScript.PropertyAssignment | TypeScript.ShorthandPropertyAssignment | TypeScript.JsxAttribute;

const isOption = (node: Node): node is Option =>
  ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node) || ts.isJsxAttribute(node);

/** Empty where any key is taken. */
function optionsTakenBy(literal: Node, context: RuleContext): Map<string, TypeScript.Type> {
  const arms = armsForObject(literal, context);
  const members = arms.some((arm) => isOpenType(context.checker, arm))
    ? []
    : arms.flatMap((arm) => [...publicMembersOf(arm)]);
  return new Map(members.map(([name, member]) => [name, context.checker.getTypeOfSymbol(member)]));
}

export const renamedOption: Fixer = (option, context) => {
  const name = isOption(option) ? writtenName(option.name) : undefined;
  if (!isOption(option) || !name) return [];
  const { next, old, nodeBefore } = context;
  const has = optionsTakenBy(option.parent, next);
  if (has.size === 0 || has.has(name)) return [];
  const original = ts.findAncestor(nodeBefore(option), isOption);
  const had = original ? optionsTakenBy(original.parent, old) : new Map<string, TypeScript.Type>();
  // An option that the old release ignored would start to have an effect.
  if (had.size > 0 && !had.has(name)) return [];

  const given = [...option.parent.properties].map((each) => writtenName(each.name));
  const added = [...has.keys()].filter((other) => !had.has(other));
  const removed = [...had.keys()].filter((other) => !has.has(other));
  const known = [...adviceOn(option.name, name, context), respellingOf(name, { added, all: [...has.keys()] })];
  return [...new Set([...known, soleExchangeOf(name, removed, added)])].flatMap((to): CodeFix[] => {
    const type = to && has.get(to);
    if (!type || given.includes(to) || !isSameKind(had.get(name), type, context, true)) return [];
    const at = option.getStart();
    const isShorthand = ts.isShorthandPropertyAssignment(option);
    const becomesShorthand = ts.isPropertyAssignment(option) && option.initializer.getText() === to;
    const key = option.name.getText().replace(name, () => to);
    const edit = isShorthand
      ? insertion(at, `${to}: `)
      : becomesShorthand
        ? replacing(spanOfNode(option), to)
        : replacing(spanOfNode(option.name), key);
    const assumptions = known.includes(to) ? [] : [exchangeAssumption(name, to)];
    return [{ at, title: `Replace ${name} with ${to}`, edits: [edit], assumptions, fitsOldRelease: had.has(to) }];
  });
};

function signaturesAt(call: Node | undefined, { checker, values }: RuleContext): TypeScript.Signature[] {
  const callee = call && isInvocation(call) ? values.of(call.expression).type : undefined;
  return (call && callee && signaturesFor(checker, callee, call)) || [];
}

/** `send(to, text, { urgent })` becomes `send({ to, text, urgent })`, by the names of the old parameters. */
export const gatheredArguments: Fixer = (node, context) => {
  // A call in a chain is reported at its method's name, which may be on a later line than its start.
  const call = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node ? node.parent.parent : node;
  if (!isInvocation(call) || refusedCall(call, context.next).length === 0) return [];
  const given = [...(call.arguments ?? [])];
  const [first, last] = [given[0], given.at(-1)];
  if (!first || !last || ts.isObjectLiteralExpression(first) || given.some(ts.isSpreadElement)) return [];
  const before = context.nodeBefore(first);
  const original = ts.findAncestor(before, (each) => isInvocation(each) && each.getStart() < before.getStart());
  const former = signaturesAt(original, context.old).find(({ parameters }) => parameters.length >= given.length);
  const method = lastNameOf(call.expression) ?? '';

  return signaturesAt(call, context.next).flatMap((signature): CodeFix[] => {
    const keys = [...publicMembersOf(signature.getTypeParameterAtPosition(0)).keys()];
    const parts = given.map((argument, index) => {
      const name = former?.parameters[index]?.name ?? '';
      const key = keys.find((each) => folded(each) === folded(name));
      if (key) return argument.getText() === key ? key : `${key}: ${argument.getText()}`;
      const isOptions = argument === last && ts.isObjectLiteralExpression(argument);
      return isOptions ? argument.getText().slice(1, -1).trim() : undefined;
    });
    if (parts.includes(undefined)) return [];
    const edit = {
      start: first.getStart(),
      end: last.end,
      text: `{ ${parts.filter(Boolean).join(', ').replace(/,$/, '')} }`,
    };
    return [{ at: first.getStart(), title: `Pass the arguments of ${method} as one object`, edits: [edit] }];
  });
};
