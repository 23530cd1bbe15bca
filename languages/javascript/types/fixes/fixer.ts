// What each kind of fix is given, and the questions about types that they share.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import type { Span } from '../../../places.ts';
import { type CodeFix, canKeepValue, type FixRequest, namesAdvisedIn } from '../../../rewriting/fix.ts';
import { isInvocation, memberReadBy, nodesOf } from '../application/syntax.ts';
import { declarationOf } from '../declarations.ts';
import type { Inspection } from '../rules/inspection.ts';
import type { RuleContext } from '../rules/problem.ts';
import { armsOf, kindOfType, signaturesFor } from '../rules/type-facts.ts';

type Node = TypeScript.Node;
type Type = TypeScript.Type;

export interface FixContext extends Pick<FixRequest, 'successorsOf'> {
  /** The patched code with the new release. */
  next: RuleContext;
  /** The original code with the old release. */
  old: RuleContext;
  /** The innermost node of the original that stood where a node starts. */
  nodeBefore(node: Node): Node;
  /** Compiles one text with the new release. */
  inspectAlone(file: string, text: string): Promise<Inspection>;
}

/** Is asked about every node on a broken line, and gives nothing for one that is not at fault. */
export type Fixer = (node: Node, context: FixContext) => CodeFix[] | Promise<CodeFix[]>;

export const spanOfNode = (node: Node): Span => ({ start: node.getStart(), end: node.end });

type Invocation = TypeScript.CallExpression | TypeScript.NewExpression;

/** A call in a chain is reported at its method's name, which may be on a later line than its start. */
export function callAt(node: Node): Invocation | undefined {
  const { parent } = node;
  if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) return isInvocation(node) ? node : undefined;
  return isInvocation(parent.parent) && parent.parent.expression === parent ? parent.parent : undefined;
}

/** The same call in the original. */
export function callBefore({ expression }: Invocation, { nodeBefore }: FixContext): Invocation | undefined {
  return ts.findAncestor(
    nodeBefore(ts.isPropertyAccessExpression(expression) ? expression.name : expression),
    isInvocation,
  );
}

export function signaturesAt(call: Node | undefined, { checker, values }: RuleContext): TypeScript.Signature[] {
  const callee = call && isInvocation(call) ? values.of(call.expression).type : undefined;
  return (call && callee && signaturesFor(checker, callee, call)) || [];
}

/** With the old release, the type of a variable, a member or a call. */
export function typeBeforeOf(value: Node, context: FixContext): Type | undefined {
  const { old, nodeBefore } = context;
  if (isInvocation(value)) return old.values.of(callBefore(value, context)).type;
  const name = memberReadBy(value);
  return old.values.of(name ? nodeBefore(name).parent : nodeBefore(value)).type;
}

/** With the old release, the type that a member's name was read from. */
export function holderBeforeOf(name: Node, { nodeBefore, old }: FixContext): Type | undefined {
  const before = nodeBefore(name);
  return memberReadBy(before.parent ?? before) === before ? old.values.receiverOf(before.parent).type : undefined;
}

/** What the spec and the old release's `@deprecated` give in place of the name at a node. */
export function adviceOn(at: Node, name: string, { successorsOf, nodeBefore, old }: FixContext): string[] {
  const advised = namesAdvisedIn(declarationOf(nodeBefore(at), old)?.deprecated);
  return [...new Set([...successorsOf(name), ...advised])].filter((path) => canKeepValue(name, path));
}

function isPublic({ name, valueDeclaration }: TypeScript.Symbol): boolean {
  const flags = valueDeclaration ? ts.getCombinedModifierFlags(valueDeclaration) : 0;
  return /^[A-Za-z$][\w$]*$/.test(name) && !(flags & ts.ModifierFlags.NonPublicAccessibilityModifier);
}

/** Of every arm that is an object. */
export function publicMembersOf(type: Type | undefined): Map<string, TypeScript.Symbol> {
  const objects = type ? armsOf(type).filter(({ flags }) => flags & ts.TypeFlags.StructuredType) : [];
  const members = objects.flatMap((arm) => arm.getProperties()).filter(isPublic);
  return new Map(members.reverse().map((member) => [member.name, member]));
}

export function isModuleType(type: Type): boolean {
  return Boolean((type.getSymbol()?.flags ?? 0) & ts.SymbolFlags.ValueModule);
}

/** Where a variable or an import is used in its file. A key or a member of the same name is no use. */
export function usesOfVariable(name: TypeScript.Identifier, { checker }: RuleContext): Node[] {
  const symbol = checker.getSymbolAtLocation(name);
  const symbolOf = (use: Node) =>
    ts.isExportSpecifier(use.parent)
      ? checker.getExportSpecifierLocalTargetSymbol(use.parent)
      : (checker.getShorthandAssignmentValueSymbol(use.parent) ?? checker.getSymbolAtLocation(use));
  return nodesOf(name.getSourceFile()).filter(
    (use) => use !== name && ts.isIdentifier(use) && use.text === name.text && symbolOf(use) === symbol,
  );
}

/** Whether an object is a client or one of its resources, which lead to methods of the package, and not plain data. */
export function hasBehaviour(type: Type | undefined, context: RuleContext, depth = 3): boolean {
  const { checker } = context;
  return [...publicMembersOf(type).values()].some((member) => {
    const part = checker.getTypeOfSymbol(member);
    if (part.getCallSignatures().length > 0) return true;
    const isOwn = part.getSymbol()?.declarations?.some((each) => context.folders.has(each.getSourceFile().fileName));
    return depth > 1 && isOwn && hasBehaviour(part, context, depth - 1);
  });
}

/** The share of the members of `before` that `after` has too. */
export function shareKept(before: Type | undefined, after: Type | undefined): number {
  const [names, kept] = [[...publicMembersOf(before).keys()], publicMembersOf(after)];
  return names.length === 0 ? 0 : names.filter((name) => kept.has(name)).length / names.length;
}

/** Whether a new type holds only kinds of value that an old one did, as far as is known. An option may take more. */
export function isSameKind(
  before: Type | undefined,
  after: Type,
  { old, next }: FixContext,
  isOption = false,
): boolean {
  const was = before ? armsOf(before).map((arm) => kindOfType(old.checker, arm)) : [undefined];
  const is = armsOf(after).map((arm) => kindOfType(next.checker, arm));
  return [...was, ...is].includes(undefined) || is[isOption ? 'some' : 'every']((kind) => was.includes(kind));
}

/** By its declaration, since without `strictNullChecks` no type has `null` or `undefined`. */
export function absenceOf({ flags, valueDeclaration }: TypeScript.Symbol): 'optional' | 'nullable' | undefined {
  if (flags & ts.SymbolFlags.Optional) return 'optional';
  const { type } = (valueDeclaration ?? {}) as Partial<TypeScript.PropertySignature>;
  const arms = type && ts.isUnionTypeNode(type) ? type.types : [];
  return arms.some((arm) => /^(?:null|undefined)$/.test(arm.getText())) ? 'nullable' : undefined;
}
