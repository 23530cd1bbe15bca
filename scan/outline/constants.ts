// What an expression holds, where that can be told without running anything: through variables, objects, enums,
// classes and the repository's own imports.
import { semanticsOf } from '../../languages/languages.ts';
import type { Node, NodeOf } from '../../languages/tree.ts';
import { finalName, keyText, type Outline } from './outline.ts';
import type { Outlines } from './outlines.ts';

/** Where a constant is written. `start` and `end` are offsets into the file's text, and take in any quotes. */
export interface WrittenAt {
  file: string;
  line: number;
  start: number;
  end: number;
}

/** One of the values that an expression may have. */
export type ConstantText =
  | { kind: 'text'; text: string; writtenAt: WrittenAt }
  /** `null`, `undefined` or `None`. */
  | { kind: 'nothing' }
  /** Something of a package, as `ApiVersion.July25` is. `path` leads to it from the module. */
  | { kind: 'imported'; specifier: string; path: string[]; writtenAt: WrittenAt }
  | { kind: 'unknown' };

/** What has members of its own, and so is only met on the way to a constant. */
type Holder = { kind: 'module'; file: string } | { kind: 'holder'; outline: Outline; node: NodeOf<'object' | 'class'> };
type Traced = ConstantText | Holder;

const UNKNOWN: ConstantText[] = [{ kind: 'unknown' }];
const SETTINGS = /settings|config|constants/i;
/** With an underscore, unlike `JSON` and `URL`. */
const UPPER_CASE = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/;
const MOST_STEPS = 2000;
/** Their second argument is the value of a setting that is not set. */
const READS_SETTING = /^(get|getenv|env|str|config|getattr)$/;

/**
 * Every value that `node` may have. `process.env.VERSION ?? '2'` gives an unknown value and the text `2`.
 * Types are no values: an annotated constant is its value.
 */
export function constantsAt(outlines: Outlines, outline: Outline, node: Node): ConstantText[] {
  return asConstants(new Tracer(outlines, true).trace(outline, node));
}

/** The same without parsing another file: what comes from one is unknown. */
export function localConstantsAt(outlines: Outlines, outline: Outline, node: Node): ConstantText[] {
  return asConstants(new Tracer(outlines, false).trace(outline, node));
}

/** The values of a property of the object that `node` is. Empty unless that property is seen to be written. */
export function propertyConstantsAt(outlines: Outlines, outline: Outline, node: Node, key: string): ConstantText[] {
  const found = new Tracer(outlines, true).property(outline, node, key);
  return found.length > 0 ? asConstants(found) : [];
}

function asConstants(traced: Traced[]): ConstantText[] {
  if (traced.length === 0) return UNKNOWN;
  return traced.map((found) => (found.kind === 'module' || found.kind === 'holder' ? { kind: 'unknown' } : found));
}

function writtenAt(outline: Outline, { start, end }: Node): WrittenAt {
  return { file: outline.file, line: outline.lineAt(start), start, end };
}

class Tracer {
  #steps = 0;
  /** What is being traced, so that `a = a || 'x'` and files that import each other come to an end. */
  readonly #open = new Set<Node | string>();

  constructor(
    private readonly outlines: Outlines,
    private readonly crossesFiles: boolean,
  ) {}

  trace(outline: Outline, node: Node): Traced[] {
    return this.#once(node, () => this.#valuesOf(outline, node));
  }

  property(outline: Outline, node: Node, key: string): Traced[] {
    return this.trace(outline, node).flatMap((found) => {
      if (found.kind !== 'holder' || found.node.kind !== 'object') return [];
      const { properties } = found.node;
      const given = properties.map(({ key: other, value }) => {
        if (other) return keyText(other) === key ? this.trace(found.outline, value) : [];
        return this.#once(`${found.outline.file} ${value.start}`, () => this.property(found.outline, value, key));
      });
      return given.findLast((values) => values.length > 0) ?? [];
    });
  }

  #once(key: Node | string, work: () => Traced[]): Traced[] {
    if (this.#open.has(key)) return [];
    if (this.#steps++ > MOST_STEPS) return UNKNOWN;
    this.#open.add(key);
    const found = work();
    this.#open.delete(key);
    return found;
  }

  #any(outline: Outline, nodes: Node[]): Traced[] {
    return nodes.flatMap((node) => this.trace(outline, node));
  }

