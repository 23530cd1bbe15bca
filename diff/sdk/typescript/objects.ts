// Reads whatever has members: interfaces, classes, functions, namespaces and modules.

import type { Signature as CheckedSignature, Type, TypeChecker, Symbol as TypeScriptSymbol } from 'typescript';
import { soleItem } from '../../../platform/sole-item.ts';
import type { Member, ObjectType, Parameter, Signature, TypeRef } from '../../../schema/type-graph.ts';
import { refName } from '../../graph/resolve.ts';
import { AnnotatedTypes } from './annotations.ts';
import { ts } from './compiler.ts';
import {
  commentOf,
  defaultStatedIn,
  deprecationOf,
  isPublic,
  isRestricted,
  isTaggedInternal,
  locationOf,
} from './declarations.ts';
import type { Focus } from './focus.ts';
import type { RecordField } from './records.ts';
import { eventTypesDescribedBy, roleOfExport, roleOfProperty } from './roles.ts';
import { awaitedOf, branchesOf, inheritsUnknown, isAsyncIterable, timingOf, yieldOf } from './traits.ts';
import type { TypeReader } from './types.ts';

const { SymbolFlags, TypeFlags } = ts;

const MAX_BRANCHINGS = 6;

type Entry = [name: string, member: Member];

export class ObjectReader {
  readonly locations = new Map<Member | TypeRef, string>();
  readonly typeOnly = new Set<Member>();
  readonly incomplete = new Set<TypeRef>();
  readonly internal = new Map<TypeRef, string[]>();
  readonly local = new Set<Signature>();
  readonly timing = new Map<Signature, 'async' | 'sync'>();
  readonly statics = new Set<Member>();
  readonly defaults = new Map<Member, string>();
  /** Packages whose exports this one passes on. */
  readonly reexported = new Set<string>();
  readonly #types: TypeReader;
  readonly #checker: TypeChecker;
  readonly #annotations: AnnotatedTypes;
  readonly #focus?: Focus;

  constructor(types: TypeReader, focus?: Focus) {
    this.#focus = focus;
    this.#types = types;
    this.#checker = types.checker;
    this.#annotations = new AnnotatedTypes(types.checker);
  }

