// Most of an SDK is interfaces that only list fields. Their syntax answers nearly all that the checker would be asked.
import type { PropertySignature, SourceFile, Type, TypeChecker, Symbol as TypeScriptSymbol } from 'typescript';
import { ts } from './compiler.ts';
import { fileOf } from './program.ts';

const { SymbolFlags, SyntaxKind } = ts;

/** Names that say something of the type, or that may be left out of it. */
const SPECIAL_NAME = /^(?:_|then$|toJSON$)/;
/** Keywords and literals mean the same wherever they are written. */
const SELF_CONTAINED =
  /^(?:[\s|()[\]]|(?:string|number|boolean|null|undefined|unknown|true|false)\b|'[^'\\]*'|"[^"\\]*")+$/;

export interface RecordField {
  symbol: TypeScriptSymbol;
  node: PropertySignature;
}

/** An interface that is declared once, with no base and no type parameter, and has nothing but properties. */
export interface PlainRecord {
  source: SourceFile;
  fields: RecordField[];
}

function findRecord({ flags, declarations = [], members }: TypeScriptSymbol): PlainRecord | undefined {
  if (flags & SymbolFlags.Class) return undefined;
  const [declaration, another] = declarations.filter(ts.isInterfaceDeclaration);
  if (!declaration || another || declaration.typeParameters || declaration.heritageClauses) return undefined;
  if (!fileOf(declaration) || (members?.size ?? 0) !== declaration.members.length) return undefined;
  const fields: RecordField[] = [];
  for (const symbol of members?.values() ?? []) {
    const node = symbol.valueDeclaration;
    if (node?.kind !== SyntaxKind.PropertySignature || SPECIAL_NAME.test(symbol.escapedName as string))
      return undefined;
    fields.push({ symbol, node: node as PropertySignature });
  }
  return { source: declaration.getSourceFile(), fields };
}

export class Records {
  readonly #found = new Map<Type, PlainRecord | undefined>();
  readonly #byAnnotation = new Map<string, Type>();

  constructor(private readonly checker: TypeChecker) {}

  of(type: Type): PlainRecord | undefined {
    if (!type.isClassOrInterface()) return undefined;
    if (!this.#found.has(type)) this.#found.set(type, findRecord(type.symbol));
    return this.#found.get(type);
  }

  /** The checker is asked once for all the fields that are written as, say, `?: string | null`. */
  typeOf({ symbol, node }: RecordField, source: SourceFile): Type {
    const annotation = node.type ? source.text.slice(node.type.pos, node.type.end) : '';
    if (!SELF_CONTAINED.test(annotation)) return this.checker.getTypeOfSymbol(symbol);
    const key = node.questionToken ? `?${annotation}` : annotation;
    const type = this.#byAnnotation.get(key) ?? this.checker.getTypeOfSymbol(symbol);
    this.#byAnnotation.set(key, type);
    return type;
  }
}
