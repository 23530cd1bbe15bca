// Which members code reads from what, going by names alone. It is a guess, which a run then tests.

import type { Span } from '../../languages/places.ts';
import type { Node, NodeOf } from '../../languages/tree.ts';
import { finalName, keyText, type Outline } from './outline.ts';

/** What the code does with every variable or member of one name. */
export interface NameUse {
  /** The members that are read from it. */
  members: Set<string>;
  /** The keys of the objects and types that are written out for it, as in `metadata: { plan }`. */
  given: Set<string>;
  /** The functions that it is passed to, by their last name and by their last two, as in `Date.parse`. */
  passedTo: Set<string>;
  isList: boolean;
  /** It is multiplied or divided. */
  isScaled: boolean;
}

/** The name of what `response.json()` gives. */
export const RESPONSE_BODY = 'json';

const LIST_METHOD = /^(map|flatMap|forEach|filter|find|some|every|reduce|join|sort|at)$/;

/** A value that goes by `name`, or is an item of the list that does. */
interface Named {
  name: string;
  isItem: boolean;
}

const asItem = ({ name }: Named): Named => ({ name, isItem: true });

/** The key of `a.get('key')`. */
function keyGot({ callee, args }: NodeOf<'call'>): string | undefined {
  return callee.kind === 'member' && finalName(callee) === 'get' ? keyText(args[0]) : undefined;
}

/** The names that an expression's value may go by. */
function namesOf(outline: Outline, node: Node): Named[] {
  const of = (...parts: Node[]) => parts.flatMap((part) => namesOf(outline, part));
  const named = (name: string) => [{ name, isItem: false }];
  switch (node.kind) {
    case 'name': {
      // The lowering's own variables hold what a pattern takes apart. A parameter that is a pattern goes by its place.
      const held = node.name.startsWith('%') ? outline.assignedTo(node)[0] : undefined;
      if (held?.kind === 'either' && held.parts.length === 0)
        return named(`${node.name} ${outline.file} ${held.start}`);
      return held ? of(held) : named(node.name);
    }
    case 'member': {
      const key = keyText(node.key);
      return key === undefined ? of(node.object).map(asItem) : named(key);
    }
    case 'call': {
      const key = finalName(node.callee) === RESPONSE_BODY ? RESPONSE_BODY : keyGot(node);
      if (key !== undefined) return named(key);
      // A plain function, such as `sorted` or `dict`, often gives back what it was given.
      const isConversion =
        node.callee.kind === 'name' || /^(parse|stringify|loads)$/.test(finalName(node.callee) ?? '');
      return isConversion ? of(...node.args) : [];
    }
    case 'element':
      return of(node.of).map(asItem);
    case 'cast':
      return of(node.value);
    case 'or':
      return of(node.left, node.right);
    case 'and':
      return of(node.right);
    case 'if':
      return of(node.whenTrue, node.whenFalse);
    case 'either':
      return of(...node.parts);
    case 'object':
      return of(...node.properties.flatMap(({ key, value }) => (key ? [] : value)));
    default:
      return [];
  }
}

/** `a` for `a.replace(…).trim()` and for `a + 'Z'`. */
function subjectOf(node: Node): Node {
  if (node.kind === 'text' && node.parts[0]) return subjectOf(node.parts[0]);
  const isMethod = node.kind === 'call' && keyGot(node) === undefined;
  return isMethod && node.callee.kind === 'member' ? subjectOf(node.callee.object) : node;
}

/** The name that the expression at `span` goes by, as `items` for `order.items[0]`. */
export function holderName(outline: Outline, { start, end }: Span): string | undefined {
  const read = outline.all('member').find(({ object }) => object.start === start && object.end === end)?.object;
  const node = read ?? outline.all('name').find((name) => name.start === start && name.end === end);
  return node && namesOf(outline, node)[0]?.name;
}

function calleeNames(callee: Node): string[] {
  const name = finalName(callee) ?? '';
  return callee.kind === 'member' ? [name, `${finalName(callee.object)}.${name}`] : [name];
}

export class NameUses {
  readonly #uses = new Map<string, NameUse>();
  /** Variables, each with a value that it was given. */
  readonly #aliases: [variable: string, source: Named][] = [];

  constructor(outlines: Outline[]) {
    for (const outline of outlines) this.#read(outline);
    for (const [variable, { name, isItem }] of this.#aliases.reverse()) {
      for (const member of this.of(variable).members) this.of(name).members.add(member);
      this.of(name).isList ||= !isItem && this.of(variable).isList;
    }
  }

  of(name: string): NameUse {
    const use = this.#uses.get(name) ?? {
      members: new Set(),
      given: new Set(),
      passedTo: new Set(),
      isList: false,
      isScaled: false,
    };
    this.#uses.set(name, use);
    return use;
  }

  #read(outline: Outline): void {
    const usesOf = (node: Node) => namesOf(outline, node).map(({ name }) => this.of(name));
    const callees = new Set(outline.all('call').map(({ callee }) => callee));
    const members = outline.all('member').filter((node) => !callees.has(node) && !/^(import|type)$/.test(node.style));
    const reads = [
      ...members.map(({ object, key }) => ({ object, key: keyText(key), at: key.start })),
      ...outline.all('element').map(({ of, end }) => ({ object: of, key: undefined, at: end })),
      ...outline.all('call').flatMap((call) => {
        const key = keyGot(call);
        return key && call.callee.kind === 'member' ? { object: call.callee.object, key, at: call.callee.end } : [];
      }),
    ];
    for (const { object, key } of reads.sort((a, b) => a.at - b.at)) {
      for (const use of usesOf(object)) {
        if (key === undefined || key === 'length') use.isList = true;
        else use.members.add(key);
      }
    }
    for (const { parts, operator = '' } of outline.all('derived')) {
      if (/^(\*|\/\/?)$/.test(operator)) for (const use of parts.flatMap(usesOf)) use.isScaled = true;
    }
    for (const { callee, args } of outline.all('call')) {
      for (const use of args.map(subjectOf).flatMap(usesOf))
        for (const name of calleeNames(callee)) use.passedTo.add(name);
    }
    for (const { kind, target, value } of outline.bindings) {
      const key = kind === 'property' ? keyText(target) : undefined;
      if (key === undefined || value.kind !== 'object') continue;
      for (const inner of value.properties.flatMap((property) => keyText(property.key) ?? []))
        this.of(key).given.add(inner);
    }
    this.#readVariables(outline);
  }

  #readVariables(outline: Outline): void {
    const variables = outline.all('assign').flatMap(({ target, value }) => {
      const isOwn = target.kind === 'name' && !target.name.startsWith('%');
      return isOwn ? { name: target.name, sources: namesOf(outline, value), at: target.start } : [];
    });
    for (const { callee, args } of outline.all('call')) {
      const method = finalName(callee) ?? '';
      if (callee.kind !== 'member' || !LIST_METHOD.test(method)) continue;
      const sources = namesOf(outline, callee.object).map(asItem);
      for (const { name } of sources) this.of(name).isList = true;
      const [callback] = args;
      if (callback?.kind !== 'function') continue;
      const item = callback.parameters[method === 'reduce' ? 1 : 0];
      const name = item?.name.startsWith('%') ? `${item.name} ${outline.file} ${callback.start}` : item?.name;
      if (name) variables.push({ name, sources, at: callback.start });
    }
    for (const { name, sources } of variables.sort((a, b) => a.at - b.at)) {
      for (const source of sources) this.#aliases.push([name, source]);
    }
  }
}
