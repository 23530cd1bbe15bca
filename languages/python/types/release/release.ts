// One release of a package, read as far as an application leads into it. None of its code is run.
import type { PackageFiles } from '../../../../diff/sdk/package/files.ts';
import { Annotations } from '../../../../diff/sdk/python/annotations.ts';
import type { ModuleOutline } from '../../../../diff/sdk/python/declarations.ts';
import { type Class, type Lineage, Lineages } from '../../../../diff/sdk/python/lineage.ts';
import { type Defined, type Entity, type PythonModule, PythonModules } from '../../../../diff/sdk/python/modules.ts';
import { lazyModules, pythonTextOf } from '../../../../diff/sdk/python/surface.ts';
import type { TypeRef } from '../../../../schema/type-graph.ts';

export interface NamedType {
  entity: Defined;
  typeArguments: TypeRef[];
}

export class PythonRelease {
  /** As in `acme 2.0.0`. */
  readonly label: string;
  readonly modules: PythonModules;
  readonly annotations: Annotations;
  readonly lineages: Lineages;
  /** The names that `import` can start with. */
  readonly topNames: string[];
  readonly #texts = new Map<string, string>();
  readonly #types = new Map<string, NamedType>();
  readonly #knownLineages = new Map<string, Lineage>();
  readonly #searches = new Map<string, PythonModule[]>();

  constructor(
    { name, version }: { name: string; version: string },
    private readonly files: PackageFiles,
    readOutline: (text: string) => ModuleOutline,
  ) {
    // A folder with no version of its own is given one that starts so.
    this.label = version.startsWith('0.0.0+') ? `the new ${name}` : `${name} ${version}`;
    const byName = lazyModules(files, name, (file) => readOutline(this.textOf({ file })));
    this.topNames = [...byName.keys()].filter((module) => !module.includes('.'));
    this.modules = new PythonModules(byName);
    this.annotations = new Annotations(this.modules, (entity, typeArguments) => this.refer(entity, typeArguments));
    this.lineages = new Lineages(this.modules, this.annotations);
  }

  textOf({ file }: Pick<PythonModule, 'file'>): string {
    const text = this.#texts.get(file) ?? pythonTextOf(this.files, file);
    this.#texts.set(file, text);
    return text;
  }

  refer(entity: Defined, typeArguments: TypeRef[] = []): { ref: string } {
    const ref = pathOfEntity(entity) + (typeArguments.length > 0 ? JSON.stringify(typeArguments) : '');
    this.#types.set(ref, { entity, typeArguments });
    return { ref };
  }

  typeNamed(ref: string): NamedType | undefined {
    return this.#types.get(ref);
  }

  lineageOf(type: Class, typeArguments: TypeRef[] = []): Lineage {
    const { ref } = this.refer(type, typeArguments);
    const lineage = this.#knownLineages.get(ref) ?? this.lineages.of(type, typeArguments);
    this.#knownLineages.set(ref, lineage);
    return lineage;
  }

  /** The modules whose text matches, found without parsing any. */
  search(pattern: RegExp): PythonModule[] {
    const found =
      this.#searches.get(pattern.source) ??
      [...this.modules.byName.values()].filter((module) => pattern.test(this.textOf(module)));
    this.#searches.set(pattern.source, found);
    return found;
  }
}

/** Where it is defined, as in `acme._client.Client.send`. */
export function pathOfEntity(entity: Entity): string {
  return entity.kind === 'defined' ? `${pathOfEntity(entity.scope)}.${entity.name}` : entity.name;
}

/** Matches a name as a whole string literal. */
export function quotedName(name: string): RegExp {
  return new RegExp(`["']${name}["']`);
}