  #valuesOf(outline: Outline, node: Node): Traced[] {
    const anyOf = (nodes: Node[]) => (nodes.length > 0 ? this.#any(outline, nodes) : UNKNOWN);
    switch (node.kind) {
      case 'literal':
        if (node.value === null) return [{ kind: 'nothing' }];
        return [{ kind: 'text', text: String(node.value), writtenAt: writtenAt(outline, node) }];
      case 'name': {
        const assigned = outline.assignedTo(node);
        return assigned.length > 0 ? anyOf(assigned) : this.#setting(node.name);
      }
      case 'cast':
        return anyOf([node.value]);
      case 'either':
        return anyOf(node.parts);
      case 'if':
        return anyOf([node.whenTrue, node.whenFalse]);
      case 'or': {
        const left = anyOf([node.left]).filter(({ kind }) => kind !== 'nothing');
        return left.length > 0 && left.every(({ kind }) => kind === 'text') ? left : [...left, ...anyOf([node.right])];
      }
      case 'object':
      case 'class':
        return [{ kind: 'holder', outline, node }];
      case 'import': {
        const { repository } = this.outlines;
        const file = repository.resolve(outline.file, node.specifier);
        if (file !== undefined) return this.crossesFiles ? [{ kind: 'module', file }] : UNKNOWN;
        const { name, members } = repository.packageOf(outline.file, node.specifier);
        return [{ kind: 'imported', specifier: name, path: members, writtenAt: writtenAt(outline, node) }];
      }
      case 'member':
        return this.#member(outline, node);
      case 'call':
        return this.#call(outline, node);
      case 'text':
        return this.#joined(outline, node);
      default:
        return UNKNOWN;
    }
  }

