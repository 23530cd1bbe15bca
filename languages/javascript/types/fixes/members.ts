// A member that is renamed, has moved up or down, or is now inside a wrapper around the result.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { folded } from '../../../../text/names.ts';
import { type Edit, indentAt, insertion, replacing } from '../../../rewriting/edits.ts';
import type { CodeFix } from '../../../rewriting/fix.ts';
import { isFillerName } from '../../../rewriting/renames.ts';
import { isCallee, isPlainAssignment, lastNameOf, memberReadBy, writtenName } from '../application/syntax.ts';
import { isPromiseType, memberOfType } from '../rules/type-facts.ts';
import { lostEnvelopeOf, withoutEnvelope } from './envelopes.ts';
import {
  adviceOn,
  type FixContext,
  type Fixer,
  holderBeforeOf,
  isSameKind,
  publicMembersOf,
  shareKept,
  spanOfNode,
  typeBeforeOf,
} from './fixer.ts';
import { withoutNew } from './invocations.ts';
import { asOneName, type LostMember, type MemberStep, pathsTo, wrapperIn, writtenPath } from './member-paths.ts';

type Node = TypeScript.Node;
type Type = TypeScript.Type;
type Access = TypeScript.PropertyAccessExpression;

function lostMemberAt(read: Node, context: FixContext): LostMember | undefined {
  const { next, old } = context;
  const at = memberReadBy(read);
  const name = writtenName(at);
  const holder = at && next.values.receiverOf(read).type;
  if (!at || !name || !holder || isPromiseType(holder) || memberOfType(next.checker, holder, name) !== 'missing')
    return undefined;
  const holderBefore = holderBeforeOf(at, context);
  if (holderBefore && memberOfType(old.checker, holderBefore, name) === 'missing') return undefined;
  const holderName = (ts.isPropertyAccessExpression(read) && lastNameOf(read.expression)) || '';
  return { name, holder, holderBefore, holderName, advice: adviceOn(at, name, context) };
}

function typeBefore({ holderBefore, name }: LostMember, { old }: FixContext): Type | undefined {
  const member = publicMembersOf(holderBefore).get(name);
  return member && old.checker.getTypeOfSymbol(member);
}

/** Two arguments of one type that changed places would still compile. */
function hasReorderedParameters(before: Type | undefined, after: Type | undefined, context: FixContext): boolean {
  const [old, next] = [before, after].map((type) => type?.getCallSignatures()[0]);
  const [was = [], is = []] = [old, next].map((signature) => signature?.parameters.map(({ name }) => folded(name)));
  const moved = was.flatMap((name, index) => (is.includes(name) && is[index] !== name ? index : []));
  const stillFits = (index: number) =>
    next &&
    index < is.length &&
    isSameKind(old?.getTypeParameterAtPosition(index), next.getTypeParameterAtPosition(index), context, true);
  return moved.length > 0 && moved.every(stillFits);
}

/** A `fetch` that asks the provider is not the `get` that looked in memory. */
function startsToWait(lost: LostMember, steps: MemberStep[], context: FixContext): boolean {
  const [was, is] = [typeBefore(lost, context), steps.at(-1)?.type].map((type) =>
    type?.getCallSignatures()[0]?.getReturnType(),
  );
  if (!was || !is || steps.at(-1)?.key === lost.name || was.flags & (ts.TypeFlags.Void | ts.TypeFlags.Any))
    return false;
  return isPromiseType(is) && !isPromiseType(was) && !was.getProperty('then');
}

/** What the old method gave and what its successor gives, where the code uses the result of a call. */
function usedResults(
  read: Node,
  lost: LostMember,
  steps: MemberStep[],
  context: FixContext,
): { was?: Type; is?: Type } {
  const resultOf = (type: Type | undefined, { checker }: FixContext['old']) => {
    const result = type?.getCallSignatures()[0]?.getReturnType();
    return result && checker.getAwaitedType(result);
  };
  const use = ts.findAncestor(read.parent.parent, (node) => !ts.isAwaitExpression(node));
  if (!isCallee(read) || !use || ts.isExpressionStatement(use)) return {};
  return { was: resultOf(typeBefore(lost, context), context.old), is: resultOf(steps.at(-1)?.type, context.next) };
}

