// The surface of a package that ships no types: the names that its JavaScript exposes, as the compiler infers them.
import type { Type, TypeChecker, Symbol as TypeScriptSymbol } from 'typescript';
import type { Member, ObjectType, TypeRef } from '../../../schema/type-graph.ts';
import { type PackageFiles, textOfPackageFile } from '../package/files.ts';
import type { Surface } from '../package/surface.ts';
import { ts } from './compiler.ts';
import { isPublic, locationOf } from './declarations.ts';
import { type NpmManifest, scriptEntryPoints } from './manifest.ts';
import { Names } from './names.ts';
import { createProgram, fileOf, sourceOf } from './program.ts';

/** How far from an export names are read, as in `Client.users.roles.list`. */
const MAX_DEPTH = 4;

class NameReader {
  readonly types: Record<string, TypeRef> = Object.create(null);
  readonly locations = new Map<Member | TypeRef, string>();
  readonly #names = new Names();
  readonly #known = new Map<Type, TypeRef>();
  /** Breadth first, so that each type is read at its least depth. */
  readonly #queue: (() => void)[] = [];

  constructor(private readonly checker: TypeChecker) {}

  module(specifier: string, symbol: TypeScriptSymbol): TypeRef {
    const { checker } = this;
    const assigned = symbol.exports?.get(ts.InternalSymbolName.ExportEquals);
    const value = assigned && this.#typeOf(assigned);
    const object = this.#object([...checker.getExportsOfModule(symbol), ...(value?.getProperties() ?? [])], 0);
    if (assigned) object.members.default ??= this.#member(assigned, 0);
    this.types[`"${specifier}"`] = object;
    for (const read of this.#queue) read();
    this.#queue.length = 0;
    return { ref: `"${specifier}"` };
  }

  #typeOf(symbol: TypeScriptSymbol): Type {
    const target = symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
    return this.checker.getNonNullableType(this.checker.getTypeOfSymbol(target));
  }

  #object(symbols: TypeScriptSymbol[], depth: number): ObjectType {
    const exposed = symbols.filter((symbol) => /^[a-z$][\w$]*$/i.test(symbol.name) && isPublic(symbol));
    return { members: Object.fromEntries(exposed.map((symbol) => [symbol.name, this.#member(symbol, depth)])) };
  }

  #member(symbol: TypeScriptSymbol, depth: number): Member {
    const member = { type: depth < MAX_DEPTH ? this.#read(this.#typeOf(symbol), depth + 1) : 'unknown' } as const;
    const location = locationOf(symbol.declarations?.[0]);
    if (location) this.locations.set(member, location);
    return member;
  }

  /** A class and its instances are one type, as they are in declarations. */
  #read(type: Type, depth: number): TypeRef {
    const symbol = type.getSymbol();
    const declaration = symbol?.declarations?.[0];
    if (!symbol || !declaration || !fileOf(declaration)) return 'unknown';
    const isClass = Boolean(symbol.flags & ts.SymbolFlags.Class);
    const sides = isClass
      ? [this.checker.getTypeOfSymbol(symbol), this.checker.getDeclaredTypeOfSymbol(symbol)]
      : [type];
    const key = sides[0] ?? type;
    const known = this.#known.get(key);
    if (known) return known;

    const object: ObjectType = { members: {} };
    const read = isClass ? { ref: this.#names.of(symbol) } : object;
    if ('ref' in read) this.types[read.ref] = object;
    this.#known.set(key, read);
    if (isClass) object.constructs = [{ parameters: [], returns: read }];
    else if (type.getCallSignatures().length > 0) object.calls = [{ parameters: [], returns: 'unknown' }];
    const properties = sides.flatMap((side) => side.getProperties());
    this.#queue.push(() => Object.assign(object, this.#object(properties, depth)));
    return read;
  }
}

function mentionsIn(files: PackageFiles): (word: string) => boolean {
  let words: Set<string> | undefined;
  return (word) => {
    words ??= new Set([...files.keys()].flatMap((file) => textOfPackageFile(files, file)?.match(/[\w$]+/g) ?? []));
    return words.has(word);
  };
}

export function readScriptSurface(
  name: string,
  manifest: NpmManifest,
  files: PackageFiles,
): Pick<Surface, 'graph' | 'locations' | 'codeMentions'> {
  const entries = scriptEntryPoints(name, manifest, files);
  const program = createProgram(name, files, entries, true);
  const checker = program.getTypeChecker();
  const reader = new NameReader(checker);
  const modules = [...entries].map(([specifier, file]): [string, TypeRef] => {
    // The checker gives no symbol for a CommonJS file, although the binder leaves one on it.
    const { symbol } = (sourceOf(program, file) ?? {}) as { symbol?: TypeScriptSymbol };
    return [specifier, symbol ? reader.module(specifier, symbol) : { members: {} }];
  });
  const graph = { modules: Object.fromEntries(modules), types: { ...reader.types }, operations: {}, events: {} };
  return { graph, locations: reader.locations, codeMentions: mentionsIn(files) };
}
