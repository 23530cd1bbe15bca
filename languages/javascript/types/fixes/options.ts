// An option or a prop that has another name, has moved into another option or out of one, or is gone.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { indentAt, insertion, replacing } from '../../../rewriting/edits.ts';
import { type CodeFix, onlyOf } from '../../../rewriting/fix.ts';
import { exchangeAssumption, respellingOf, soleExchangeOf } from '../../../rewriting/renames.ts';
import { writtenName } from '../application/syntax.ts';
import { documentationOf } from '../declarations.ts';
import type { RuleContext } from '../rules/problem.ts';
import { armsOf, isOpenType, kindOfType } from '../rules/type-facts.ts';
import { documentedSuccessorOf, successorWithoutUnit } from './documented.ts';
import { armsForObject } from './expected.ts';
import { adviceOn, type Fixer, isSameKind, publicMembersOf, spanOfNode } from './fixer.ts';
import { withoutElement } from './members.ts';

type Node = TypeScript.Node;
type Option = TypeScript.PropertyAssignment | TypeScript.ShorthandPropertyAssignment | TypeScript.JsxAttribute;

const HAS_NO_EFFECT = /\b(?:no effect|no-?op|is ignored|does nothing|no longer (?:used|needed|has any effect))\b/i;

const isOption = (node: Node): node is Option =>
  ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node) || ts.isJsxAttribute(node);

/** Empty where any key is taken. */
function optionsTakenBy(literal: Node, context: RuleContext): Map<string, TypeScript.Symbol> {
  const arms = armsForObject(literal, context);
  const members = arms.some((arm) => isOpenType(context.checker, arm))
    ? []
    : arms.flatMap((arm) => [...publicMembersOf(arm)]);
  return new Map(members);
}

export const renamedOption: Fixer = (option, context) => {
  const name = isOption(option) ? writtenName(option.name) : undefined;
  if (!isOption(option) || !name) return [];
  const { next, old, nodeBefore } = context;
  const has = optionsTakenBy(option.parent, next);
  if (has.size === 0 || has.has(name)) return [];
  const original = ts.findAncestor(nodeBefore(option), isOption);
  const had = original ? optionsTakenBy(original.parent, old) : new Map<string, TypeScript.Symbol>();
  // An option that the old release ignored would start to have an effect.
  if (had.size > 0 && !had.has(name)) return [];

  const given = [...option.parent.properties].map((each) => writtenName(each.name));
  const added = [...has.keys()].filter((other) => !had.has(other));
  const removed = [...had.keys()].filter((other) => !has.has(other));
  const known = [
    ...adviceOn(option.name, name, context),
    respellingOf(name, { added, all: [...has.keys()] }),
    documentedSuccessorOf(name, had, has),
    successorWithoutUnit(name, had, has),
  ];
  return [...new Set([...known, soleExchangeOf(name, removed, added)])].flatMap((to): CodeFix[] => {
    const [former, member] = [had.get(name), to && has.get(to)];
    if (!to || !member || given.includes(to)) return [];
    const before = former && old.checker.getTypeOfSymbol(former);
    if (!isSameKind(before, next.checker.getTypeOfSymbol(member), context, true)) return [];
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

/** `{ request: { a, b } }` becomes `{ a, b }`, where what was inside is now taken at the top. */
export const hoistedOptions: Fixer = (option, { next }) => {
  if (!ts.isPropertyAssignment(option) || !ts.isObjectLiteralExpression(option.initializer)) return [];
  const has = optionsTakenBy(option.parent, next);
  const name = writtenName(option.name) ?? '';
  const given = option.parent.properties.map((each) => writtenName(each.name));
  const inner = option.initializer.properties.map((each) => writtenName(each.name));
  const isTaken = (key: string | undefined) => key !== undefined && has.has(key) && !given.includes(key);
  if (has.has(name) || inner.length === 0 || !inner.every(isTaken) || /\/[/*]\s/.test(option.getText())) return [];
  const { text } = option.getSourceFile();
  const indent = indentAt(text, option.getStart());
  const isOnLines = option.getText().includes('\n');
  const lines = option.initializer.properties.map((member) =>
    member.getText().replaceAll(`\n${indentAt(text, member.getStart())}`, `\n${indent}`),
  );
  const edit = replacing(spanOfNode(option), lines.join(isOnLines ? `,\n${indent}` : ', '));
  return [{ at: option.getStart(), title: `Pass the options of ${name} directly`, edits: [edit] }];
};

/** `{ host, port }` becomes `{ socket: { host, port } }`, where one option has come to take what is refused. */
export const nestedOptions: Fixer = (option, context) => {
  const { next, old, nodeBefore } = context;
  if (!isOption(option) || ts.isJsxAttribute(option)) return [];
  const has = optionsTakenBy(option.parent, next);
  const original = ts.findAncestor(nodeBefore(option), isOption);
  const had = original ? optionsTakenBy(original.parent, old) : new Map<string, TypeScript.Symbol>();
  const takes = (symbol: TypeScript.Symbol | undefined, name: string, { checker }: RuleContext) => {
    const arms = symbol ? armsOf(checker.getTypeOfSymbol(symbol)) : [];
    return arms.some((arm) => kindOfType(checker, arm) === 'object' && publicMembersOf(arm).has(name));
  };
  const homeOf = (member: TypeScript.ObjectLiteralElementLike) => {
    const name = writtenName(member.name);
    if (!name || has.has(name) || !had.has(name)) return undefined;
    return onlyOf([...has.keys()].filter((key) => takes(has.get(key), name, next) && !takes(had.get(key), name, old)));
  };
  const home = homeOf(option);
  const { properties } = option.parent;
  const [first, ...others] = home ? properties.filter((member) => homeOf(member) === home) : [];
  // What is spread or already given under that name would replace the new object, or be replaced by it.
  if (!first || properties.some(({ name }) => [home, undefined].includes(writtenName(name)))) return [];
  const moved = [first, ...others].map((member) => member.getText()).join(', ');
  const removals = others.map((member) => ({
    start: properties[properties.indexOf(member) - 1]?.end ?? member.pos,
    end: member.end,
    text: '',
  }));
  const edits = [replacing(spanOfNode(first), `${home}: { ${moved} }`), ...removals];
  return [{ at: first.getStart(), title: `Move options into ${home}`, edits }];
};

/** An option that is gone is taken out only where the old release said that it did nothing. */
export const idleOption: Fixer = (option, { next, old, nodeBefore }) => {
  if (!isOption(option) || ts.isJsxAttribute(option)) return [];
  const name = writtenName(option.name) ?? '';
  const has = optionsTakenBy(option.parent, next);
  const original = ts.findAncestor(nodeBefore(option), isOption);
  const [declaration] = (original && optionsTakenBy(original.parent, old).get(name)?.declarations) ?? [];
  const [, note = ''] = ((declaration && documentationOf(declaration)) ?? '').split('@deprecated');
  const hasCall = /[(`]/.test(option.getText());
  if (has.size === 0 || has.has(name) || !HAS_NO_EFFECT.test(note) || hasCall) return [];
  const { properties } = option.parent;
  const edit = properties.length > 1 ? withoutElement(option, properties) : replacing(spanOfNode(option.parent), '{}');
  return [{ at: option.getStart(), title: `Remove ${name}, which had no effect`, edits: [edit] }];
};
