// What a trail is to one spec.

import type { PlainType } from '../../diff/graph/resolve.ts';
import { isObject, literalOf, own, variantsOf } from '../../diff/graph/resolve.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Ecosystem } from '../../schema/provider.ts';
import type { Member, ObjectType, TypeRef } from '../../schema/type-graph.ts';
import { folded } from '../../text/names.ts';
import type { Tag } from '../values/facts.ts';
import type { Api } from './api.ts';
import type { Position } from './changes.ts';

export type Shape =
  | Typed
  /** Part of an SDK, known by the members that lead to it from its module or a client. */
  | { kind: 'sdk'; ecosystem?: Ecosystem; module: string; path: string[]; isClient: boolean; isGuess?: boolean }
  /** A webhook's body, or a part of it on the way to the payload or the event type. */
  | { kind: 'event'; path: string[] }
  /** The request that brings a webhook. */
  | { kind: 'request' }
  /** An event's payload that no guard narrows, or one whose type the spec does not know. */
  | { kind: 'payload'; isGuarded: boolean }
  /** A payload that a guard shows to be of a type that no change reaches. It outranks a cast. */
  | { kind: 'unaffected' }
  /** An HTTP client's response, or the way from it to the body. */
  | { kind: 'response'; body: Shape[] }
  /** A removed class, one of its instances, or one of their members. */
  | { kind: 'gone'; change: Change; isInstance?: boolean }
  /** What a removed call gave. `isEnvelope` where that wrapped the API's answer in something of the SDK's own. */
  | { kind: 'result'; change: Change; isEnvelope: boolean };

export interface Typed extends Position {
  kind: 'typed';
  type: PlainType;
  /** It is text, unless the request asked for the object in its place. */
  mayBeId?: boolean;
}

export function ofKind<Kind extends Shape['kind']>(kind: Kind, shapes: readonly Shape[]) {
  return shapes.filter((shape): shape is Extract<Shape, { kind: Kind }> => shape.kind === kind);
}

export function distinct<Kind extends Shape>(shapes: Kind[]): Kind[] {
  if (shapes.length < 2) return shapes;
  return [...new Map(shapes.map((shape) => [shape.kind === 'typed' ? shape.type : shape, shape])).values()];
}

/** The alternatives of a type that have parts. A named one starts a position of its own. */
export function typed(api: Api, type: TypeRef, position: Position = { within: [] }): Typed[] {
  const variants = variantsOf(api.graph, type);
  const mayBeId = variants.some((variant) => variant.type === 'string');
  return variants.flatMap(({ type, name }): Typed[] => {
    if (typeof type === 'string' || 'literal' in type) return [];
    return [{ kind: 'typed', type, mayBeId, ...(name === undefined ? position : { owner: name, within: [] }) }];
  });
}

/** What an operation takes or gives. A change may name the operation, or the body's type. */
export function bodyOf(api: Api, type: TypeRef, operation: string | undefined): Typed[] {
  const position = { owner: operation, within: [] };
  const shapes = typed(api, type, position);
  const isNamed = operation !== undefined && shapes.every(({ owner }) => owner !== operation);
  return isNamed && api.changes.of(operation).length > 0
    ? [...shapes, { ...position, kind: 'typed', type: { members: {} } }]
    : shapes;
}

/** The one text that a member of this name always has, which tells the alternatives of a union apart. */
export function tagOf(shape: Shape, name: string): string | undefined {
  const member = shape.kind === 'typed' && isObject(shape.type) ? own(shape.type.members, name) : undefined;
  const tag = member && literalOf(member.type);
  return typeof tag === 'string' ? tag : undefined;
}

export function fitsTag(shape: Shape, { name, values, isAmong }: Tag): boolean {
  const tag = tagOf(shape, name);
  return tag === undefined || values.includes(tag) === isAmong;
}

export function memberIn({ members }: ObjectType, name: string): [string, Member] | undefined {
  const exact = own(members, name);
  if (exact) return [name, exact];
  // `currentPeriodEnd` for `current_period_end`, but never a class for the field of the same name.
  if (!/^[a-z]\w*[A-Z_]/.test(name)) return undefined;
  const spelling = folded(name);
  return Object.entries(members).find(([key]) => /^[a-z]/.test(key) && folded(key) === spelling);
}

export function typedMember(api: Api, { type, owner, within, call }: Typed, name: string): Typed[] {
  if (typeof type === 'object' && 'map' in type) return typed(api, type.map, { owner, within, call });
  if (!isObject(type)) return [];
  const [key = name, member] = memberIn(type, name) ?? [];
  const position = { owner, within: [...within, key], call };
  if (member) return typed(api, member.type, position);
  const item = /paging|paginat|iter/i.test(name) ? itemOf(api, type) : undefined;
  if (item) return typed(api, { members: {}, calls: [{ parameters: [], returns: { array: item } }] }, position);
  // With no `reach`, a change's own `within` is all that tells of this member.
  const path = `${position.within.join('.')}.`;
  const isOnTheWay = api.changes.of(owner).some(({ target }) => `${target.within?.join('.')}.`.startsWith(path));
  return isOnTheWay ? typed(api, { union: [{ members: {} }, { array: { members: {} } }] }, position) : [];
}

export function typedElement(api: Api, { type, owner, within, call }: Typed): Typed[] {
  if (typeof type === 'string' || 'literal' in type) return [];
  const item = 'array' in type ? type.array : 'map' in type ? type.map : itemOf(api, type);
  return item
    ? typed(api, item, { owner, call, within: isObject(type) && !type.yields ? [...within, 'data'] : within })
    : [];
}

/** What a page of a list holds. */
function itemOf(api: Api, page: ObjectType): TypeRef | undefined {
  const data = variantsOf(api.graph, own(page.members, 'data')?.type ?? 'unknown').map(({ type }) => type);
  return page.yields ?? data.flatMap((type) => (typeof type === 'object' && 'array' in type ? type.array : []))[0];
}
