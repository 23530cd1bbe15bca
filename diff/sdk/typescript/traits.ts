// Questions about a type that the checker has no single call for.
import type { ConditionalType, Type, TypeChecker, TypeReference, Symbol as TypeScriptSymbol } from 'typescript';
import { ts } from './compiler.ts';
import { isLibrary } from './program.ts';

const { ObjectFlags, SymbolFlags, TypeFlags } = ts;

const MAX_ANCESTRY = 8;

/** Whether a type is another with members added, as `Response<T> = T & { headers }`. Over a union, each part is. */
export function decorates(type: Type, content: Type): boolean {
  const [parts, contents] = [type, content].map((whole) => (whole.isUnion() ? whole.types : [whole]));
  const inside = (part: Type) => (part.isIntersection() ? part.types : [part]);
  const holds = (part: Type) => contents?.some((inner) => inside(inner).every((piece) => inside(part).includes(piece)));
  return type !== content && Boolean(parts?.some((part) => part.isIntersection()) && parts.every(holds));
}

export function objectFlagsOf(type: Type): number {
  return type.flags & TypeFlags.Object ? (type as TypeReference).objectFlags : 0;
}

function argumentsOf(checker: TypeChecker, type: Type): readonly Type[] {
  return objectFlagsOf(type) & ObjectFlags.Reference ? checker.getTypeArguments(type as TypeReference) : [];
}

/** Whether type arguments lie within type arguments more than `depth` times over. */
export function nestsBeyond(checker: TypeChecker, type: Type, depth: number): boolean {
  const given = type.aliasTypeArguments ?? argumentsOf(checker, type);
  return given.some((argument) => depth === 0 || nestsBeyond(checker, argument, depth - 1));
}

/** An instance has the same members as its generic, which spares the checker instantiating them all to say so. */
function genericOf(type: Type): Type {
  return objectFlagsOf(type) & ObjectFlags.Reference ? (type as TypeReference).target : type;
}

/** By what is written, which spares the checker working out each member's type. */
export function hasMethods(type: Type): boolean {
  return genericOf(type)
    .getProperties()
    .some(({ flags }) => flags & SymbolFlags.Method);
}

/** Whether one of these type arguments, or its items, is a plain record, and none of them has methods. */
export function carriesData(checker: TypeChecker, given: readonly Type[]): boolean {
  const items = given.flatMap((type) => (checker.isArrayType(type) ? argumentsOf(checker, type) : type));
  const objects = items.filter(({ flags }) => flags & TypeFlags.Object);
  const isPlain = (type: Type) => genericOf(type) === type && !(objectFlagsOf(type) & ObjectFlags.Instantiated);
  return objects.some((type) => isPlain(type) && type.getProperties().length > 0) && !objects.some(hasMethods);
}

/** An intersection is asked part by part, which spares the checker combining all of their members. */
function isThenable(type: Type): boolean {
  return type.isIntersection() ? type.types.some(isThenable) : genericOf(type).getProperty('then') !== undefined;
}

/** What a generic promise gives, where that is one of its type arguments as it stands. The generic is asked, once. */
function promisedArgumentOf(checker: TypeChecker, type: Type): Type | undefined {
  const generic = genericOf(type);
  if (generic === type || !generic.isClassOrInterface()) return undefined;
  const awaited = checker.getAwaitedType(generic);
  const parameter = awaited?.aliasSymbol?.name === 'Awaited' ? awaited.aliasTypeArguments?.[0] : awaited;
  const argument = parameter && argumentsOf(checker, type)[generic.typeParameters?.indexOf(parameter) ?? -1];
  const parts = argument?.isUnion() ? argument.types : [argument];
  const isSettled = (part?: Type) =>
    part && !(part.flags & (TypeFlags.Instantiable | TypeFlags.Intersection)) && !isThenable(part);
  return parts.every(isSettled) ? argument : undefined;
}

/** What a promise gives; undefined for other types. */
export function awaitedOf(checker: TypeChecker, type: Type): Type | undefined {
  const [given] = argumentsOf(checker, type);
  // The usual case, answered without having the checker instantiate every method of Promise.
  if (type.getSymbol()?.name === 'Promise') return given;
  if (!isThenable(type)) return undefined;
  const awaited = promisedArgumentOf(checker, type) ?? checker.getAwaitedType(type);
  if (!awaited || awaited === type) return undefined;
  // An SDK's own promise may decorate its result, by way of types from packages that were not read.
  return given && (awaited.flags & TypeFlags.Any || decorates(awaited, given)) ? given : awaited;
}

