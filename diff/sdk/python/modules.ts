// Follows names through a package's imports to what they stand for.
import type {
  ClassDeclaration,
  Declaration,
  DeclaredVariable,
  FunctionDeclaration,
  ModuleOutline,
} from './declarations.ts';
import { type Expression, expressionHead, lastPart, pairsOf, stringsOf } from './expression.ts';

export interface PythonModule {
  kind: 'module';
  name: string;
  /** Its file in the archive; for a namespace package, its folder. */
  file: string;
  isPackage: boolean;
  outline: ModuleOutline;
}

export type PythonScope = PythonModule | Defined<ClassDeclaration>;

/** A declaration in its place. There is one such object for each, however it is reached. */
export interface Defined<What = ClassDeclaration | FunctionDeclaration | DeclaredVariable> {
  kind: 'defined';
  name: string;
  declaration: What;
  scope: PythonScope;
  module: PythonModule;
}

/** A name from the standard library or another package, such as `typing.Optional`. */
interface Foreign {
  kind: 'foreign';
  name: string;
}

export type Entity = PythonModule | Defined | Foreign;

export function isClass(entity: Entity | undefined): entity is Defined<ClassDeclaration> {
  return entity?.kind === 'defined' && entity.declaration.kind === 'class';
}

export function isPublicName(name: string): boolean {
  return !name.startsWith('_');
}

const NO_NAMES: ReadonlyMap<string, string[]> = new Map();

export class PythonModules {
  private readonly found = new Map<PythonScope, Map<string, Entity | undefined>>();
  private readonly starred = new Map<PythonModule, Set<string>>();
  private readonly lazy = new Map<PythonScope, Map<string, string[]>>();
  private underWay = 0;

  constructor(readonly byName: ReadonlyMap<string, PythonModule>) {}

  /** What a dotted name means where `scope` is. An unbound one is a builtin. */
  resolve(scope: PythonScope, dotted: string): Entity | undefined {
    const dot = dotted.lastIndexOf('.');
    if (dot < 0) return this.visible(scope, dotted);
    const [outer, name] = [this.resolve(scope, dotted.slice(0, dot)), dotted.slice(dot + 1)];
    if (outer?.kind === 'foreign') return { kind: 'foreign', name: `${outer.name}.${name}` };
    return outer?.kind === 'module' || isClass(outer) ? this.attribute(outer, name) : undefined;
  }

  private visible(scope: PythonScope, name: string): Entity {
    if (scope.kind === 'module') return this.attribute(scope, name) ?? { kind: 'foreign', name };
    const entity = scope.declaration.names.has(name) ? this.attribute(scope, name) : undefined;
    // In `date: date`, the annotation is not the field.
    return entity && (entity.kind !== 'defined' || namesType(entity)) ? entity : this.visible(scope.scope, name);
  }

  /** `scope.name`, without inheritance. */
  attribute(scope: PythonScope, name: string): Entity | undefined {
    const known = this.found.get(scope) ?? new Map<string, Entity | undefined>();
    if (known.has(name)) return known.get(name);
    // While the look-up is under way, a cycle such as `from . import errors` finds the submodule.
    const submodule = scope.kind === 'module' ? this.byName.get(`${scope.name}.${name}`) : undefined;
    this.found.set(scope, known.set(name, submodule));
    this.underWay += 1;
    const entity = this.bound(scope, name) ?? submodule;
    this.underWay -= 1;
    // A miss in the middle of another look-up may be due to a cycle, and is not final.
    if (entity || this.underWay === 0) known.set(name, entity);
    else known.delete(name);
    return entity;
  }

  private bound(scope: PythonScope, name: string): Entity | undefined {
    const declaration = declarationsOf(scope).get(name);
    const module = scope.kind === 'module' ? scope : scope.module;
    if (declaration?.kind === 'import') return this.imported(module, declaration.module, declaration.name);
    if (declaration) {
      const defined: Defined = { kind: 'defined', name, declaration, scope, module };
      return this.aliasedBy(defined) ?? defined;
    }
    const star = scope.kind === 'module' && this.starsOf(scope).findLast((from) => this.starNames(from).has(name));
    return star ? this.attribute(star, name) : this.lazilyImported(scope, module, name);
  }

  /** `Client = OpenAI` is one more name for the class. */
  private aliasedBy({ declaration, scope }: Defined): Entity | undefined {
    if (declaration.kind !== 'variable' || declaration.value?.kind !== 'name' || declaration.instance) return undefined;
    if (declaration.annotation && !isAlias(declaration)) return undefined;
    const { name } = declaration.value;
    const entity = (scope.kind === 'defined' && this.attribute(scope, name)) || this.resolve(scope, name);
    const constant = entity?.kind === 'defined' && entity.declaration.kind === 'variable';
    return constant || entity?.kind === 'foreign' ? undefined : entity;
  }

