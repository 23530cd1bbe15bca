// Whether the upgrade can show in a value or a type of the application. It cannot if, with both releases, that is made
// of the same parts and none of them is a package's.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type FollowedValue, isForeignValue } from '../rules/followed.ts';
import type { Inspection } from '../rules/inspection.ts';
import { originalOf } from './originals.ts';
import { type BothSides, isPackageSymbol } from './sides.ts';

type Type = TypeScript.Type;

/** A larger type is taken to hold something of a package. */
const MOST_TYPES = 500;

/** Each method says whether all that it was given is the application's own, and notes the parts on the way. */
class ShapeReader {
  readonly parts: string[] = [];
  readonly #seen = new Set<Type>();

  constructor(private readonly side: Inspection) {}

  node(node: TypeScript.Node): boolean {
    const { checker, values } = this.side.context;
    const alias = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    const named = alias && alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : undefined;
    if (named && named.flags & ts.SymbolFlags.Namespace && !(named.flags & ts.SymbolFlags.Enum)) {
      // The type of a module or a namespace does not list the types that it exports.
      if (checker.getExportsOfModule(named).some(({ flags }) => flags & ts.SymbolFlags.Type)) return false;
    }
    return (!named || this.#type(checker.getDeclaredTypeOfSymbol(named))) && this.#value(values.possibleOf(node));
  }

  #value = (value: FollowedValue): boolean =>
    value.type ? this.#type(value.type) : !value.isOpaque && (!value.lostAt || isForeignValue(value));

  #type = (type: Type | undefined): boolean => {
    if (!type || this.#seen.has(type)) return true;
    if (this.#seen.add(type).size > MOST_TYPES) return false;
    if (isPackageSymbol(type.getSymbol(), this.side) || isPackageSymbol(type.aliasSymbol, this.side)) return false;
    this.parts.push(`${type.flags} ${type.isLiteral() ? JSON.stringify(type.value) : type.getSymbol()?.name}`);
    if (type.isUnionOrIntersection()) return type.types.every(this.#type);
    if (type.flags & ts.TypeFlags.TypeParameter) return [type.getConstraint(), type.getDefault()].every(this.#type);
    if (type.flags & ts.TypeFlags.Object) return this.#object(type as TypeScript.ObjectType);
    return !(type.flags & ts.TypeFlags.Instantiable);
  };

  #object(type: TypeScript.ObjectType): boolean {
    const { checker, values } = this.side.context;
    const isReference = type.objectFlags & ts.ObjectFlags.Reference;
    if (isReference && !checker.getTypeArguments(type as TypeScript.TypeReference).every(this.#type)) return false;
    const { Instantiated, Mapped } = ts.ObjectFlags;
    const declarations = type.getSymbol()?.declarations ?? [];
    const isAsDeclared = isReference || (declarations.length > 0 && !(type.objectFlags & (Instantiated | Mapped)));
    if (isAsDeclared && !declarations.some((each) => this.#mayHoldPackage(each))) return true;
    const members = type.getProperties();
    this.parts.push(...members.map(({ name, flags }) => `${name.replace(/@\d+$/, '')} ${flags}`));
    return (
      members.every((member) => !isPackageSymbol(member, this.side) && this.#value(values.ofMember(member))) &&
      checker.getIndexInfosOfType(type).every((index) => this.#type(index.type)) &&
      [...type.getCallSignatures(), ...type.getConstructSignatures()].every((signature) => this.#signature(signature))
    );
  }

  #signature(signature: TypeScript.Signature): boolean {
    const { checker, values } = this.side.context;
    return (
      signature.parameters.every((parameter) => this.#type(checker.getTypeOfSymbol(parameter))) &&
      values.resultsOf(signature).every(this.#value)
    );
  }

  #mayHoldPackage(declaration: TypeScript.Node): boolean {
    return this.side.checked.includes(declaration.getSourceFile());
  }
}

function ownShapeOf(node: TypeScript.Node, side: Inspection): string | undefined {
  const reader = new ShapeReader(side);
  return reader.node(node) ? reader.parts.sort().join() : undefined;
}

export function showsUpgrade(node: TypeScript.Node, { old, next }: BothSides): boolean {
  const shape = ownShapeOf(node, next);
  const original = originalOf(node, old);
  return shape === undefined || !original || shape !== ownShapeOf(original, old);
}
