// Reading a TypeGraph. Its keys are other people's names, so every look-up is of own properties only.
import type { Member, ObjectType, TypeGraph, TypeRef } from '../../schema/type-graph.ts';

/** A type that is neither a reference nor a union. */
export type PlainType = Exclude<TypeRef, { ref: string } | { union: TypeRef[] }>;

/** One alternative of a type, with the nearest name that led to it. */
export interface Variant {
  type: PlainType;
  name?: string;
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

/** Every alternative of a type, through references and nested unions. A dangling reference is `unknown`. */
export function variantsOf(graph: TypeGraph, root: TypeRef): Variant[] {
  const variants: Variant[] = [];
  const seen = new Set<string>();
  const visit = (type: TypeRef, name?: string): void => {
    if (typeof type === 'string') variants.push({ type });
    else if ('union' in type) for (const option of type.union) visit(option, isObject(option) ? name : undefined);
    else if (!('ref' in type)) variants.push({ type, name });
    else if (!seen.has(type.ref)) {
      seen.add(type.ref);
      visit(own(graph.types, type.ref) ?? 'unknown', type.ref);
    }
  };
  visit(root);
  return variants;
}

/** The alternatives of a type that are objects. */
export function objectsOf(graph: TypeGraph, type: TypeRef): { type: ObjectType; name?: string }[] {
  return variantsOf(graph, type).flatMap(({ type, name }) => (isObject(type) ? [{ type, name }] : []));
}

/** The member of that name in each alternative that has it. */
export function membersNamed(graph: TypeGraph, type: TypeRef, name: string): Member[] {
  return objectsOf(graph, type).flatMap((object) => own(object.type.members, name) ?? []);
}

export function isCallable(graph: TypeGraph, type: TypeRef): boolean {
  return objectsOf(graph, type).some((object) => object.type.calls?.length || object.type.constructs?.length);
}

/** The types written directly inside a type. References are not followed. */
export function partsOf(type: TypeRef): TypeRef[] {
  if (typeof type === 'string' || 'ref' in type || 'literal' in type) return [];
  if ('union' in type) return type.union;
  if ('array' in type) return [type.array];
  if ('map' in type) return [type.map];
  const parts = Object.values(type.members).map((member) => member.type);
  for (const { parameters, returns } of [...(type.calls ?? []), ...(type.constructs ?? [])]) {
    parts.push(returns, ...parameters.map((parameter) => parameter.type));
  }
  return type.yields ? [...parts, type.yields] : parts;
}
