// Reading a TypeGraph. Its keys are other people's names, so every look-up is of own properties only.
import type { Member, ObjectType, Signature, TypeGraph, TypeRef } from '../../schema/type-graph.ts';

/** A type that is neither a reference nor a union. */
export type PlainType = Exclude<TypeRef, { ref: string } | { union: TypeRef[] }>;

/** One alternative of a type. */
export interface Variant<Type = PlainType> {
  type: Type;
  /** Its own name. An object written inside a named union goes by the union's. */
  name?: string;
  /** The innermost named union that lists it. */
  listedIn?: string;
}

/** `record[key]`, where `constructor` and `__proto__` are ordinary keys. */
export function own<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function isObject(type: TypeRef): type is ObjectType {
  return typeof type === 'object' && 'members' in type;
}

export function refName(type: TypeRef): string | undefined {
  return typeof type === 'object' && 'ref' in type ? type.ref : undefined;
}

export function literalOf(type: TypeRef): string | number | boolean | undefined {
  return typeof type === 'object' && 'literal' in type ? type.literal : undefined;
}

/** Whether it has nothing in it to follow. */
export function isLeafType(type: TypeRef): type is Extract<TypeRef, string | { literal: unknown }> {
  return typeof type === 'string' || 'literal' in type;
}

/** `string`, `number`, `boolean`, `null`, `unknown`, `array` or `object`. */
export function kindOf(type: PlainType): string {
  if (typeof type === 'string') return type;
  if ('literal' in type) return typeof type.literal;
  return 'array' in type ? 'array' : 'object';
}

/** Most types have one alternative, written in place or under its name. Undefined for a union or an alias of a name. */
export function soleVariantOf(graph: TypeGraph, root: TypeRef): Variant | undefined {
  const name = refName(root);
  const type = name === undefined ? root : (own(graph.types, name) ?? 'unknown');
  const isPlain = typeof type === 'string' || !('union' in type || 'ref' in type);
  return isPlain ? { type, name, listedIn: undefined } : undefined;
}

/** Every alternative of a type, through references and nested unions. A dangling reference is `unknown`. */
export function variantsOf(graph: TypeGraph, root: TypeRef): Variant[] {
  const sole = soleVariantOf(graph, root);
  if (sole) return [sole];

  const variants: Variant[] = [];
  const seen = new Set<string>();
  const visit = (type: TypeRef, name?: string, listedIn?: string): void => {
    if (typeof type === 'string' || !('union' in type || 'ref' in type)) variants.push({ type, name, listedIn });
    else if ('union' in type) {
      for (const option of type.union) visit(option, isObject(option) ? name : undefined, name ?? listedIn);
    } else if (!seen.has(type.ref)) {
      seen.add(type.ref);
      visit(own(graph.types, type.ref) ?? 'unknown', type.ref, listedIn);
    }
  };
  visit(root);
  return variants;
}

/** The alternatives of a type that are objects. */
export function objectsOf(graph: TypeGraph, type: TypeRef): Variant<ObjectType>[] {
  return variantsOf(graph, type).filter((variant): variant is Variant<ObjectType> => isObject(variant.type));
}

/** The member of that name in each alternative that has it. */
export function membersNamed(graph: TypeGraph, type: TypeRef, name: string): Member[] {
  return objectsOf(graph, type).flatMap((object) => own(object.type.members, name) ?? []);
}

export function signaturesOf({ calls = [], constructs = [] }: ObjectType): Signature[] {
  return [...calls, ...constructs];
}

/** A plain function, as opposed to an object that can also be called. */
export function isFunction({ calls, members }: ObjectType): boolean {
  return calls !== undefined && Object.keys(members).length === 0;
}

export function isCallable(graph: TypeGraph, type: TypeRef): boolean {
  return objectsOf(graph, type).some((object) => object.type.calls?.length || object.type.constructs?.length);
}

/** The types written directly inside a type. References are not followed. */
export function innerTypesOf(type: TypeRef): TypeRef[] {
  if (typeof type === 'string' || 'ref' in type || 'literal' in type) return [];
  if ('union' in type) return type.union;
  if ('array' in type) return [type.array];
  if ('map' in type) return [type.map];
  const parts = Object.values(type.members).map((member) => member.type);
  for (const { parameters, returns } of signaturesOf(type)) {
    parts.push(returns, ...parameters.map((parameter) => parameter.type));
  }
  return type.yields ? [...parts, type.yields] : parts;
}