/** A method that gives something else is another method, however alike their names are. */
function givesSomethingElse(read: Node, lost: LostMember, steps: MemberStep[], context: FixContext): boolean {
  const { was, is } = usedResults(read, lost, steps, context);
  const isKnown = is && publicMembersOf(was).size > 0 && publicMembersOf(is).size > 0;
  const isSameName = steps.at(-1)?.key === lost.name;
  return Boolean(isKnown && !isSameName && shareKept(was, is) < 0.5 && !wrapperIn(is, was, context));
}

function assumptionsAbout(read: Node, lost: LostMember, steps: MemberStep[], context: FixContext): string[] {
  const { was, is } = usedResults(read, lost, steps, context);
  const item = steps.findIndex(({ key }) => key === undefined);
  const empty = steps.slice(0, -1).find(({ absence }) => absence);
  return [
    item > 0 &&
      `Each item of \`${writtenPath(steps.slice(0, item))}\` now has its own \`${lost.name}\`. The first item stands for all: where they differ, the others are ignored.`,
    empty && `\`${empty.key}\` may be empty, and \`${lost.name}\` is then undefined.`,
    publicMembersOf(is).size > 0 &&
      shareKept(was, is) < 0.5 &&
      `\`${writtenPath(steps)}\` may give another kind of result than \`${lost.name}\` did. Only the uses of it that the types show were checked.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** `a.beta.b` becomes `a.b`, and so does `a.data.b` where the wrapper is gone. */
function withoutOneStep(read: Access, lost: LostMember, context: FixContext): CodeFix[] {
  const dropping = (step: Access, kept: Access): CodeFix[] => {
    const title = `Replace ${step.name.text}.${kept.name.text} with ${kept.name.text}`;
    return [
      {
        at: read.name.getStart(),
        title,
        edits: [{ start: step.name.getStart(), end: kept.name.getStart(), text: '' }],
      },
    ];
  };
  const { expression: inner, parent: outer } = read;
  if (ts.isPropertyAccessExpression(inner) && isFillerName(inner.name.text)) {
    if (publicMembersOf(context.next.values.receiverOf(inner).type).has(lost.name)) return dropping(inner, read);
  }
  if (!ts.isPropertyAccessExpression(outer) || !publicMembersOf(lost.holder).has(outer.name.text)) return [];
  // An `invoice.id` that was always there is not the `invoice.payment.id` that is gone.
  const isNewThere = lost.holderBefore && !publicMembersOf(lost.holderBefore).has(outer.name.text);
  const inside = typeBefore(lost, context);
  const isFlattened = Math.max(shareKept(inside, lost.holder), shareKept(lost.holder, inside)) >= 0.5;
  return isNewThere && isFlattened ? dropping(read, outer) : [];
}

/** Where a group of members is gone, and each of them has a name of its own. */
function twoStepsAsOne(read: Access, lost: LostMember, context: FixContext): CodeFix[] {
  const { parent: outer } = read;
  if (!ts.isPropertyAccessExpression(outer)) return [];
  const has = publicMembersOf(lost.holder);
  const inner = outer.name.text;
  const to = adviceOn(outer.name, inner, context).find((name) => has.has(name)) ?? asOneName(lost, inner);
  const member = to && has.get(to);
  const type = member && context.next.checker.getTypeOfSymbol(member);
  if (!type || !isSameKind(typeBeforeOf(outer, context), type, context)) return [];
  const at = read.name.getStart();
  const edits = [{ start: at, end: outer.end, text: to }, ...withoutNew(outer, type)];
  return [{ at, title: `Replace ${lost.name}.${inner} with ${to}`, edits }];
}

/** A member that moves further down leaves the pattern, and gets a declaration of its own. */
function inPattern(element: TypeScript.BindingElement, steps: MemberStep[]): Edit[] | undefined {
  const { propertyName, name, initializer, parent: pattern } = element;
  const path = writtenPath(steps);
  if (steps.length === 1)
    return [propertyName ? replacing(spanOfNode(propertyName), path) : insertion(name.getStart(), `${path}: `)];
  const declaration = pattern.parent;
  const source = ts.isVariableDeclaration(declaration) ? declaration.initializer?.getText() : undefined;
  const statement = declaration.parent.parent;
  const isPlain = ts.isVariableStatement(statement) && !statement.modifiers && !initializer;
  if (!source || !/^[\w$.]+$/.test(source) || !isPlain || pattern.getText().includes('...')) return undefined;
  const declared = `${name.getText()} = ${source}.${path}`;
  if (pattern.elements.length === 1) return [replacing(spanOfNode(declaration), declared)];
  const [, keyword, end] = /^(\w+).*?(;?)$/s.exec(statement.getText()) ?? [];
  const indent = indentAt(statement.getSourceFile().text, statement.getStart());
  return [
    withoutElement(element, pattern.elements),
    insertion(statement.end, `\n${indent}${keyword} ${declared}${end}`),
  ];
}

/** Takes one of several items out of a list, with its comma. */
export function withoutElement(element: Node, list: readonly Node[]): Edit {
  const index = list.indexOf(element);
  const following = list[index + 1];
  return following
    ? { start: element.getStart(), end: following.getStart(), text: '' }
    : { start: list[index - 1]?.end ?? element.getStart(), end: element.end, text: '' };
}

function editsFor(read: Node, steps: MemberStep[]): Edit[] | undefined {
  if (ts.isBindingElement(read)) return inPattern(read, steps);
  const isWritten = isPlainAssignment(read.parent) && read.parent.left === read;
  if (isWritten && steps.length > 1) return undefined;
  if (ts.isPropertyAccessExpression(read)) return [replacing(spanOfNode(read.name), writtenPath(steps))];
  if (!ts.isElementAccessExpression(read)) return undefined;
  const dot = read.questionDotToken ? '?.' : '.';
  return [{ start: read.expression.end, end: read.end, text: dot + writtenPath(steps) }];
}

export const movedMember: Fixer = (read, context) => {
  const lost = lostMemberAt(read, context);
  if (!lost) return [];
  const moves = pathsTo(lost, context).flatMap((steps): CodeFix[] => {
    const edits = editsFor(read, steps);
    if (!edits || hasReorderedParameters(typeBefore(lost, context), steps.at(-1)?.type, context)) return [];
    if (startsToWait(lost, steps, context)) return [];
    const { was, is } = usedResults(read, lost, steps, context);
    const envelope = lostEnvelopeOf(was, is, context);
    const unwrapping = envelope ? withoutEnvelope(read.parent, envelope, context) : [];
    if (!unwrapping || (!envelope && givesSomethingElse(read, lost, steps, context))) return [];
    edits.push(...unwrapping, ...withoutNew(read, steps.at(-1)?.type));
    const at = (memberReadBy(read) ?? read).getStart();
    const path = writtenPath(steps);
    const errors = `The result no longer comes inside \`${envelope}\`. Errors may have another shape too, which no type shows.`;
    const assumptions = envelope ? [errors] : assumptionsAbout(read, lost, steps, context);
    const fitsOldRelease = publicMembersOf(lost.holderBefore).has(path);
    return [{ at, title: `Replace ${lost.name} with ${path}`, edits, assumptions, fitsOldRelease }];
  });
  if (!ts.isPropertyAccessExpression(read)) return moves;
  return [...moves, ...withoutOneStep(read, lost, context), ...twoStepsAsOne(read, lost, context)];
};

