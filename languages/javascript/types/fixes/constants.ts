// A string that the new release no longer allows: a pinned API version, a value that is respelled or now a member of
// an enum, or one that must now be in a list. Also a number that must now be a bigint.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { folded } from '../../../../text/names.ts';
import { type Edit, insertion, replacing } from '../../../rewriting/edits.ts';
import { type CodeFix, onlyOf } from '../../../rewriting/fix.ts';
import { writtenName } from '../application/syntax.ts';
import type { RuleContext } from '../rules/problem.ts';
import { allowsConstant, armsOf, kindOfType } from '../rules/type-facts.ts';
import { expectedArms } from './expected.ts';
import { type Fixer, spanOfNode } from './fixer.ts';
import { importing } from './imports.ts';

type Node = TypeScript.Node;
type Type = TypeScript.Type;

/** A release's text becomes code, so only what can be nothing but a plain value is taken. */
const PLAIN_VALUE = /^[\w.:/@+ -]+$/;

/** What it is passed as, or compared with. */
function allowedAt(literal: Node, context: RuleContext): Type[] {
  const { parent } = literal;
  const isCompared = ts.isBinaryExpression(parent) && /^[=!]==?$/.test(parent.operatorToken.getText());
  const other = isCompared ? [parent.left, parent.right].find((side) => side !== literal) : undefined;
  const subject = ts.isCaseClause(parent) ? parent.parent.parent.expression : other;
  if (!subject) return expectedArms(literal, context);
  const { type } = context.values.of(subject);
  return type ? armsOf(type) : [];
}

export const refusedConstant: Fixer = async (literal, context) => {
  if (!ts.isStringLiteralLike(literal)) return [];
  const { checker } = context.next;
  const { text, parent } = literal;
  // A pattern such as `${bigint}` takes few strings, and the line is known to be broken.
  const arms = allowedAt(literal, context.next).filter(({ flags }) => !(flags & ts.TypeFlags.TemplateLiteral));
  if (arms.length === 0 || arms.some((arm) => allowsConstant(checker, arm, text))) return [];
  const at = literal.getStart();
  const fix = (to: string, edits: Edit[]): CodeFix => ({ at, title: `Replace ${text} with ${to}`, edits });
  const toValue = (to: string) => fix(to, [{ start: at + 1, end: literal.end - 1, text: to }]);
  const isEnumMember = (arm: Type) => (arm.getSymbol()?.flags ?? 0) & ts.SymbolFlags.EnumMember;
  const values = arms.flatMap((arm) =>
    arm.isStringLiteral() && !isEnumMember(arm) && PLAIN_VALUE.test(arm.value) ? arm.value : [],
  );

  const version = onlyOf(values);
  if (version && ts.isPropertyAssignment(parent) && /version/i.test(writtenName(parent.name) ?? '')) {
    const assumption = `Requests now ask for API version ${version}, which the new types describe. What it changes and they do not show was not checked.`;
    return [{ ...toValue(version), title: `Raise the API version to ${version}`, assumptions: [assumption] }];
  }
  const value =
    context.successorsOf(text).find((other) => values.includes(other)) ??
    onlyOf(values.filter((other) => folded(other) === folded(text)));
  if (value) return [toValue(value)];

  const member = onlyOf(arms.filter((arm) => isEnumMember(arm) && folded(arm.symbol.name) === folded(text)));
  const declaration = member?.symbol.valueDeclaration;
  const owner = declaration && ts.isEnumMember(declaration) && checker.getSymbolAtLocation(declaration.parent.name);
  const imports = owner ? await importing(owner, literal.getSourceFile(), context) : undefined;
  if (member && owner && imports) {
    const to = `${owner.name}.${member.symbol.name}`;
    return [fix(to, [...imports, replacing(spanOfNode(literal), to)])];
  }
  const items = arms.flatMap((arm) => (checker.isArrayLikeType(arm) && arm.getNumberIndexType()) || []);
  if (!items.some((item) => allowsConstant(checker, item, text))) return [];
  return [{ at, title: `Pass ${text} in a list`, edits: [insertion(at, '['), insertion(literal.end, ']')] }];
};

/** `amount: 100` becomes `amount: BigInt(100)`, which throws for a fraction where the provider would have refused it. */
export const numberAsBigInt: Fixer = (option, { next }) => {
  const value = ts.isPropertyAssignment(option) ? option.initializer : undefined;
  const given = value && next.values.of(value).type;
  const isAll = (arms: Type[], kind: string) =>
    arms.length > 0 && arms.every((arm) => kindOfType(next.checker, arm) === kind);
  if (!given || !isAll(armsOf(given), 'number') || !isAll(expectedArms(value, next), 'bigint')) return [];
  // `BigInt` throws for `undefined` and `null`.
  if (given.isUnion() && armsOf(given).length < given.types.length) return [];
  const at = value.getStart();
  return [{ at, title: 'Pass a bigint', edits: [insertion(at, 'BigInt('), insertion(value.end, ')')] }];
};
