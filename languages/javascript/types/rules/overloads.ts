// Chooses among overloads where the compiler did not, because it saw the callee as `any`.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { writtenName } from '../application/syntax.ts';
import { allowsConstant, armsOf, kindOfType, writtenConstant } from './type-facts.ts';

type Node = TypeScript.Node;
type Signature = TypeScript.Signature;

const isBoolean = ({ kind }: Node) => kind === ts.SyntaxKind.TrueKeyword || kind === ts.SyntaxKind.FalseKeyword;

const isWrittenOut = (node: Node) =>
  isBoolean(node) ||
  writtenConstant(node) !== undefined ||
  ts.isFunctionLike(node) ||
  ts.isObjectLiteralExpression(node);

/** Only what is written out can rule an overload out. */
function mayBe(checker: TypeScript.TypeChecker, argument: Node, declared: TypeScript.Type): boolean {
  const wanted = checker.getBaseConstraintOfType(declared) ?? declared;
  const constant = writtenConstant(argument);
  if (constant !== undefined) return allowsConstant(checker, wanted, constant);
  if (isBoolean(argument)) return checker.isTypeAssignableTo(checker.getTypeAtLocation(argument), wanted);
  const mayBeOfKind = (kind: string) => armsOf(wanted).some((arm) => (kindOfType(checker, arm) ?? kind) === kind);
  if (ts.isFunctionLike(argument)) return mayBeOfKind('function');
  if (!ts.isObjectLiteralExpression(argument)) return true;
  const fits = ({ name, initializer }: TypeScript.PropertyAssignment) => {
    const option = wanted.getNonNullableType().getProperty(writtenName(name) ?? '');
    return !option || mayBe(checker, initializer, checker.getTypeOfSymbol(option));
  };
  return mayBeOfKind('object') && argument.properties.filter(ts.isPropertyAssignment).every(fits);
}

function takesSoMany(checker: TypeScript.TypeChecker, { parameters }: Signature, count: number): boolean {
  const declared = parameters.flatMap(({ valueDeclaration: each }) => (each && ts.isParameter(each) ? each : []));
  if (declared.some(({ dotDotDotToken }) => dotDotDotToken)) return true;
  return count <= declared.length && declared.slice(count).every((each) => checker.isOptionalParameter(each));
}

/** The first overload that fits, as the compiler has it. All that may fit, where an unseen argument would decide. */
export function overloadsFor(
  checker: TypeScript.TypeChecker,
  signatures: Signature[],
  call: TypeScript.CallExpression | TypeScript.NewExpression,
): Signature[] {
  const given = call.arguments ?? [];
  if (signatures.length < 2 || given.some(ts.isSpreadElement)) return signatures;
  const fitting = signatures.filter(
    (signature) =>
      takesSoMany(checker, signature, given.length) &&
      given.every((argument, index) => mayBe(checker, argument, signature.getTypeParameterAtPosition(index))),
  );
  if (fitting.length === 0) return signatures;
  const isDecided = given.every(
    (argument, index) =>
      isWrittenOut(argument) || new Set(fitting.map((each) => each.getTypeParameterAtPosition(index))).size === 1,
  );
  return isDecided ? fitting.slice(0, 1) : fitting;
}