/** The value that is iterated or taken apart by a node. */
function takenApartBy(node: Node): TypeScript.Expression | undefined {
  if (ts.isForOfStatement(node) || ts.isSpreadElement(node)) return node.expression;
  return ts.isVariableDeclaration(node) && !ts.isIdentifier(node.name) ? node.initializer : undefined;
}

/** `for (const a of await list())` and `const { a } = await get()`, where the result is now inside a wrapper. */
export const wrappedResult: Fixer = (node, context) => {
  const { next, old, nodeBefore } = context;
  const value = takenApartBy(node);
  const { type } = next.values.of(value);
  if (!value || !type || isPromiseType(type)) return [];
  const original = ts.findAncestor(nodeBefore(value), (each) => takenApartBy(each) !== undefined);
  const before = old.values.of(original && takenApartBy(original)).type;
  const wrapper = shareKept(before, type) < 0.5 ? wrapperIn(type, before, context) : undefined;
  if (!wrapper) return [];
  const isTight = ts.isLeftHandSideExpression(value);
  const edits = [
    insertion(value.getStart(), isTight ? '' : '('),
    insertion(value.end, `${isTight ? '' : ')'}.${wrapper.key}`),
  ];
  const isList = next.checker.isArrayLikeType(wrapper.type.getNonNullableType());
  if (wrapper.absence && !isList) return [];
  if (wrapper.absence) edits.push(insertion(value.end, ' ?? []'));
  return [{ at: value.getStart(), title: `Read the result from its ${wrapper.key}`, edits }];
};
