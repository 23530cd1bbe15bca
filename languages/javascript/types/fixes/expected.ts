// The types that a value is expected to have where it is written, also where the compiler sees only `any`.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInvocation, isTransparent, nodesOf, writtenName } from '../application/syntax.ts';
import type { RuleContext } from '../rules/problem.ts';
import { allowsConstant, armsOf, isUnknownType, signaturesFor, writtenConstant } from '../rules/type-facts.ts';

type Node = TypeScript.Node;
type Type = TypeScript.Type;

/** Of the arms that an object may be, those that its constants allow, as `type: 'file'` picks one kind of part. */
export function armsForObject(literal: Node, context: RuleContext): Type[] {
  const { checker } = context;
  const arms = expectedArms(literal, context).filter(
    (arm) => arm.flags & ts.TypeFlags.StructuredType && !checker.isArrayLikeType(arm),
  );
  const properties = ts.isObjectLiteralExpression(literal) ? literal.properties.filter(ts.isPropertyAssignment) : [];
  const allows = (arm: Type) =>
    properties.every(({ name, initializer }) => {
      const [member, constant] = [arm.getProperty(writtenName(name) ?? ''), writtenConstant(initializer)];
      return !member || constant === undefined || allowsConstant(checker, checker.getTypeOfSymbol(member), constant);
    });
  return arms.some(allows) ? arms.filter(allows) : arms;
}

function expectedTypes(value: Node, context: RuleContext): (Type | undefined)[] {
  const { checker, values } = context;
  const { parent } = value;
  if (isTransparent(parent) || ts.isConditionalExpression(parent)) return expectedTypes(parent, context);
  if (ts.isArrayLiteralExpression(parent))
    return expectedArms(parent, context).map((list) => list.getNumberIndexType());
  if (ts.isPropertyAssignment(parent)) {
    const members = armsForObject(parent.parent, context).map((arm) => arm.getProperty(writtenName(parent.name) ?? ''));
    return members.map((member) => member && checker.getTypeOfSymbol(member));
  }
  if (isInvocation(parent)) {
    const position = parent.arguments?.indexOf(value as TypeScript.Expression) ?? -1;
    const callee = values.of(parent.expression).type;
    const signatures = (callee && position >= 0 && signaturesFor(checker, callee, parent)) || [];
    return signatures.map((signature) => signature.getTypeParameterAtPosition(position));
  }
  const variable = ts.isVariableDeclaration(parent) && !parent.type ? writtenName(parent.name) : undefined;
  if (variable === undefined) return [checker.getContextualType(value as TypeScript.Expression)];
  // The keys of a constant that is also read, or passed to something else, cannot change.
  const uses = nodesOf(value.getSourceFile()).filter(
    (use) => ts.isIdentifier(use) && use.parent !== parent && use.text === variable && values.literalOf(use) === value,
  );
  const isExported = ts.getCombinedModifierFlags(parent as TypeScript.Declaration) & ts.ModifierFlags.Export;
  const [use] = uses;
  return use && uses.length === 1 && !isExported && isInvocation(use.parent) ? expectedTypes(use, context) : [];
}

export function expectedArms(value: Node, context: RuleContext): Type[] {
  const known = expectedTypes(value, context).filter((type) => type !== undefined);
  const arms = known.flatMap((type) => armsOf(context.checker.getBaseConstraintOfType(type) ?? type));
  return [...new Set(arms)].filter((arm) => !isUnknownType(arm));
}
