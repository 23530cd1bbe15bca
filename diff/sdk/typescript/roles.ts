// What a member is to the code that uses it, which decides whether a focus reads into it.
import type { Type, TypeChecker, Symbol as TypeScriptSymbol } from 'typescript';
import { EVENT_TAGS } from '../../graph/events.ts';
import { ts } from './compiler.ts';
import type { MemberRole } from './focus.ts';

const { SymbolFlags, TypeFlags } = ts;

export function roleOfExport({ flags }: TypeScriptSymbol): MemberRole {
  if (!(flags & SymbolFlags.Value)) return 'type';
  return flags & (SymbolFlags.Function | SymbolFlags.Method) ? 'function' : 'holder';
}

export function roleOfProperty({ flags, valueDeclaration }: TypeScriptSymbol, type: Type): MemberRole {
  if (flags & SymbolFlags.Method) return 'function';
  if (flags & SymbolFlags.Optional || !(type.flags & (TypeFlags.Object | TypeFlags.Intersection))) return 'data';
  // Asking for the signatures of a list would have the checker instantiate every method of Array.
  if (type.getSymbol()?.name === 'Array') return 'data';
  if (type.getCallSignatures().length > 0) return 'function';
  const isOfClass = valueDeclaration !== undefined && ts.isClassLike(valueDeclaration.parent);
  return isOfClass || (type.getSymbol()?.flags ?? 0) & SymbolFlags.Class ? 'holder' : 'data';
}

/** The event types whose bodies an exported type describes. None for most. */
export function eventTypesDescribedBy(checker: TypeChecker, symbol: TypeScriptSymbol): string[] {
  const isType = symbol.flags & (SymbolFlags.Interface | SymbolFlags.TypeAlias);
  if (!isType || !/event|webhook|notification/i.test(symbol.name)) return [];
  const body = checker.getDeclaredTypeOfSymbol(symbol);
  const tag = EVENT_TAGS.map((name) => body.getProperty(name)).find(Boolean);
  const type = tag && checker.getTypeOfSymbol(tag);
  return (type?.isUnion() ? type.types : [type]).flatMap((part) => (part?.isStringLiteral() ? part.value : []));
}
