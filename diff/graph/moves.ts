// Where a removed member went. Each inference answers only when exactly one candidate fits.
import type { Replacement } from '../../schema/changespec.ts';
import type { Member, ObjectType, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { kindOf, membersNamed, objectsOf, own, variantsOf } from './resolve.ts';

/** An object in one version of an API. */
export interface Holder {
  graph: TypeGraph;
  object: ObjectType;
}

/** A place below the holder, in both versions. `gaps` counts the members on the way that may be absent or null. */
interface Step {
  path: string;
  before: TypeRef;
  after: ObjectType[];
  gaps: number;
}

const MAX_MOVE_DEPTH = 3;
/** Nearly every object has these, so meeting one below proves nothing. */
const COMMON_NAMES = new Set(['id', 'type', 'object', 'name', 'status', 'data', 'metadata', 'url', 'description']);

/** `created_at`, `createdAt` and `CreatedAT` have one spelling. */
export function spelling(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, '');
}

export function only<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

function presentVariants(graph: TypeGraph, type: TypeRef) {
  return variantsOf(graph, type).filter((variant) => variant.type !== 'null');
}

function elementsOf(graph: TypeGraph, type: TypeRef): TypeRef[] {
  return variantsOf(graph, type).flatMap(({ type }) =>
    typeof type === 'object' && 'array' in type ? [type.array] : [],
  );
}

function sharesKind(oldGraph: TypeGraph, old: TypeRef, graph: TypeGraph, next: TypeRef): boolean {
  const kinds = new Set(presentVariants(oldGraph, old).map(({ type }) => kindOf(type)));
  return presentVariants(graph, next).some(({ type }) => kinds.has(kindOf(type)));
}

function sharesObject(oldGraph: TypeGraph, old: TypeRef, graph: TypeGraph, next: TypeRef): boolean {
  const names = (from: TypeGraph, type: TypeRef) =>
    objectsOf(from, type).flatMap(({ name }) => name?.split('.').at(-1) ?? []);
  return names(oldGraph, old).some((name) => names(graph, next).includes(name));
}

/** What a member always holds, or holds a list of. A field that may be a mere id leads to another resource. */
function contentOf(graph: TypeGraph, type: TypeRef): { type: TypeRef; suffix: string } | undefined {
  const elements = elementsOf(graph, type);
  const content = elements.length > 0 ? { union: elements } : type;
  const objects = objectsOf(graph, content);
  const isData = objects.every(({ type }) => !type.calls);
  if (!isData || objects.length < presentVariants(graph, content).length) return undefined;
  return { type: content, suffix: elements.length > 0 ? '[]' : '' };
}

function replacementAt(path: string): Replacement {
  return { path, cardinality: path.includes('[]') ? 'many' : 'one' };
}

/** The nearest place below `next` where the member has newly appeared, as in `items.data[].period_end`. */
export function findMove(old: Holder, next: Holder, name: string): Replacement | undefined {
  const removed = own(old.object.members, name);
  if (!removed || COMMON_NAMES.has(name)) return undefined;
  const fits = (member: Member) => sharesKind(old.graph, removed.type, next.graph, member.type);
  // A member that stood there already counts only if it is close by, and its type is a namesake made for that place.
  const isCopy = (type: TypeRef) =>
    sharesObject(old.graph, removed.type, next.graph, type) &&
    objectsOf(old.graph, removed.type).every(({ name = '' }) => !own(next.graph.types, name));
  let copies: { path: string }[] = [];
  const seen = new Set([next.object]);
  let level: Step[] = [{ path: '', before: old.object, after: [next.object], gaps: 0 }];
  for (let depth = 0; depth < MAX_MOVE_DEPTH; depth += 1) {
    level = level.flatMap(({ path, before, after, gaps }) =>
      after
        .flatMap((object) => Object.entries(object.members))
        .flatMap(([key, member]) => {
          const content = contentOf(next.graph, member.type);
          if (!content) return [];
          const earlier = { union: membersNamed(old.graph, before, key).map(({ type }) => type) };
          const objects = objectsOf(next.graph, content.type).map(({ type }) => type);
          return {
            path: `${path}${key}${content.suffix}.`,
            before: { union: [earlier, ...elementsOf(old.graph, earlier)] },
            after: objects.filter((object) => !seen.has(object)),
            gaps:
              gaps + Number(member.optional || variantsOf(next.graph, member.type).some(({ type }) => type === 'null')),
          };
        }),
    );
    for (const object of level.flatMap(({ after }) => after)) seen.add(object);
    const found = level.flatMap(({ path, before, after, gaps }) => {
      const members = membersNamed(next.graph, { union: after }, name).filter(fits);
      return members.map(({ type }) => ({
        path: path + name,
        gaps,
        type,
        isNew: !membersNamed(old.graph, before, name).length,
      }));
    });
    const gained = found.filter(({ isNew }) => isNew);
    const fewest = Math.min(...gained.map(({ gaps }) => gaps));
    const surest = new Set(gained.filter(({ gaps }) => gaps === fewest).map(({ path }) => path));
    if (surest.size > 0) return only([...surest].map(replacementAt));
    if (depth === 0) copies = found.filter(({ type }) => isCopy(type));
  }
  return only(copies.map(({ path }) => replacementAt(path)));
}

/** A sibling that took the member's place: one that its deprecation notice names, a new spelling, or its plural. */
export function findRename(old: Holder, next: Holder, name: string): Replacement | undefined {
  const removed = own(old.object.members, name);
  if (!removed) return undefined;
  const added = Object.entries(next.object.members).filter(([key]) => !own(old.object.members, key));
  const respelled = only(added.filter(([key]) => spelling(key) === spelling(name)));
  if (respelled) return replacementAt(respelled[0]);
  const advice =
    /(?:\buse|favou?r of|replaced (?:by|with)|renamed to)\s+(?:the\s+)?(?:\{@link\s+)?[`'"[]*([\w$]+)(?![\w$]|\.\w)/i;
  const advised = advice.exec(removed.deprecated ?? '')?.[1];
  if (advised && own(next.object.members, advised)) return replacementAt(advised);
  const plural = own(next.object.members, `${name}s`);
  const shares = own(old.object.members, `${name}s`) ? sharesObject : sharesKind;
  const isList = plural && shares(old.graph, removed.type, next.graph, { union: elementsOf(next.graph, plural.type) });
  return isList ? replacementAt(`${name}s[]`) : undefined;
}