/** What a type may be, with each conditional in it taken as either of its branches. Undefined if it has none. */
export function branchesOf(checker: TypeChecker, type: Type): Type[] | undefined {
  const parts = type.isUnion() ? type.types : [type];
  if (!parts.some((part) => part.flags & TypeFlags.Conditional)) return undefined;
  return parts
    .flatMap((part) => {
      if (!(part.flags & TypeFlags.Conditional)) return part;
      const { trueType, falseType } = (part as ConditionalType).root.node;
      return [trueType, falseType].map((branch) => checker.getTypeFromTypeNode(branch));
    })
    .filter((branch) => !(branch.flags & (TypeFlags.Never | TypeFlags.Undefined)));
}

/** Whether a call's result is surely a promise, or surely none. */
export function timingOf(checker: TypeChecker, result: Type): 'async' | 'sync' | undefined {
  const parts = result.isUnion() ? result.types : [result];
  const open = TypeFlags.Any | TypeFlags.Unknown | TypeFlags.Never | TypeFlags.Instantiable;
  if (parts.some((part) => part.flags & open)) return undefined;
  const promises = parts.filter((part) => part.getSymbol()?.name === 'Promise' || isThenable(part));
  if (promises.length > 0) return promises.length === parts.length ? 'async' : undefined;
  return parts.some((part) => inheritsUnknown(checker, part)) ? undefined : 'sync';
}

/** The member that is keyed by a well-known symbol. */
function keyedBy(type: Type, symbol: 'iterator' | 'asyncIterator'): TypeScriptSymbol | undefined {
  const prefix = `__@${symbol}@`;
  const isKeyed = ({ escapedName }: TypeScriptSymbol) => String(escapedName).startsWith(prefix);
  return genericOf(type).getProperties().some(isKeyed) ? type.getProperties().find(isKeyed) : undefined;
}

export function isAsyncIterable(type: Type): boolean {
  return keyedBy(type, 'asyncIterator') !== undefined;
}

/** These give their first type argument, so the checker need not instantiate their methods. */
function isStandardIterator({ symbol }: Type): boolean {
  return /^(Async)?(Generator|IterableIterator)$/.test(symbol?.name) && isLibrary(symbol.declarations?.[0]);
}

/** What `for await` or `for … of` gives. */
export function yieldOf(checker: TypeChecker, type: Type): Type | undefined {
  const resultOf = (method?: TypeScriptSymbol) =>
    method && checker.getTypeOfSymbol(method).getCallSignatures()[0]?.getReturnType();
  const iterator = isStandardIterator(type)
    ? type
    : resultOf(keyedBy(type, 'asyncIterator') ?? keyedBy(type, 'iterator'));
  if (iterator && isStandardIterator(iterator)) return argumentsOf(checker, iterator)[0];
  const step = resultOf(iterator?.getProperty('next'));
  const result = step && checker.getAwaitedType(step);
  const parts = result?.isUnion() ? result.types : [];
  const value = parts.find((part) => part.getSymbol()?.name === 'IteratorYieldResult')?.getProperty('value');
  return value && checker.getTypeOfSymbol(value);
}

/** By the symbol of a class or an interface, which its instances share. */
const basesBySymbol = new WeakMap<TypeChecker, Map<TypeScriptSymbol, Type[]>>();

function writtenBasesOf(checker: TypeChecker, symbol: TypeScriptSymbol): Type[] {
  const known = basesBySymbol.get(checker) ?? new Map<TypeScriptSymbol, Type[]>();
  const bases =
    known.get(symbol) ??
    (symbol.declarations ?? [])
      .flatMap((node) => (ts.isClassLike(node) || ts.isInterfaceDeclaration(node) ? (node.heritageClauses ?? []) : []))
      .flatMap((clause) => (clause.token === ts.SyntaxKind.ExtendsKeyword ? clause.types : []))
      .map((node) => checker.getTypeAtLocation(node));
  basesBySymbol.set(checker, known.set(symbol, bases));
  return bases;
}

/** Whether a base type, at any remove, comes from a package that was not read. */
export function inheritsUnknown(checker: TypeChecker, type: Type, depth = MAX_ANCESTRY): boolean {
  if (type.isIntersection()) return type.types.some((part) => inheritsUnknown(checker, part, depth));
  const symbol = type.getSymbol();
  // As in `Omit<Base, "id">`.
  if (isLibrary(symbol?.declarations?.[0]) && (type.aliasTypeArguments?.[0]?.flags ?? 0) & TypeFlags.Any) return true;
  if (!symbol || !(symbol.flags & (SymbolFlags.Class | SymbolFlags.Interface))) return false;
  const bases = writtenBasesOf(checker, symbol);
  return bases.some((base) => base.flags & TypeFlags.Any || (depth > 0 && inheritsUnknown(checker, base, depth - 1)));
}
