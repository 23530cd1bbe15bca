// The types of properties and parameters, taken from their annotations. Asked about the symbol instead, the checker
// would also widen each type, and make a new union with `undefined` for each optional one.
import type { Type, TypeChecker, TypeNode, Symbol as TypeScriptSymbol } from 'typescript';
import { ts } from './compiler.ts';

const { SymbolFlags, SyntaxKind } = ts;

/** Keywords and literals mean the same wherever they are written. */
const SELF_CONTAINED =
  /^(?:[\s|()[\]]|(?:string|number|boolean|null|undefined|unknown|true|false)\b|'[^'\\]*'|"[^"\\]*")+$/;

/** Undefined for a member that the checker has derived, as from a generic or a mapped type. */
function annotationOf({ flags, valueDeclaration: node }: TypeScriptSymbol): TypeNode | undefined {
  if (!node || flags & (SymbolFlags.Transient | SymbolFlags.Accessor)) return undefined;
  return ts.isPropertySignature(node) || ts.isParameter(node) || ts.isPropertyDeclaration(node) ? node.type : undefined;
}

export class AnnotatedTypes {
  readonly #unions = new Map<string, Type>();

  constructor(private readonly checker: TypeChecker) {}

  /** It may lack the `undefined` that `?` stands for. */
  typeOf(symbol: TypeScriptSymbol): Type {
    const annotation = annotationOf(symbol);
    if (!annotation) return this.checker.getTypeOfSymbol(symbol);
    if (annotation.kind !== SyntaxKind.UnionType) return this.checker.getTypeFromTypeNode(annotation);
    // The checker is asked once for all the members that are written as, say, `string | null`.
    const text = annotation.getSourceFile().text.slice(annotation.pos, annotation.end);
    const known = this.#unions.get(text);
    if (known) return known;
    const type = this.checker.getTypeFromTypeNode(annotation);
    if (SELF_CONTAINED.test(text)) this.#unions.set(text, type);
    return type;
  }
}