  /** What `from written import name` binds, or without a name, the module. */
  imported(importer: PythonModule, written: string, name?: string): Entity | undefined {
    const from = absoluteName(importer, written);
    const module = this.byName.get(from);
    if (!module) return { kind: 'foreign', name: name ? `${from}.${name}` : from };
    return name ? (this.attribute(module, name) ?? { kind: 'foreign', name: `${from}.${name}` }) : module;
  }

  private lazilyImported(scope: PythonScope, importer: PythonModule, name: string): Entity | undefined {
    const [written, attribute] = this.lazyNames(scope).get(name) ?? [];
    if (!written) return undefined;
    const module = this.byName.get(absoluteName(importer, written)) ?? this.byName.get(`${importer.name}.${written}`);
    return module && (this.attribute(module, attribute ?? name) ?? module);
  }

  /** What `__getattr__` gives, each with its module and perhaps its name there: from import maps, and from `if name == …`. */
  lazyNames(scope: PythonScope): ReadonlyMap<string, string[]> {
    const getter = declarationsOf(scope).get('__getattr__');
    const body = getter?.kind === 'function' && getter.body;
    if (!body) return NO_NAMES;
    const known = this.lazy.get(scope);
    if (known) return known;
    const { names } = (scope.kind === 'module' ? scope : scope.module).outline;
    const lazy = new Map<string, string[]>();
    for (const word of new Set(body.match(/\w+/g))) {
      const map = names.get(word);
      if (map?.kind !== 'variable') continue;
      for (const [key, value] of pairsOf(map.value))
        lazy.set(
          key,
          stringsOf(value).flatMap((part) => part.split(':')),
        );
    }
    for (const [, name = '', from] of body.matchAll(/==\s*["'](\w+)["']:(?:\s+(?:from|import) ([\w.]+))?/g)) {
      lazy.set(name, from ? [from] : []);
    }
    this.lazy.set(scope, lazy);
    return lazy;
  }

  /** The package's own modules of which `module` imports everything. */
  starsOf(module: PythonModule): PythonModule[] {
    return module.outline.stars.flatMap((written) => this.byName.get(absoluteName(module, written)) ?? []);
  }

  /** What `from module import *` binds. */
  starNames(module: PythonModule): Set<string> {
    const known = this.starred.get(module);
    if (known) return known;
    const names = new Set<string>();
    this.starred.set(module, names);
    const inherited = () => this.starsOf(module).flatMap((from) => [...this.starNames(from)]);
    const { all } = module.outline;
    const listed = all?.flatMap((part) => this.listedIn(module, part));
    for (const name of listed ?? [...module.outline.names.keys(), ...inherited()].filter(isPublicName)) names.add(name);
    return names;
  }

  private listedIn(module: PythonModule, part: Expression): string[] {
    if (part.kind === 'string') return [part.value];
    if (part.kind !== 'name') return 'items' in part ? part.items.flatMap((item) => this.listedIn(module, item)) : [];
    const other = lastPart(part.name) === '__all__' && this.resolve(module, part.name.replace(/\.?__all__$/, ''));
    if (other && other.kind === 'module') return [...this.starNames(other)];
    const list = module.outline.names.get(part.name);
    return list?.kind === 'variable' && list.value ? stringsOf(list.value) : [];
  }
}

export function declarationsOf(scope: PythonScope): Map<string, Declaration> {
  return (scope.kind === 'module' ? scope.outline : scope.declaration).names;
}

/** Whether a variable names a type and holds no value. */
export function isAlias({ annotation, value, instance }: DeclaredVariable): boolean {
  if (annotation) return annotation.kind === 'name' && lastPart(annotation.name) === 'TypeAlias';
  if (value?.kind === 'call') return /^(?:TypedDict|NewType|TypeAliasType)$/.test(lastPart(value.name));
  if (value?.kind === 'name') return !instance && /^(?:str|int|float|bool|object|Any)$/.test(value.name);
  return !instance && (value?.kind === 'union' || value?.kind === 'subscript') && isTypeExpression(value);
}

/** Tells `List[Item]` and `A | B` from `ROWS["a"]` and `READ | WRITE`, by how types are named. */
function isTypeExpression(value: Expression): boolean {
  if (value.kind === 'union') return value.items.some(isTypeExpression);
  return /^(?:_*[A-Z]\w*[a-z]\w*|None|str|int|float|bool|bytes|list|dict|tuple|set|frozenset|type)$/.test(
    lastPart(expressionHead(value)),
  );
}

/** A class or a type alias. */
export function namesType({ declaration }: Defined): boolean {
  return declaration.kind === 'class' || (declaration.kind === 'variable' && isAlias(declaration));
}

function absoluteName(importer: PythonModule, written: string): string {
  const relative = written.replace(/^\.+/, '');
  const dots = written.length - relative.length;
  if (dots === 0) return written;
  const parts = importer.name.split('.');
  return [...parts.slice(0, parts.length - dots + Number(importer.isPackage)), relative].filter(Boolean).join('.');
}