  #joined(outline: Outline, node: NodeOf<'text'>): Traced[] {
    const parts = node.parts.map((part) => this.trace(outline, part));
    const texts = parts.flatMap(([only, other]) => (only?.kind === 'text' && !other ? only : []));
    if (texts.length < parts.length) return UNKNOWN;
    const [sole, ...others] = texts.filter(({ text }) => text !== '');
    if (sole && others.length === 0) return [sole];
    return [{ kind: 'text', text: texts.map(({ text }) => text).join(''), writtenAt: writtenAt(outline, node) }];
  }

  #call(outline: Outline, { callee, args, keywords }: NodeOf<'call'>): Traced[] {
    const name = finalName(callee) ?? '';
    if (name === 'freeze') return this.#any(outline, args);
    if (READS_SETTING.test(name)) {
      const named =
        keywords?.kind === 'object' ? keywords.properties.filter(({ key }) => keyText(key) === 'default') : [];
      const fallbacks = [...args.slice(1).slice(-1), ...named.map(({ value }) => value)];
      return [...UNKNOWN, ...this.#any(outline, fallbacks)];
    }
    // An instance has its class's fields, unless it is given others. A class with a base may fill them in any way.
    return this.trace(outline, callee).flatMap((made) => {
      if (made.kind !== 'holder' || made.node.kind !== 'class') return UNKNOWN;
      return args.length > 0 || keywords || made.node.bases.length > 0 ? [made, ...UNKNOWN] : made;
    });
  }

  #member(outline: Outline, node: NodeOf<'member'>): Traced[] {
    const key = keyText(node.key);
    if (key === undefined) return UNKNOWN;
    const { object } = node;
    const isThis = (part: Node): boolean =>
      part.kind === 'name' && (part.name === 'this' || outline.assignedTo(part).some((it) => finalName(it) === 'this'));
    const isSame = (other: Node) =>
      isThis(object) ? isThis(other) : other.kind === 'name' && object.kind === 'name' && other.name === object.name;
    const later = outline.assignedToMember(key).flatMap((write) => (isSame(write.object) ? write.value : []));
    const classAround = () => outline.all('class').filter(({ start, end }) => start <= node.start && node.end <= end);
    const holders = this.#any(outline, isThis(object) ? classAround().slice(-1) : [object]);
    const isOpaque = holders.every(({ kind }) => kind === 'unknown' || kind === 'imported');
    // What looks like a package may be an alias that only a bundler's settings define.
    const mayBeAlias =
      node.style === 'import' &&
      this.crossesFiles &&
      holders.every((it) => it.kind === 'imported' && !this.outlines.sdks.includes(it.specifier));
    const isSetting = mayBeAlias || SETTINGS.test(finalName(object) ?? '');
    if (isOpaque && isSetting && UPPER_CASE.test(key)) return this.#setting(key);
    const found = [
      ...holders.flatMap((holder) => this.#memberOf(holder, key, writtenAt(outline, node))),
      ...this.#any(outline, later),
    ];
    return found.length > 0 ? found : UNKNOWN;
  }

  /** A framework's settings come from a file that no import names, so every file that assigns the name counts. */
  #setting(name: string): Traced[] {
    if (!this.crossesFiles || !UPPER_CASE.test(name)) return UNKNOWN;
    const found = this.outlines
      .where(this.outlines.repository.files, (text) => text.includes(name))
      .flatMap((outline) => {
        const fields = outline.all('class').flatMap(({ members }) => members.filter((field) => field.name === name));
        return this.#any(outline, [...outline.assignedAtTop(name), ...fields.map(({ value }) => value)]);
      });
    return found.length > 0 ? found : UNKNOWN;
  }

  /** Empty where the holder surely has no such member. */
  #memberOf(holder: Traced, key: string, at: WrittenAt): Traced[] {
    if (holder.kind === 'module')
      return this.#once(`${holder.file}\n${key}`, () => this.#exported(holder.file, key, at));
    if (holder.kind === 'imported') return [{ ...holder, path: [...holder.path, key], writtenAt: at }];
    // A member of Python's Enum holds its text as `value`.
    if (holder.kind === 'text' && key === 'value') return [holder];
    if (holder.kind !== 'holder') return holder.kind === 'nothing' ? [] : UNKNOWN;
    const { outline, node } = holder;
    const inherited = (from: Node) => this.trace(outline, from).flatMap((other) => this.#memberOf(other, key, at));
    if (node.kind === 'class') {
      const own = node.members.filter(({ name }) => name === key).map(({ value }) => value);
      return own.length > 0 ? this.#any(outline, own) : node.bases.flatMap(inherited);
    }
    const last = node.properties.findLastIndex((property) => keyText(property.key) === key);
    return node.properties
      .slice(Math.max(last, 0))
      .flatMap(({ key: other, value }) =>
        !other ? inherited(value) : keyText(other) === key ? this.trace(outline, value) : [],
      );
  }

  #exported(file: string, key: string, at: WrittenAt): Traced[] {
    const outline = this.outlines.of(file);
    const isExports = (node: Node) => finalName(node) === 'exports';
    const assignments = outline.all('assign');
    const named = assignments.filter(
      ({ target }) => target.kind === 'member' && isExports(target.object) && keyText(target.key) === key,
    );
    if (named.length > 0) return named.flatMap(({ value }) => this.trace(outline, value));
    const whole = assignments.filter(({ target }) => isExports(target)).map(({ value }) => value);
    const atTop = semanticsOf(file)?.exportsAllVariables ? outline.assignedAtTop(key) : [];
    if (atTop.length > 0) return this.#any(outline, atTop);
    const submodule = this.outlines.repository.submodule(file, key);
    if (submodule) return [{ kind: 'module', file: submodule }];
    // `export * from` and `import *` are lowered to `Object.assign`.
    const merged = outline
      .all('call')
      .filter(
        ({ callee, args: [into] }) =>
          finalName(callee) === 'assign' && /^(exports|%namespace)$/.test((into && finalName(into)) ?? ''),
      )
      .flatMap(({ args }) => args.slice(1));
    if (key === 'default') return whole.length > 0 ? this.#any(outline, whole) : UNKNOWN;
    const holders = this.#any(outline, [...whole, ...merged]);
    const found = holders.flatMap((holder) => this.#memberOf(holder, key, at));
    return outline.isPartial ? [...found, ...UNKNOWN] : found;
  }
}
