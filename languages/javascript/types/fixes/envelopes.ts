// A result that was inside an envelope, such as `{ data, status }`, and now comes without it.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type Edit, replacing } from '../../../rewriting/edits.ts';
import { onlyOf } from '../../../rewriting/fix.ts';
import { isTransparent, memberReadBy, writtenName } from '../application/syntax.ts';
import { isPromiseType } from '../rules/type-facts.ts';
import {
  type FixContext,
  type Fixer,
  holderBeforeOf,
  publicMembersOf,
  shareKept,
  spanOfNode,
  usesOfVariable,
} from './fixer.ts';

type Node = TypeScript.Node;
type Type = TypeScript.Type;

/** The member of the old result that held what the new result is. */
export function lostEnvelopeOf(before: Type | undefined, after: Type | undefined, { old }: FixContext) {
  if (shareKept(before, after) >= 0.5) return undefined;
  const holdsResult = ([, member]: [string, TypeScript.Symbol]) => {
    const type = old.checker.getTypeOfSymbol(member);
    return !old.checker.isArrayLikeType(type) && shareKept(type, after) >= 0.6;
  };
  return onlyOf([...publicMembersOf(before)].filter(holdsResult).map(([key]) => key));
}

/** For `result.data`, and for a pattern that takes nothing but `data`. */
function withoutKey(read: Node, key: string): Edit | undefined {
  if (writtenName(memberReadBy(read)) !== key) return undefined;
  if (ts.isPropertyAccessExpression(read)) return { start: read.expression.end, end: read.end, text: '' };
  const isAlone = ts.isBindingElement(read) && read.parent.elements.length === 1 && !read.initializer;
  return isAlone ? replacing(spanOfNode(read.parent), read.name.getText()) : undefined;
}

/** What reads a member of a value, through any variable. Undefined stands for a use that reads none. */
function readsOf(value: Node, context: FixContext): (Node | undefined)[] {
  const { parent } = value;
  if (isTransparent(parent) || ts.isAwaitExpression(parent)) return readsOf(parent, context);
  if (ts.isPropertyAccessExpression(parent)) {
    const [handler] = parent.name.text === 'then' && ts.isCallExpression(parent.parent) ? parent.parent.arguments : [];
    const [parameter] = handler && ts.isArrowFunction(handler) ? handler.parameters : [];
    return parameter ? readsOfName(parameter.name, context) : [parent];
  }
  return ts.isVariableDeclaration(parent) && !parent.type ? readsOfName(parent.name, context) : [undefined];
}

function readsOfName(name: TypeScript.BindingName, context: FixContext): (Node | undefined)[] {
  if (!ts.isIdentifier(name)) return [...name.elements];
  return usesOfVariable(name, context.next).flatMap((use) => readsOf(use, context));
}

/**
 * Takes the envelope out of every use of a call's result, or of none. The types cannot be left to find them: a use of
 * `data` would still compile where the result has a `data` of its own.
 */
export function withoutEnvelope(call: Node, key: string, context: FixContext): Edit[] | undefined {
  const edits = readsOf(call, context).map((read) => read && withoutKey(read, key));
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}

export const unwrappedResult: Fixer = (read, context) => {
  const at = memberReadBy(read);
  const { type } = at ? context.next.values.receiverOf(read) : {};
  if (!at || !type || isPromiseType(type)) return [];
  const key = lostEnvelopeOf(holderBeforeOf(at, context), type, context);
  // A read that an earlier round has unwrapped stands where the envelope's did.
  const edit = key && !publicMembersOf(type).has(key) ? withoutKey(read, key) : undefined;
  return edit ? [{ at: at.getStart(), title: `Read the result without its ${key}`, edits: [edit] }] : [];
};
