// Where a removed property went. A wrong guess would mislead a repair, so each needs evidence and a single candidate.
import type { Replacement } from '../../../schema/changespec.ts';
import { keywordOf, type Shape, type Shapes, subschemas } from '../model/shape.ts';
import { typesOf, variantsOf } from '../model/variants.ts';
import type { Node } from '../read/node.ts';
import type { Pair, Walk } from './walk.ts';

export interface Move {
  replacement: Replacement;
  node: Node;
}

interface Member {
  name: string;
  /** Relative to the owner, with `[]` for each list. */
  path: string;
  shape: Shape;
  node: Node;
  description: string;
}

const DEEPEST = 3;
const MOST_SEARCHED = 200;
/** Nearly every object has these, so finding one further down shows nothing by itself. */
const COMMONPLACE =
  /^(id|type|object|kind|name|title|description|url|status|state|value|data|metadata|created|updated)(at)?$/;

/** Without case or punctuation: `fileIds`, `file_ids` and `file_ids[]` are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export function findMoves(walk: Walk, pair: Pair, removed: string[], added: string[]): Map<string, Move> {
  const moves = new Map<string, Move>();
  if (removed.length === 0) return moves;
  const gone = removed.flatMap((name) => memberOf(walk.old, pair.oldShape, name) ?? []);
  const come = added.flatMap((name) => memberOf(walk.next, pair.nextShape, name) ?? []);
  const respelled = new Map(come.map((member) => [plainName(member.name), member]));
  const below = newcomersBelow(walk, pair, new Set(removed));
  // Between two different things, names that agree are a coincidence.
  const isAnother =
    pair.oldShape.name !== pair.nextShape.name && added.length > removed.length / 2 && removed.length > 3;
  const canCrossCheck = gone.length * come.length <= MOST_SEARCHED ** 2;

  for (const old of gone) {
    const hasSameType = (next: Member) => kindOf(walk.old, old.shape) === kindOf(walk.next, next.shape);
    const readsTheSame = (next: Member) => old.description !== '' && old.description === next.description;
    const renamed = (isSame: (old: Member, next: Member) => boolean) => {
      const next = canCrossCheck
        ? only(come.filter((member) => isSame(old, member) && hasSameType(member)))
        : undefined;
      return next && only(gone.filter((member) => isSame(member, next))) ? next : undefined;
    };
    const deeper = below.get(old.name)?.filter(hasSameType) ?? [];
    const found =
      respelled.get(plainName(old.name)) ??
      nearest(deeper.filter(readsTheSame)) ??
      renamed((a, b) => a.description !== '' && a.description === b.description) ??
      (isAnother || COMMONPLACE.test(plainName(old.name)) ? undefined : nearest(deeper)) ??
      successorNamedBy(walk, pair, old) ??
      (isAnother ? undefined : renamed(sharesWords));
    if (!found) continue;
    const cardinality = found.path !== found.name && found.path.includes('[].') ? 'many' : 'one';
    moves.set(old.name, { node: found.node, replacement: { path: found.path, cardinality } });
  }
  return moves;
}

function memberOf(shapes: Shapes, owner: Shape, name: string, prefix = ''): Member | undefined {
  const declarations = owner.properties.get(name);
  const node = declarations?.[0];
  if (!node) return undefined;
  const shape = shapes.of(declarations);
  return { name, path: prefix + name, shape, node, description: String(keywordOf(shape, 'description') ?? '').trim() };
}

/** Members with one of the `wanted` names that are new somewhere beneath the owner. */
function newcomersBelow(walk: Walk, pair: Pair, wanted: Set<string>): Map<string, Member[]> {
  const found = new Map<string, Member[]>();
  const seen = new Set([pair.nextShape]);
  const queue = [{ old: pair.oldShape as Shape | undefined, next: pair.nextShape, prefix: '', depth: 0 }];
  for (const { old, next, prefix, depth } of queue) {
    // The old object itself may have been put inside an envelope.
    const isWrapped = depth > 0 && next.name === pair.oldShape.name;
    const earlier = old ?? (next.name === undefined || isWrapped ? undefined : walk.old.named(next.name));
    for (const [name, declarations] of next.properties) {
      const member =
        depth > 0 && wanted.has(name) && !earlier?.properties.has(name) && memberOf(walk.next, next, name, prefix);
      if (member) found.set(name, [...(found.get(name) ?? []), member]);
      if (depth === DEEPEST || queue.length >= MOST_SEARCHED) continue;
      const inner = embedded(walk.next, declarations);
      if (!inner || seen.has(inner.shape)) continue;
      seen.add(inner.shape);
      const before = embedded(walk.old, earlier?.properties.get(name))?.shape;
      queue.push({ old: before, next: inner.shape, prefix: `${prefix}${name}${inner.lists}.`, depth: depth + 1 });
    }
  }
  return found;
}

/** The object that a member always holds, directly or in a list. One that may be a mere id is another resource. */
function embedded(shapes: Shapes, declarations: Node[] | undefined): { shape: Shape; lists: string } | undefined {
  if (!declarations) return undefined;
  const shape = shapes.of(declarations);
  const items = subschemas(shape, 'items');
  const inner = items.length > 0 ? shapes.of(items) : shape;
  return inner.properties.size > 0 ? { shape: inner, lists: inner === shape ? '' : '[]' } : undefined;
}

/** As in "Deprecated: use `latest_charge` instead". */
function successorNamedBy(walk: Walk, pair: Pair, old: Member): Member | undefined {
  const name = /\b(?:use|in favou?r of|replaced (?:by|with)) (?:the )?`([\w-]+)`/i.exec(old.description)?.[1];
  const isNotice = keywordOf(old.shape, 'deprecated') === true || /deprecated/i.test(old.description);
  return name && isNotice ? memberOf(walk.next, pair.nextShape, name) : undefined;
}

/** One name is the other with one word more, or its plural. */
function sharesWords(old: Member, next: Member): boolean {
  const [fewer = [], more = []] = [old, next].map(({ name }) => wordsOf(name)).sort((a, b) => a.length - b.length);
  return more.length - fewer.length <= 1 && fewer.at(-1) === more.at(-1) && fewer.every((word) => more.includes(word));
}

function wordsOf(name: string): string[] {
  return name.split(/[\W_]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase().replace(/s$/, ''));
}

function kindOf(shapes: Shapes, shape: Shape): string {
  const items = variantsOf(shapes, shape).flatMap((variant) => subschemas(variant, 'items'));
  return `${typesOf(shapes, shape)} of ${items[0] && typesOf(shapes, shapes.of([items[0]]))}`;
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** `members` are in the order of their depth. */
function nearest(members: Member[]): Member | undefined {
  const depthOf = (member?: Member) => member?.path.split('.').length;
  return only(members.filter((member) => depthOf(member) === depthOf(members[0])));
}
