// What may take the place of a name that a release has lost.

import { isRemovalStub } from '../../../../diff/sdk/python/exports.ts';
import { lastPart } from '../../../../diff/sdk/python/expression.ts';
import type { Class } from '../../../../diff/sdk/python/lineage.ts';
import { type Defined, isClass, isPublicName, type PythonModule } from '../../../../diff/sdk/python/modules.ts';
import { folded, singularWordsOf } from '../../../../text/names.ts';
import type { PythonRelease } from './release.ts';

export interface Successor {
  /** The shortest path that imports it. */
  path: string;
  entity: Defined | PythonModule;
}

const MOST = 3;

function overlap(some: readonly string[], others: readonly string[]): number {
  const shared = new Set(some.filter((word) => others.includes(word))).size;
  return shared / new Set([...some, ...others]).size;
}

function best<Item>(items: Iterable<Item>, score: (item: Item) => number): Item[] {
  const scored = [...items].map((item) => ({ item, points: score(item) })).filter(({ points }) => points > 0);
  return scored
    .sort((a, b) => b.points - a.points)
    .slice(0, MOST)
    .map(({ item }) => item);
}

/** The public names that are spelt most like `name`. */
export function nearNames(name: string, names: Iterable<string>): string[] {
  return best(new Set(names), (other) => {
    if (other === name || !isPublicName(other)) return 0;
    if (folded(other) === folded(name)) return 2;
    const [words, otherWords] = [singularWordsOf(name), singularWordsOf(other)];
    // `thumb` is short for `thumbnail`.
    const spelt = otherWords.map((word) => words.find((short) => short.length > 2 && word.startsWith(short)) ?? word);
    const shared = overlap(words, spelt);
    return shared >= 0.5 ? shared : 0;
  });
}

export function memberNamesOf(release: PythonRelease, type: Class): string[] {
  return release
    .lineageOf(type)
    .chain.flatMap((ancestor) => [...ancestor.type.declaration.names.keys()].filter(isPublicName));
}

export class Successors {
  readonly #found = new Map<string, Successor[]>();

  constructor(
    private readonly old: PythonRelease,
    private readonly next: PythonRelease,
  ) {}

  /** For the dotted path of a module, or of a name in one. The likeliest first. */
  of(path: string): Successor[] {
    const found = this.#found.get(path) ?? this.#search(path);
    this.#found.set(path, found);
    return found;
  }

  #search(path: string): Successor[] {
    const name = lastPart(path);
    const home = this.old.modules.byName.get(path.slice(0, -name.length - 1));
    const former = (home && this.old.modules.attribute(home, name)) ?? this.old.modules.byName.get(path);
    const closeness = (successor: Successor) => 1 + overlap(path.split('.'), successor.path.split('.'));
    if (former?.kind === 'module') {
      const modules = [...this.next.modules.byName.values()].filter((module) => lastPart(module.name) === name);
      return best(
        modules.map((entity) => ({ path: entity.name, entity })),
        closeness,
      );
    }
    const definition = new RegExp(String.raw`^(?:(?:class|def|async def) ${name}\b|${name} *[:=])`, 'm');
    const moved = best(
      this.next.search(definition).flatMap((module) => this.#exported(module, name)),
      closeness,
    );
    if (moved.length > 0 || former?.kind !== 'defined') return moved;

    const packages = [path.slice(0, -name.length - 1), ...this.next.topNames];
    const offered = [...new Set(packages)].flatMap((module) => this.next.modules.byName.get(module) ?? []);
    const words = singularWordsOf(name);
    const candidates = offered.flatMap((module) =>
      [...new Set([...module.outline.names.keys(), ...this.next.modules.starNames(module)])]
        .filter((other) => isPublicName(other) && overlap(words, singularWordsOf(other)) >= 1 / 3)
        .flatMap((other) => this.#exported(module, other)),
    );
    return best(candidates, ({ entity }) => this.#likeness(former, entity));
  }

  /** A class must keep some of the members or all of the words, and anything else half of the words. */
  #likeness(former: Defined, entity: Successor['entity']): number {
    if (entity.kind !== 'defined' || entity.declaration.kind !== former.declaration.kind) return 0;
    const [words, otherWords] = [singularWordsOf(former.name), singularWordsOf(entity.name)];
    const spelling = overlap(words, otherWords);
    if (!isClass(former) || !isClass(entity)) return spelling >= 0.5 ? spelling : 0;
    const members = memberNamesOf(this.next, entity);
    const kept = memberNamesOf(this.old, former).filter((name) => members.includes(name)).length;
    const isPart = words.every((word) => otherWords.includes(word)) || otherWords.every((word) => words.includes(word));
    return kept > 0 || isPart ? spelling + Math.min(kept, 1) : 0;
  }

  #exported(module: PythonModule, name: string): Successor[] {
    const { modules } = this.next;
    const entity = modules.attribute(module, name);
    if (entity?.kind !== 'defined' || isRemovalStub(modules, entity)) return [];
    const parts = module.name.split('.');
    const above = parts.flatMap((_, index) => modules.byName.get(parts.slice(0, index + 1).join('.')) ?? []);
    const shallowest = above.find((other) => modules.attribute(other, name) === entity) ?? module;
    return [{ path: `${shallowest.name}.${name}`, entity }];
  }
}
