// Which names of a package are public, and what each public type is called.
import type { TypeGraph } from '../../../schema/type-graph.ts';
import { isObject, own } from '../../graph/resolve.ts';
import { expressionHead, lastPart } from './expression.ts';
import { type Defined, type Entity, isClass, isPublicName, type PythonModule, type PythonModules } from './modules.ts';

/** What stands for an export that is bound in a way that cannot be followed. */
const UNTRACED: Entity = { kind: 'foreign', name: '' };

export class Exports {
  /** Shallowest first. */
  readonly publicModules: PythonModule[];
  private readonly children = new Map<string, string[]>();
  private readonly exported = new Map<PythonModule, Map<string, Entity>>();
  private readonly names = new Map<Entity, string>();
  private readonly taken = new Set<string>();

  /** With an `earlier` release, its exports that still exist stay in view, although they are no longer advertised. */
  constructor(
    private readonly modules: PythonModules,
    private readonly earlier?: TypeGraph,
  ) {
    const depth = ({ name }: PythonModule) => name.split('.').length;
    this.publicModules = [...modules.byName.values()]
      .filter(({ name }) => name.split('.').every(isPublicName))
      .sort((a, b) => depth(a) - depth(b) || (a.name < b.name ? -1 : 1));
    for (const module of this.publicModules) {
      this.claim(module, module.name);
      const parent = module.name.slice(0, -lastPart(module.name).length - 1);
      this.children.set(parent, [...(this.children.get(parent) ?? []), lastPart(module.name)]);
    }
    for (const module of this.publicModules) {
      // A type is named after its own name before any alias, as `OpenAI` before `Client`.
      const entries = [...this.of(module)].filter(([, entity]) => entity.kind !== 'foreign');
      for (const [name, entity] of [...entries.filter(([name, entity]) => entity.name === name), ...entries]) {
        if (!this.names.has(entity)) this.claim(entity, `${module.name}.${name}`);
      }
    }
  }

  /** The shortest public path, as in `stripe.checkout.Session`, and otherwise the path of the definition. */
  nameOf(entity: PythonModule | Defined): string {
    const path = () => (entity.kind === 'module' ? entity.name : `${this.nameOf(entity.scope)}.${entity.name}`);
    return this.names.get(entity) ?? this.claim(entity, path());
  }

  private claim(entity: Entity, wanted: string): string {
    // A class may hide the submodule that defines it.
    let name = wanted;
    while (this.taken.has(name)) name += `.${lastPart(wanted)}`;
    this.taken.add(name);
    this.names.set(entity, name);
    return name;
  }

  of(module: PythonModule): Map<string, Entity> {
    const known = this.exported.get(module);
    if (known) return known;
    const exported = new Map<string, Entity>();
    const earlier = this.earlier && own(this.earlier.types, module.name);
    const kept = earlier && isObject(earlier) ? Object.keys(earlier.members) : [];
    const names = [...this.advertised(module), ...kept.filter((name) => this.modules.attribute(module, name))];
    for (const name of names.filter(isPublicName)) {
      const entity = this.modules.attribute(module, name) ?? UNTRACED;
      if (!isTypeVariable(entity) && !isRemovalStub(this.modules, entity)) exported.set(name, entity);
    }
    this.exported.set(module, exported);
    return exported;
  }

  private advertised(module: PythonModule): string[] {
    const { modules } = this;
    const { names, all } = module.outline;
    const listed = all ? [...modules.starNames(module)] : [];
    if (all && !module.isPackage) return listed;
    // A package's `__init__`, and a module that defines nothing, import the package's own names in order to offer them.
    const forwards =
      module.isPackage ||
      [...names].every(([name, { kind }]) => kind === 'import' || (kind === 'function' && /^_[^_]/.test(name)));
    const offered = (name: string) => {
      const entity = modules.attribute(module, name);
      return forwards && entity?.kind !== 'foreign' && entity !== module;
    };
    const declared = [...names].filter(([name, found]) => found.kind !== 'import' || found.explicit || offered(name));
    const starred = modules.starsOf(module).flatMap((from) => [...modules.starNames(from)].filter(offered));
    const lazy = modules.lazyNames(module).keys();
    return [
      ...listed,
      ...declared.map(([name]) => name),
      ...starred,
      ...lazy,
      ...(this.children.get(module.name) ?? []),
    ];
  }
}

/** A name kept only to explain its removal is as good as gone. */
export function isRemovalStub(modules: PythonModules, entity: Entity): boolean {
  const refuses = (type: Entity | undefined, ...methods: string[]) =>
    isClass(type) &&
    methods
      .map((name) => type.declaration.names.get(name))
      .some((found) => found?.kind === 'function' && found.refuses);
  if (entity.kind !== 'defined') return false;
  const { declaration, scope } = entity;
  if (declaration.kind === 'function') return declaration.refuses;
  if (declaration.kind === 'class') return refuses(entity, '__init__', '__new__');
  if (declaration.value?.kind !== 'call') return false;
  const type = modules.resolve(scope, declaration.value.name);
  // A proxy has one method of its own, through which its base class sends every use.
  const [only, ...others] = isClass(type)
    ? [...type.declaration.names.keys()].filter(
        (name) => name !== '__init__' && type.declaration.names.get(name)?.kind === 'function',
      )
    : [];
  return refuses(type, '__call__', '__getattribute__', ...(only?.startsWith('_') && others.length === 0 ? [only] : []));
}

export function isTypeVariable(entity: Entity | undefined): boolean {
  if (entity?.kind !== 'defined' || entity.declaration.kind !== 'variable') return false;
  return /(?:^|\.)(?:TypeVar|ParamSpec|TypeVarTuple)$/.test(expressionHead(entity.declaration.value));
}
