// Turns the checker's types into TypeRefs. Named types are defined from a queue, so cycles and depth cost no stack.
import type { Type, TypeChecker, TypeReference, Symbol as TypeScriptSymbol, UnionType } from 'typescript';
import { HeadwaterError } from '../../../platform/errors.ts';
import type { TypeRef } from '../../../schema/type-graph.ts';
import { truncate } from '../../../text/words.ts';
import { describeType } from '../../graph/describe.ts';
import { refName } from '../../graph/resolve.ts';
import { ts } from './compiler.ts';
import { locationOf } from './declarations.ts';
import type { Focus } from './focus.ts';
import { Identities } from './identities.ts';
import { Names } from './names.ts';
import { ObjectReader } from './objects.ts';
import { isLibrary } from './program.ts';
import { Records } from './records.ts';
import { awaitedOf, carriesData, decorates, hasMethods, nestsBeyond, objectFlagsOf, yieldOf } from './traits.ts';

const { TypeFlags, SymbolFlags, ObjectFlags } = ts;

const MAX_TYPES = 200_000;
/** Generics can expand without end. Past these, and for a generic function of its own, an instance is read as its generic declaration. */
const MAX_INSTANCES = 2000;
/** Each method of a builder or a validator makes more instances, so a chain of them multiplies at every link. */
const MAX_LINKS = 1;
/** As from a `Resource<Pet>` to its `Page<Pet>`. */
const MAX_LINKS_WITH_DATA = 2;
const MAX_GENERIC_DEPTH = 5;
const MAX_INLINE_DEPTH = 24;

const PRIMITIVES: [number, TypeRef][] = [
  [TypeFlags.StringLike, 'string'],
  [TypeFlags.NumberLike | TypeFlags.BigIntLike, 'number'],
  [TypeFlags.BooleanLike, 'boolean'],
  [TypeFlags.Null | TypeFlags.VoidLike | TypeFlags.Never, 'null'],
];

export class TypeReader {
  readonly types = new Map<string, TypeRef>();
  readonly names = new Names();
  readonly objects: ObjectReader;
  readonly records = new Records();
  readonly #known = new Map<Type, TypeRef>();
  readonly #queue = new Map<string, { build: () => TypeRef; symbol?: TypeScriptSymbol }>();
  /** For each generic, its instances by their identity. */
  readonly #instances = new Map<TypeScriptSymbol, Map<string, TypeRef>>();
  readonly #combinations = new Map<string, TypeRef>();
  readonly #identities = new Identities((type) => this.read(type));
  /** How many instances and intersections with methods have led here since the last plain named type. */
  #links = 0;
  /** Intersections that the checker made by multiplying out a union. They go by the union's name. */
  readonly #alternatives = new Set<Type>();
  #inlineDepth = 0;

  constructor(
    readonly checker: TypeChecker,
    focus?: Focus,
  ) {
    this.objects = new ObjectReader(this, focus);
  }

