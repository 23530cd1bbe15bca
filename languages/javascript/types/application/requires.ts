// The compiler follows `require()` only in JavaScript. In a TypeScript file it gives the same module at run time.
import type TypeScript from 'typescript';
import { SCRIPT_FILE } from '../releases/release.ts';
import { isRequire, nodesOf, specifierOf } from './syntax.ts';

/** Not public, like the parts that `lazy-imports.ts` uses. */
interface CheckerInternals {
  resolveExternalModuleName(specifier: TypeScript.StringLiteralLike): TypeScript.Symbol | undefined;
}

/** The specifiers that the compiler does not take for imports. */
export function requiresIn(file: TypeScript.SourceFile): TypeScript.StringLiteralLike[] {
  if (SCRIPT_FILE.test(file.fileName) || !/\brequire\s*\(/.test(file.text)) return [];
  return nodesOf(file)
    .filter(isRequire)
    .flatMap((call) => specifierOf(call) ?? []);
}

export function moduleNamedBy(checker: TypeScript.TypeChecker, specifier: TypeScript.StringLiteralLike) {
  return isRequire(specifier.parent)
    ? (checker as unknown as CheckerInternals).resolveExternalModuleName(specifier)
    : checker.getSymbolAtLocation(specifier);
}
