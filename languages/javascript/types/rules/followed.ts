// What is known of a value that was followed through the code, and how several sources of one value are combined.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInApplication } from '../application/files.ts';
import { SCRIPT_FILE } from '../releases/release.ts';

/** With no field set, nothing is known. */
export interface FollowedValue {
  type?: TypeScript.Type;
  /** The import, member or call that does not resolve, and that the value comes from. */
  lostAt?: TypeScript.Node;
  /** It comes from a package's JavaScript, which does not show what it is. */
  isOpaque?: boolean;
  /** It is one of several that the code may have here, and not the package's. It only serves to find what it holds. */
  isOneOfSeveral?: boolean;
}

export const UNKNOWN_VALUE: FollowedValue = {};

export const certainValue = (value: FollowedValue) => (value.isOneOfSeveral ? UNKNOWN_VALUE : value);

const isOfPackage = ({ type }: FollowedValue) =>
  type
    ?.getNonNullableType()
    .getSymbol()
    ?.declarations?.some((each) => each.getSourceFile().fileName.startsWith('/packages/'));

/** Also a list or a promise of the package's values. */
export const holdsPackage = (value: FollowedValue) =>
  isOfPackage(value) ||
  (value.type?.getNonNullableType() as TypeScript.TypeReference | undefined)?.typeArguments?.some((type) =>
    isOfPackage({ type }),
  );

export const isPackageInstance = (value: FollowedValue) =>
  isOfPackage(value) && (value.type?.getNonNullableType().getSymbol()?.flags ?? 0) & ts.SymbolFlags.Class;

/** It comes from a module that is not read. */
export const isForeignValue = ({ lostAt }: FollowedValue) => lostAt !== undefined && ts.isStringLiteralLike(lostAt);

/**
 * Several types say something only if they are the same, or if just one is the package's, as beside a fake for tests.
 * A source with no type, such as another package, has no say.
 */
export function agreedValue(values: FollowedValue[]): FollowedValue {
  const typed = values.filter(({ type }) => type);
  if (typed.length === 0) return values.find(({ lostAt, isOpaque }) => lostAt ?? isOpaque) ?? UNKNOWN_VALUE;
  const only = ([first, ...others]: FollowedValue[]) =>
    others.every(({ type }) => type?.getNonNullableType() === first?.type?.getNonNullableType()) ? first : undefined;
  const value = only(typed) ?? only(typed.filter(isOfPackage)) ?? UNKNOWN_VALUE;
  return typed.length < values.length && value.type && !holdsPackage(value)
    ? { ...value, isOneOfSeveral: true }
    : value;
}

/** The compiler infers only part of what JavaScript exposes, so a member that such a type lacks may still be there. */
export function isDeclaredInPackageScript(type: TypeScript.Type): boolean {
  const declarations = type.getNonNullableType().getSymbol()?.declarations ?? [];
  return declarations.some((node) => !isInApplication(node) && SCRIPT_FILE.test(node.getSourceFile().fileName));
}
