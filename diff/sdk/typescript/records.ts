// Most of an SDK is interfaces that only list fields. Their syntax answers nearly all that the checker would be asked.
import type { Declaration, Type, Symbol as TypeScriptSymbol } from 'typescript';
import { ts } from './compiler.ts';
import { fileOf } from './program.ts';

const { SymbolFlags, SyntaxKind } = ts;

/** Names that say something of the type, or that may be left out of it. */
const SPECIAL_NAME = /^(?:_|then$|toJSON$)/;

export type RecordField = TypeScriptSymbol & { valueDeclaration: Declaration };

function isField(symbol: TypeScriptSymbol): symbol is RecordField {
  const isProperty = symbol.valueDeclaration?.kind === SyntaxKind.PropertySignature;
  return isProperty && !SPECIAL_NAME.test(symbol.escapedName as string);
}

function findFields({ flags, declarations = [], members }: TypeScriptSymbol): RecordField[] | undefined {
  if (flags & SymbolFlags.Class) return undefined;
  const [declaration, another] = declarations.filter(ts.isInterfaceDeclaration);
  if (!declaration || another || declaration.typeParameters || declaration.heritageClauses) return undefined;
  const symbols = [...(members?.values() ?? [])];
  const isPlain = fileOf(declaration) && symbols.length === declaration.members.length;
  return isPlain && symbols.every(isField) ? symbols : undefined;
}

/** Finds the interfaces that are declared once, with no base and no type parameter, and have nothing but properties. */
export class Records {
  readonly #found = new Map<Type, RecordField[] | undefined>();

  /** Undefined for a type that is no such record. */
  fieldsOf(type: Type): RecordField[] | undefined {
    if (!type.isClassOrInterface()) return undefined;
    if (!this.#found.has(type)) this.#found.set(type, findFields(type.symbol));
    return this.#found.get(type);
  }
}