  /** A reference to a type that `finish` will build. */
  define(name: string, build: () => TypeRef, symbol?: TypeScriptSymbol): TypeRef {
    if (!this.#queue.has(name) && !this.types.has(name)) this.#queue.set(name, { build, symbol });
    if (this.types.size + this.#queue.size > MAX_TYPES)
      throw new HeadwaterError('input', `It has over ${MAX_TYPES} types, the limit.`);
    return { ref: name };
  }

  /** Builds what has been defined, and all that it leads to. */
  finish(): void {
    for (const [name, { build, symbol }] of this.#queue) {
      const type = build();
      const location = locationOf(symbol?.declarations?.[0]);
      if (location && typeof type === 'object') this.objects.locations.set(type, location);
      this.types.set(name, type);
      this.#queue.delete(name);
    }
  }

  read(type: Type): TypeRef {
    const known = this.#known.get(type);
    if (known) return known;
    if (this.#inlineDepth > MAX_INLINE_DEPTH) return 'unknown';
    // Stands in where a type with no name contains itself.
    this.#known.set(type, 'unknown');
    this.#inlineDepth += 1;
    const read = this.#primitive(type) ?? this.#wrapped(type) ?? this.#named(type) ?? this.#structure(type);
    this.#inlineDepth -= 1;
    this.#known.set(type, read);
    return read;
  }

  #primitive(type: Type): TypeRef | undefined {
    if (type.isStringLiteral() || type.isNumberLiteral()) return { literal: type.value };
    if (type.flags & TypeFlags.BooleanLiteral) return { literal: this.checker.typeToString(type) === 'true' };
    if (type.isUnion()) return type.flags & TypeFlags.Boolean ? 'boolean' : undefined;
    // A branded primitive, or the `string & {}` that keeps a union of literals open.
    const own = type.isIntersection() ? type.types.reduce((all, part) => all | part.flags, 0) : type.flags;
    const primitive = PRIMITIVES.find(([flags]) => own & flags);
    if (primitive) return primitive[1];
    return type.flags & TypeFlags.StructuredOrInstantiable ? undefined : 'unknown';
  }

  /** Types that only stand for, carry or list another. */
  #wrapped(type: Type): TypeRef | undefined {
    const { checker } = this;
    if (this.records.fieldsOf(type)) return undefined;
    if (type.flags & TypeFlags.Instantiable) {
      // What depends on a call's own arguments would be worked out for each that it could be given.
      const isComputed = type.flags & (TypeFlags.Conditional | TypeFlags.IndexedAccess);
      const constraint = isComputed ? undefined : checker.getBaseConstraintOfType(type);
      return constraint && constraint !== type ? this.read(constraint) : 'unknown';
    }
    const content = type.aliasTypeArguments?.find((argument) => decorates(type, argument));
    if (content) return this.read(content);
    if (type.isUnion()) return undefined;
    // `Message & { content: Parsed[] }` gives `content` two list types, of which the later says more.
    const list = type.isIntersection() && type.types.findLast((part) => checker.isArrayType(part));
    if (list) return this.read(list);
    if (checker.isArrayType(type) || checker.isTupleType(type)) {
      // Asking a list for its index type would have the checker instantiate every method of Array.
      const [element] = checker.isArrayType(type)
        ? checker.getTypeArguments(type as TypeReference)
        : [type.getNumberIndexType()];
      return { array: element ? this.read(element) : 'unknown' };
    }
    const awaited = awaitedOf(checker, type);
    if (awaited && (isLibrary(type.getSymbol()?.declarations?.[0]) || !yieldOf(checker, type)))
      return this.read(awaited);
    const symbol = type.getSymbol();
    if (!symbol) return undefined;
    if (symbol.flags & SymbolFlags.Interface && isLibrary(symbol.declarations?.[0])) {
      if (symbol.name === 'Date') return this.define(this.names.of(symbol), () => 'string');
      const yields = yieldOf(checker, type);
      return yields ? { members: {}, yields: this.read(yields) } : 'unknown';
    }
    const isTypeOfValue = objectFlagsOf(type) & ObjectFlags.Anonymous;
    const isContainer = symbol.flags & (SymbolFlags.Class | SymbolFlags.Enum | SymbolFlags.ValueModule);
    return isTypeOfValue && isContainer ? this.objects.exported(symbol) : undefined;
  }

  #named(type: Type): TypeRef | undefined {
    const own = type.getSymbol();
    const isNominal = own && own.flags & (SymbolFlags.Class | SymbolFlags.Interface | SymbolFlags.Enum);
    const symbol = isNominal ? own : type.aliasSymbol;
    if (!symbol) return this.#combined(type);
    const declared = this.checker.getDeclaredTypeOfSymbol(symbol);
    if (type === declared) return this.define(this.names.of(symbol), () => this.#structure(type), symbol);
    const isDictionary = !isNominal && type.getStringIndexType() && type.getProperties().length === 0;
    // An instance of a union or a dictionary says more written out than by its name.
    if (type.isUnion() || isDictionary) return undefined;

    const given = isNominal ? this.#argumentsOf(type, declared) : (type.aliasTypeArguments ?? []);
    if (
      declared.getCallSignatures().some(({ typeParameters }) => typeParameters) ||
      nestsBeyond(this.checker, type, MAX_GENERIC_DEPTH) ||
      given.every((argument) => argument.isTypeParameter())
    )
      return this.read(declared);
    const identity = this.#identities.of(given);
    const instances = this.#instances.get(symbol) ?? new Map<string, TypeRef>();
    const twin = instances.get(identity);
    if (twin) return twin;
    const links = this.#linksTo(declared);
    const maxLinks = carriesData(this.checker, given) ? MAX_LINKS_WITH_DATA : MAX_LINKS;
    if (links > Math.max(maxLinks, this.#links) || instances.size >= MAX_INSTANCES) return this.read(declared);
    const label = given.map((argument) => describeType(this.read(argument))).join(', ');
    const name = this.names.unique(`${this.names.of(symbol)}<${truncate(label, 100)}>`);
    const build = () => this.#structure(type, isNominal ? declared : undefined);
    const instance = this.define(name, this.#linked(links, build), symbol);
    this.#instances.set(symbol, instances.set(identity, instance));
    return instance;
  }

  /** `Base & { more }` is named, so that it can be listed among the owners of Base's members. */
  #combined(type: Type): TypeRef | undefined {
    if (!type.isIntersection() || this.#alternatives.has(type)) return undefined;
    const parts = type.types.map((part) => this.read(part));
    if (!parts.some(refName)) return undefined;
    const identity = this.#identities.of(type.types);
    const twin = this.#combinations.get(identity);
    if (twin) return twin;
    const links = this.#linksTo(...type.types);
    if (links > MAX_LINKS_WITH_DATA) return 'unknown';
    const name = this.names.unique(truncate(parts.map(describeType).join(' & '), 100));
    const combination = this.define(
      name,
      this.#linked(links, () => this.#structure(type)),
    );
    this.#combinations.set(identity, combination);
    return combination;
  }

  #linksTo(...parts: Type[]): number {
    return this.#links + (parts.some(hasMethods) ? 1 : 0);
  }

  /** A build that knows how long the chain to it is. */
  #linked(links: number, build: () => TypeRef): () => TypeRef {
    return () => {
      this.#links = links;
      const built = build();
      this.#links = 0;
      return built;
    };
  }

  /** Without the trailing argument that binds `this`. */
  #argumentsOf(type: Type, declared: Type): readonly Type[] {
    if (!(objectFlagsOf(type) & ObjectFlags.Reference) || !declared.isClassOrInterface()) return [];
    return this.checker.getTypeArguments(type as TypeReference).slice(0, declared.typeParameters?.length ?? 0);
  }

  #structure(type: Type, generic?: Type): TypeRef {
    return type.isUnion() ? this.#union(type) : this.objects.read(type, generic && refName(this.read(generic)));
  }

  #union(type: UnionType): TypeRef {
    // The checker flattens `Status | null`, but keeps what was written as `origin`, where `Status` still has its name.
    const { origin } = type as UnionType & { origin?: Type };
    const parts = (origin?.isUnion() ? origin : type).types.filter((part) => !(part.flags & TypeFlags.VoidLike));
    const intersections = parts.filter((part) => part.isIntersection());
    if (intersections.length > 1) for (const part of intersections) this.#alternatives.add(part);
    const isBoolean = parts.filter((part) => part.flags & TypeFlags.BooleanLiteral).length === 2;
    const read = parts.map((part) =>
      isBoolean && part.flags & TypeFlags.BooleanLiteral ? 'boolean' : this.read(part),
    );
    const options = [...new Set(read)];
    return options.length > 1 ? { union: options } : (options[0] ?? 'null');
  }
}
