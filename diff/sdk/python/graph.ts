// Builds the TypeGraph of a package: its public modules, and every type that they reach.
import type { Member, ObjectType, Signature, TypeGraph, TypeRef } from '../../../schema/type-graph.ts';
import { refName } from '../../graph/resolve.ts';
import type { Surface } from '../package/surface.ts';
import { Annotations, literalTypeOf, spell, unionOf } from './annotations.ts';
import { Classes } from './classes.ts';
import { Exports } from './exports.ts';
import { expressionHead, expressionItems, lastPart } from './expression.ts';
import { Lineages } from './lineage.ts';
import { type GraphParts, graphMemberOf } from './members.ts';
import {
  type Defined,
  type Entity,
  isClass,
  isPublicName,
  namesType,
  type PythonModule,
  type PythonModules,
} from './modules.ts';

/** A generic class can mention ever larger instances of itself. Past this length of name, the plain class stands in. */
const LONGEST_INSTANCE = 400;
const DEEPEST_INSTANCE = 3;

export function buildGraph(
  modules: PythonModules,
  earlier?: TypeGraph,
): Pick<Surface, 'graph' | 'locations' | 'incomplete' | 'typeOnly' | 'local' | 'timing' | 'defaults'> {
  const builder = new GraphBuilder(modules, new Exports(modules, earlier));
  const { graph, locations, incomplete, typeOnly, local, timing, defaults } = builder.build();
  return { graph, locations, incomplete, typeOnly, local, timing, defaults };
}

/** A protocol such as `SequenceNotStr[T]` is how an SDK spells a list. */
function isSequenceProtocol({ declaration }: Defined): boolean {
  if (declaration.kind !== 'class' || !declaration.bases.some((base) => lastPart(expressionHead(base)) === 'Protocol'))
    return false;
  return declaration.names.has('__iter__') && declaration.names.has('__getitem__');
}

/** The values of an enum, or of a class that holds nothing but constants and serves as one. */
function enumValuesOf({ declaration }: Defined): TypeRef[] | undefined {
  if (declaration.kind !== 'class') return undefined;
  const bases = declaration.bases.map(expressionHead);
  const isEnum = bases.some((base) => /Enum(?:Type)?$/.test(base));
  if (!isEnum && bases.some((base) => base !== 'object')) return undefined;
  const values = [...declaration.names].map(([name, found]) =>
    found.kind === 'variable' && !found.annotation && !found.instance && isPublicName(name)
      ? literalTypeOf(found.value)
      : undefined,
  );
  const literals = values.filter((value) => value !== undefined);
  return literals.length > 0 && (isEnum || literals.length === values.length) ? literals : undefined;
}

class GraphBuilder implements GraphParts {
  readonly graph: TypeGraph = { modules: {}, types: {}, operations: {}, events: {} };
  readonly locations = new Map<Member | TypeRef, string>();
  readonly incomplete = new Set<TypeRef>();
  readonly typeOnly = new Set<Member>();
  readonly local = new Set<Signature>();
  readonly timing = new Map<Signature, 'async' | 'sync'>();
  readonly defaults = new Map<Member, string>();
  readonly annotations: Annotations;
  private readonly lineages: Lineages;
  private readonly classes: Classes;
  private readonly exported = new Map<Entity, Member>();
  /** Every named type met so far. It grows while `build` goes through it. */
  private readonly wanted = new Map<
    string,
    { self: TypeRef; entity: PythonModule | Defined; typeArguments: TypeRef[] }
  >();

  constructor(
    readonly modules: PythonModules,
    private readonly exports: Exports,
  ) {
    this.annotations = new Annotations(modules, (type, typeArguments) =>
      isSequenceProtocol(type) ? { array: typeArguments[0] ?? 'unknown' } : this.refer(type, typeArguments),
    );
    this.lineages = new Lineages(modules, this.annotations);
    this.classes = new Classes(this);
  }

  build(): this {
    for (const module of this.exports.publicModules) this.graph.modules[module.name] = this.refer(module);
    const types = new Map<string, TypeRef>();
    for (const [name, { self, entity, typeArguments }] of this.wanted) {
      const type = entity.kind === 'module' ? this.describeModule(entity) : this.describe(entity, typeArguments, self);
      if (typeof type === 'object' && !('ref' in type)) {
        if (entity.kind === 'module') this.locate(type, entity, 1);
        else this.locate(type, entity.module, entity.declaration.line);
      }
      types.set(name, type);
    }
    this.graph.types = Object.fromEntries(types);
    return this;
  }

  refer(entity: PythonModule | Defined, given: TypeRef[] = []): TypeRef {
    const plain = this.exports.nameOf(entity);
    const instance = given.some((type) => type !== 'unknown') && `${plain}<${given.map(spell).join(', ')}>`;
    const bounded =
      instance && instance.length <= LONGEST_INSTANCE && instance.split('<').length <= DEEPEST_INSTANCE + 1;
    const name = bounded ? instance : plain;
    const known = this.wanted.get(name) ?? { self: { ref: name }, entity, typeArguments: bounded ? given : [] };
    this.wanted.set(name, known);
    return known.self;
  }

  referToObject(entity: Defined): TypeRef {
    if (!enumValuesOf(entity)) return this.refer(entity);
    // The comparison knows this name from TypeScript, where an enum is also both a type and an object.
    const name = `typeof ${this.exports.nameOf(entity)}`;
    if (!this.wanted.has(name)) this.wanted.set(name, { self: { ref: name }, entity, typeArguments: [] });
    return { ref: name };
  }

  locate<What extends Member | TypeRef>(what: What, module: PythonModule, line: number): What {
    this.locations.set(what, `${module.file}:${line}`);
    return what;
  }

  /** An alias or a TypedDict. */
  isTypeOnly(entity: Defined): boolean {
    return isClass(entity) ? this.lineages.of(entity).flavour === 'dictionary' : namesType(entity);
  }

  private describe(entity: Defined, typeArguments: TypeRef[], self: TypeRef): TypeRef {
    const values = refName(self)?.startsWith('typeof ') ? undefined : enumValuesOf(entity);
    if (values) return unionOf(values);
    const type = this.lineages.asClass(entity);
    if (type) return this.classes.describe(type, this.lineages.of(type, typeArguments), self);
    const value = entity.declaration.kind === 'variable' ? entity.declaration.value : undefined;
    // `NewType` and `TypeAliasType` take the name first. An alias with several type variables is rare.
    const aliased = value?.kind === 'call' ? expressionItems(value)[1] : value;
    const only = typeArguments.length === 1 ? typeArguments[0] : undefined;
    const variable = (name: string) => (/^_?T/.test(name) || name.endsWith('T') ? only : undefined);
    return this.annotations.typeOf(aliased, { scope: entity.scope, variable });
  }

  private describeModule(module: PythonModule): ObjectType {
    const members = [...this.exports.of(module)].map(([name, entity]) => {
      const member = this.exported.get(entity) ?? graphMemberOf(this, entity, () => undefined);
      this.exported.set(entity, member);
      return [name, member];
    });
    const object = { members: Object.fromEntries(members) };
    const { names, stars, damaged } = module.outline;
    const dynamic = names.has('__getattr__') && this.modules.lazyNames(module).size === 0;
    if (damaged || dynamic || this.modules.starsOf(module).length < stars.length) this.incomplete.add(object);
    return object;
  }
}
