// What a type allows at run time. This is more lenient than the compiler: one arm of a union is enough.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';

type Type = TypeScript.Type;
type Checker = TypeScript.TypeChecker;

const { TypeFlags } = ts;
const SAYS_NOTHING = TypeFlags.Any | TypeFlags.Unknown | TypeFlags.Never | TypeFlags.Null | TypeFlags.Undefined;

/** The arms of a union but `null` and `undefined`, or else the type itself. */
export function armsOf(type: Type): Type[] {
  const arms = type.isUnion() ? type.types : [type];
  return arms.filter(({ flags }) => !(flags & (TypeFlags.Null | TypeFlags.Undefined)));
}

export function isUnknownType(type: Type): boolean {
  return armsOf(type).every(({ flags }) => flags & SAYS_NOTHING);
}

/** A type that may have any member: a map, an empty type, or one that depends on a type argument. */
export function isOpenType(checker: Checker, type: Type): boolean {
  if (type.flags & (SAYS_NOTHING | TypeFlags.Instantiable | TypeFlags.NonPrimitive)) return true;
  if (type.isIntersection() && type.types.some((part) => isGeneric(part))) return true;
  if (!(type.flags & TypeFlags.StructuredType)) return false;
  const isMap = checker
    .getIndexInfosOfType(type)
    .some((index) => !(index.keyType.flags & TypeFlags.Number) && !(index.type.flags & TypeFlags.Never));
  const isEmpty = type.getProperties().length + type.getCallSignatures().length + type.getConstructSignatures().length;
  return isMap || isGeneric(type) || isEmpty === 0;
}

function isGeneric(type: Type): boolean {
  if (type.flags & TypeFlags.Instantiable) return true;
  return type.aliasTypeArguments?.some(({ flags }) => flags & TypeFlags.Instantiable) === true && isMapped(type);
}

function isMapped(type: Type): boolean {
  return Boolean(type.flags & TypeFlags.Object && (type as TypeScript.ObjectType).objectFlags & ts.ObjectFlags.Mapped);
}

/**
 * Many CommonJS packages declare as their default export what `require` gives. Where the JavaScript does not bear that
 * out, `loading.ts` reports the import.
 */
function defaultExportOf(checker: Checker, type: Type): Type[] {
  const exported =
    type.getSymbol()?.flags && type.symbol.flags & ts.SymbolFlags.ValueModule && type.getProperty('default');
  return exported ? [checker.getTypeOfSymbol(exported)] : [];
}

export function memberOfType(checker: Checker, type: Type, name: string): TypeScript.Symbol | 'missing' | 'unknown' {
  const arms = [...armsOf(type), ...defaultExportOf(checker, type)];
  const found = arms.map((arm) => checker.getPropertyOfType(checker.getApparentType(arm), name)).find(Boolean);
  if (found) return found;
  return name.startsWith('#') || arms.some((arm) => isOpenType(checker, arm)) ? 'unknown' : 'missing';
}

/** Empty where the value cannot be called in this way, and undefined where that is not known. */
export function signaturesFor(checker: Checker, type: Type, call: TypeScript.Node): TypeScript.Signature[] | undefined {
  const arms = [...armsOf(type), ...defaultExportOf(checker, type)];
  const calls = arms.flatMap((arm) => arm.getCallSignatures());
  const constructors = arms.flatMap((arm) => arm.getConstructSignatures());
  const signatures = ts.isNewExpression(call) && constructors.length > 0 ? constructors : calls;
  if (signatures.length > 0) return signatures;
  return arms.some((arm) => isOpenType(checker, arm) || arm.getSymbol()?.name === 'Function') ? undefined : [];
}

export function isPromiseType(type: Type): boolean {
  const arms = armsOf(type);
  // A JSON Schema has a `then` too, which is no function.
  const isMethod = ({ flags, valueDeclaration }: TypeScript.Symbol) =>
    flags & ts.SymbolFlags.Method || /=>|\bPromise\b/.test(valueDeclaration?.getText() ?? '');
  return arms.length > 0 && arms.every((arm) => [arm.getProperty('then')].some((then) => then && isMethod(then)));
}

/** What `typeof` would say, with lists told from other objects. Undefined where it may be anything. */
export function kindOfType(checker: Checker, type: Type): string | undefined {
  if (type.isIntersection()) {
    const kinds = type.types.map((part) => kindOfType(checker, part));
    return (
      kinds.find((kind) => kind !== 'object' && kind !== undefined) ??
      (kinds.includes(undefined) ? undefined : 'object')
    );
  }
  if (type.flags & TypeFlags.StringLike) return 'string';
  if (type.flags & TypeFlags.NumberLike) return 'number';
  if (type.flags & TypeFlags.BigIntLike) return 'bigint';
  if (type.flags & TypeFlags.BooleanLike) return 'boolean';
  if (!(type.flags & TypeFlags.Object)) return undefined;
  if (checker.isArrayLikeType(type)) return 'list';
  if (type.getCallSignatures().length + type.getConstructSignatures().length > 0) return 'function';
  const isVague = /^(?:Function|Object|Iterable|ArrayLike)$/.test(type.getSymbol()?.name ?? '');
  return isVague || (type.getProperties().length === 0 && !type.getStringIndexType()) ? undefined : 'object';
}

/** The value of a string or a number that is written out. */
export function writtenConstant(node: TypeScript.Node): string | number | undefined {
  if (ts.isStringLiteralLike(node)) return node.text;
  return ts.isNumericLiteral(node) ? Number(node.text) : undefined;
}

/** An enum is its values at run time. */
export function allowsConstant(checker: Checker, type: Type, constant: string | number): boolean {
  return armsOf(type).some((arm) => {
    if (arm.isLiteral()) return arm.value === constant;
    if (arm.flags & TypeFlags.TemplateLiteral && typeof constant === 'string')
      return checker.isTypeAssignableTo(checker.getStringLiteralType(constant), arm);
    return (kindOfType(checker, arm) ?? typeof constant) === typeof constant;
  });
}