  read(type: Type, generic?: string): TypeRef {
    const fields = this.#types.records.fieldsOf(type);
    if (fields) return this.#record(fields);
    const symbol = type.getSymbol();
    const isClass = symbol && symbol.flags & SymbolFlags.Class && !generic;
    // A promise that can also be iterated, as a paged list: one type serves both uses.
    const awaited = awaitedOf(this.#checker, type);
    const result = awaited ? [awaited] : [];
    const entries = [...this.#conditional(type), ...[type, ...result].flatMap((part) => this.#properties(part))];
    const statics = isClass ? this.#exports(symbol) : [];
    for (const [, member] of statics) this.statics.add(member);
    const object: ObjectType = { members: Object.fromEntries([...statics, ...entries]) };
    const internal = type
      .getProperties()
      .filter((member) => !Object.hasOwn(object.members, member.name) && isTaggedInternal(member));
    if (internal.length > 0)
      this.internal.set(
        object,
        internal.map(({ name }) => name),
      );
    this.#addSignatures(object, type);
    if (isClass) this.#addSignatures(object, this.#checker.getTypeOfSymbol(symbol));

    const values = entries.length === 0 && !object.calls && !object.constructs && type.getStringIndexType();
    if (values) return { map: this.#types.read(values) };
    const yields = yieldOf(this.#checker, type);
    if (yields) object.yields = this.#types.read(yields);
    const bases = type.isIntersection()
      ? type.types
      : type.isClassOrInterface()
        ? this.#checker.getBaseTypes(type)
        : [];
    const names = [generic, ...[...result, ...bases].map((base) => refName(this.#types.read(base)))];
    const inherited = names.filter((name) => name !== undefined);
    if (inherited.length > 0) object.extends = inherited;
    if (inheritsUnknown(this.#checker, type)) this.incomplete.add(object);
    return object;
  }

  /** What a specifier gives. With `export =`, that is the assigned value itself, which is also the default export. */
  module(symbol: TypeScriptSymbol): ObjectType {
    const assignment = symbol.exports?.get(ts.InternalSymbolName.ExportEquals);
    const target = assignment ? this.#resolve(assignment) : symbol;
    const object = this.#namespace(target);
    if (assignment) object.members.default ??= this.#export(assignment);
    return object;
  }

  /** The type of an exported name. */
  exported(symbol: TypeScriptSymbol): TypeRef {
    const types = this.#types;
    const { flags } = symbol;
    if (flags & SymbolFlags.Class) return types.read(this.#checker.getDeclaredTypeOfSymbol(symbol));
    const isType = flags & (SymbolFlags.Interface | SymbolFlags.TypeAlias);
    if (flags & SymbolFlags.Enum || (isType && flags & SymbolFlags.ValueModule && this.#hasValues(symbol))) {
      return types.define(`typeof ${types.names.of(symbol)}`, () => this.#namespace(symbol), symbol);
    }
    if (flags & SymbolFlags.Module && !isType && !(flags & SymbolFlags.Variable)) {
      return types.define(types.names.of(symbol), () => this.#namespace(symbol), symbol);
    }
    const declared = isType ? types.read(this.#checker.getDeclaredTypeOfSymbol(symbol)) : 'unknown';
    const isValue = flags & (SymbolFlags.Value & ~SymbolFlags.ValueModule);
    return isValue ? types.read(this.#checker.getTypeOfSymbol(symbol)) : declared;
  }

  /** Enums and classes in the namespace of an interface only spell out its members' types. */
  #hasValues(namespace: TypeScriptSymbol): boolean {
    const values = this.#checker.getExportsOfModule(namespace);
    return values.some(({ flags }) => flags & (SymbolFlags.Variable | SymbolFlags.Function));
  }

  #namespace(symbol: TypeScriptSymbol): ObjectType {
    const object: ObjectType = { members: Object.fromEntries(this.#exports(symbol)) };
    if (symbol.flags & SymbolFlags.Value) this.#addSignatures(object, this.#checker.getTypeOfSymbol(symbol));
    for (const star of symbol.exports?.get(ts.InternalSymbolName.ExportStar)?.declarations ?? []) {
      const specifier = ts.isExportDeclaration(star) && star.moduleSpecifier;
      if (!specifier || !ts.isStringLiteral(specifier) || this.#checker.getSymbolAtLocation(specifier)) continue;
      this.incomplete.add(object);
      this.reexported.add(specifier.text);
    }
    return object;
  }

  /** A module's or namespace's exports, an enum's members, or a class's static side. */
  #exports(symbol: TypeScriptSymbol): Entry[] {
    const values = symbol.flags & SymbolFlags.Value ? this.#checker.getTypeOfSymbol(symbol).getProperties() : [];
    const names = symbol.flags & SymbolFlags.Module ? this.#checker.getExportsOfModule(symbol) : [];
    // A static member may share its name with a type of the class's namespace.
    const taken = new Set(values.map(({ name }) => name));
    const members = [...values, ...names.filter(({ name }) => !taken.has(name))];
    return members
      .filter((member) => !this.#isDropped(member) && isPublic(member))
      .map((member) => [member.name, this.#export(member)]);
  }

  /** A default export is imported under any name, and the body of a webhook is known by its event type. */
  #isReached(symbol: TypeScriptSymbol, focus: Focus): boolean {
    if (/^(?:default|export=)$/.test(symbol.name) || focus.isSpelled(symbol.name)) return true;
    return eventTypesDescribedBy(this.#checker, this.#resolve(symbol)).some((type) => focus.isSpelled(type));
  }

  #isDropped(symbol: TypeScriptSymbol): boolean {
    const focus = this.#focus;
    return Boolean(
      focus?.dropsTypes && !this.#isReached(symbol, focus) && roleOfExport(this.#resolve(symbol)) === 'type',
    );
  }

  #export(symbol: TypeScriptSymbol): Member {
    const target = this.#resolve(symbol);
    const focus = this.#focus;
    const member = this.#member(target.declarations ? target : symbol, focus ? 'unknown' : this.exported(target));
    focus?.settle(member, roleOfExport(target), this.#isReached(symbol, focus), () => this.exported(target));
    if (!(target.flags & SymbolFlags.Value) || this.#isExportedAsType(symbol)) this.typeOnly.add(member);
    return member;
  }

  #isExportedAsType({ declarations = [] }: TypeScriptSymbol): boolean {
    return declarations.length > 0 && declarations.every(ts.isTypeOnlyImportOrExportDeclaration);
  }

  #resolve(symbol: TypeScriptSymbol): TypeScriptSymbol {
    const isAlias = symbol.flags & SymbolFlags.Alias && !(symbol.flags & SymbolFlags.Value);
    return isAlias ? this.#checker.getAliasedSymbol(symbol) : symbol;
  }

  #record(fields: RecordField[]): ObjectType {
    const object: ObjectType = { members: {} };
    const source = fields[0]?.valueDeclaration.getSourceFile();
    for (const symbol of fields) {
      const node = symbol.valueDeclaration;
      const comment = commentOf(node, source);
      const hasTags = comment.includes('@');
      if (hasTags && isTaggedInternal(symbol)) {
        this.internal.set(object, [...(this.internal.get(object) ?? []), symbol.name]);
        continue;
      }
      const member = this.#property(symbol, comment);
      if (!member) continue;
      this.#annotate(member, hasTags ? deprecationOf(symbol) : undefined, locationOf(node, source));
      object.members[symbol.name] = member;
    }
    return object;
  }

  #properties(type: Type): Entry[] {
    const entries: Entry[] = [];
    const properties = type.getProperties().filter(isPublic);
    // In data, a name such as `_id` is ordinary. Beside methods, it is private by convention.
    const isFunction = (type: Type) => type.getCallSignatures().length > 0;
    const behaves = () =>
      isFunction(type) || properties.some((property) => isFunction(this.#checker.getTypeOfSymbol(property)));
    for (const property of properties.filter(({ name }) => !(name.startsWith('_') && behaves()))) {
      const declaration = property.declarations?.[0];
      const comment = declaration ? commentOf(declaration) : '';
      const member = this.#property(property, comment);
      if (member)
        entries.push([property.name, this.#annotate(member, deprecationOf(property), locationOf(declaration))]);
    }
    return entries;
  }

  /** Of `Base & (Kind extends 'a' ? A : B)`, the checker lists only the members of `Base`. The others may be there. */
  #conditional(type: Type, depth = 0): Entry[] {
    const parts = type.isIntersection() ? type.types : depth > 0 ? [type] : [];
    const branches = depth < MAX_BRANCHINGS ? parts.flatMap((part) => branchesOf(this.#checker, part) ?? []) : [];
    const entries = branches.flatMap((branch) =>
      branch.flags & TypeFlags.Conditional ? this.#conditional(branch, depth + 1) : this.#properties(branch),
    );
    for (const [, member] of entries) member.optional = true;
    return entries;
  }

  /** Undefined for `name?: never`, which says that the member is absent from this alternative. */
  #property(property: TypeScriptSymbol, comment: string): Member | undefined {
    const declared = this.#annotations.typeOf(property);
    if (declared.flags & (TypeFlags.Undefined | TypeFlags.Never)) return undefined;
    const focus = this.#focus;
    const member: Member = { type: focus ? 'unknown' : this.#types.read(declared) };
    if (focus) {
      const role = roleOfProperty(property, declared);
      focus.settle(member, role, role === 'data' || focus.isSpelled(property.name), () => this.#types.read(declared));
    }
    const parts = declared.isUnion() ? declared.types : [declared];
    // `Pick` makes a required `any` of each member that it takes from a type that could not be read.
    const isUnread = declared.flags & TypeFlags.Any && !property.declarations?.length;
    if (isUnread || property.flags & SymbolFlags.Optional || parts.some((part) => part.flags & TypeFlags.Undefined))
      member.optional = true;
    const stated = member.optional && defaultStatedIn(comment);
    if (stated) this.defaults.set(member, stated);
    if (parts.some((part) => part.symbol?.escapedName === 'Date')) member.format = 'date-time';
    return member;
  }

  #member(symbol: TypeScriptSymbol, type: TypeRef): Member {
    return this.#annotate({ type }, deprecationOf(symbol), locationOf(symbol.declarations?.[0]));
  }

  #annotate(member: Member, deprecated?: string, location?: string): Member {
    if (deprecated !== undefined) member.deprecated = deprecated;
    if (location) this.locations.set(member, location);
    return member;
  }

  #addSignatures(object: ObjectType, type: Type): void {
    const read = (all: readonly CheckedSignature[]) =>
      all.filter(({ declaration }) => !isRestricted(declaration)).map((signature) => this.#signature(signature));
    const calls = read(type.getCallSignatures());
    const constructs = read(type.getConstructSignatures());
    if (calls.length > 0) object.calls = calls;
    if (constructs.length > 0) object.constructs = constructs;
  }

  /** A parameter whose type depends on another takes what either branch takes. */
  #parameterType(type: Type): TypeRef {
    const union = branchesOf(this.#checker, type)?.map((branch) => this.#types.read(branch));
    return union?.length ? (soleItem(union) ?? { union }) : this.#types.read(type);
  }

  #signature(signature: CheckedSignature): Signature {
    // A type guard is given whatever the SDK gave, and asks nothing of it.
    const isGuard = signature.declaration?.type?.kind === ts.SyntaxKind.TypePredicate;
    const parameters = signature.parameters.map((symbol) => {
      const type = isGuard ? 'unknown' : this.#parameterType(this.#annotations.typeOf(symbol));
      // The compiler numbers a destructured parameter.
      const parameter: Parameter = Object.assign(this.#member(symbol, type), {
        name: symbol.name.replace(/^__\d+$/, 'options'),
      });
      const declaration = symbol.valueDeclaration;
      if (!declaration || !ts.isParameter(declaration)) return parameter;
      if (declaration.dotDotDotToken) parameter.passed = 'rest';
      if (declaration.dotDotDotToken || this.#checker.isOptionalParameter(declaration)) parameter.optional = true;
      return parameter;
    });
    const result = signature.getReturnType();
    const read = { parameters, returns: this.#types.read(result) };
    const mayWait = (type: Type) =>
      type.flags & TypeFlags.Any ||
      awaitedOf(this.#checker, type) ||
      (!type.isTypeParameter() && isAsyncIterable(type));
    const takesCallback = result.flags & TypeFlags.Void && parameters.some(({ name }) => /^(callback|cb)$/.test(name));
    const isChained = signature.declaration?.type?.kind === ts.SyntaxKind.ThisType;
    const waits = takesCallback || (result.isUnion() ? result.types : [result]).some(mayWait);
    if (isChained || !waits) this.local.add(read);
    const timing = timingOf(this.#checker, result);
    if (timing) this.timing.set(read, timing);
    return read;
  }
}
