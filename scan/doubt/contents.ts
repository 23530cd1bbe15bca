// Which changes lie inside a value: those of its own type, and those of the objects that it holds.
import { isObject, own } from '../../diff/graph/resolve.ts';
import type { Change } from '../../schema/changespec.ts';
import { singularWordsOf } from '../../text/names.ts';
import type { Api } from '../contract/api.ts';
import { effectOf, isReceived } from '../contract/changes.ts';
import { eventMember } from '../contract/event-shapes.ts';
import { bodyOf, ofKind, type Shape, type Typed, typedElement, typedMember } from '../contract/shape.ts';
import type { Facts } from '../values/facts.ts';
import { contentOf, type Value } from '../values/values.ts';

export interface Content {
  api: Api;
  change: Change;
  /** The key that the changed object is under, which a reader has to go through. */
  under?: string;
  /** Only a client or a host was handed over, so this is one of all that it could fetch. */
  isLoose?: boolean;
}

const MAX_NESTING = 5;
/** Keys that belong to the call, and not to what it stores or sends. */
const ENVELOPE_KEY = /^(?:data|body|json|values?|create|update|props|content|context|defaults|message|\$set|%any)$/i;

/** What SDKs add to the name of the thing itself. */
const TYPE_SUFFIX = /^(?:resource|object|response|model|dto|api|service|client|data|result|v\d+)$/;

/** Whether code that receives the change's owner may break on it. */
export function breaksReaders(change: Change): boolean {
  const { kind, direction, member } = change.target;
  if (kind === 'value') return member !== undefined && direction !== 'request';
  return isReceived(change) && /gone|retyped/.test(effectOf(change) ?? '');
}

export function contentsOf(api: Api, value: Value, facts: Facts, under?: string, within: Value = []): Content[] {
  if (within.length > MAX_NESTING) return [];
  return value.flatMap((atom): Content[] => {
    const inner = (part: Value, key = under) => contentsOf(api, part, facts, key, [...within, atom]);
    if (atom.kind === 'trail') return contentsOfShapes(api, api.shapes.of(atom, facts), facts, under);
    if (atom.kind === 'list') return atom.items.flatMap((item) => inner(item));
    if (atom.kind !== 'struct' || atom.self || atom.isModule || within.includes(atom)) return [];
    const fields = [...atom.fields].flatMap(([key, cell]) =>
      inner(contentOf(cell), ENVELOPE_KEY.test(key) ? under : key),
    );
    return [...inner(atom.spreads), ...fields];
  });
}

/** What the answer to a request for one of these URLs may hold, by any method. */
export function contentsAt(api: Api, urls: string[], facts: Facts): Content[] {
  const responses = operationsAt(api, urls).flatMap((key) =>
    bodyOf(api, own(api.graph.operations, key)?.response ?? 'unknown', key),
  );
  return contentsOfShapes(api, responses, facts);
}

export function operationsAt(api: Api, urls: string[]): string[] {
  const methods = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
  return [...new Set(urls.flatMap((url) => methods.flatMap((method) => api.operations.find(method, url) ?? [])))];
}

/** All that a client may give. */
export function looseContents(api: Api): Content[] {
  return api.changes.all
    .filter((change) => breaksReaders(change) || change.target.kind === 'symbol')
    .map((change) => ({ api, change, isLoose: true }));
}

/** All that the provider may send, whatever the client. */
export function wireContents(api: Api): Content[] {
  return looseContents(api).filter(({ change }) => change.layer !== 'sdk');
}

export function knowsOperations({ graph }: Api): boolean {
  return Object.keys(graph.operations).length > 0;
}

/** The last word of each of the change's owners, in the singular: `item` for `Acme.LineItemsResource`. */
export function ownerWordsOf({ change }: Content): string[] {
  const { owners = [], path } = change.target;
  const names = [...owners, ...(path ? [path.replace(/\{[^}]*\}/g, '')] : [])];
  return names.flatMap(
    (owner) => singularWordsOf(owner.replace(/<.*/, '')).findLast((word) => !TYPE_SUFFIX.test(word)) ?? [],
  );
}

/** As `cachedOrder` and `orders` name an `Order`. */
export function namesOwner(content: Content, written = ''): boolean {
  return ownerWordsOf(content).includes(singularWordsOf(written).at(-1) ?? '');
}

export function contentsOfShapes(api: Api, shapes: Shape[], facts: Facts, under?: string): Content[] {
  const [sdk] = ofKind('sdk', shapes);
  if (sdk) return sdk.isGuess ? [] : looseContents(api);
  return shapes.flatMap((shape): Content[] => {
    switch (shape.kind) {
      case 'typed':
        // A member that may be an object or its id is nearly always the id.
        return shape.mayBeId ? [] : changesInside(api, shape).map((found) => ({ api, under, ...found }));
      case 'response':
        return contentsOfShapes(api, shape.body, facts, under);
      case 'payload':
        return shape.isGuarded ? [] : contentsOfShapes(api, api.events.payloads(), facts, under);
      case 'event': {
        const key = api.events.objectPath[shape.path.length];
        return key === undefined ? [] : contentsOfShapes(api, eventMember(api, shape.path, key, facts), facts, key);
      }
      default:
        return [];
    }
  });
}

type Inside = Pick<Content, 'change' | 'under'>;

const known = new WeakMap<Api, Map<Typed['type'], Inside[]>>();

function changesInside(api: Api, start: Typed): Inside[] {
  const byType = known.get(api) ?? new Map<Typed['type'], Inside[]>();
  const inside = byType.get(start.type) ?? search(api, start);
  known.set(api, byType.set(start.type, inside));
  return inside;
}

/** Breadth first, so that a type which is held in several places is found under the nearest key. */
function search(api: Api, start: Typed): Inside[] {
  const seen = new Set([start.type]);
  const queue: { shape: Typed; under?: string; depth: number }[] = [{ shape: start, depth: 0 }];
  const found: Inside[] = [];
  for (const { shape, under, depth } of queue) {
    for (const change of api.changes.at(shape).filter(breaksReaders))
      found.push(under ? { change, under } : { change });
    const keys = isObject(shape.type) ? Object.keys(shape.type.members) : [];
    const parts = [
      ...typedElement(api, shape).map((part) => ({ shape: part, under })),
      ...keys.flatMap((key) =>
        typedMember(api, shape, key).map((part) => ({ shape: part, under: ENVELOPE_KEY.test(key) ? under : key })),
      ),
    ];
    for (const part of depth < MAX_NESTING ? parts : []) {
      if (part.shape.mayBeId || seen.has(part.shape.type)) continue;
      seen.add(part.shape.type);
      queue.push({ ...part, depth: depth + 1 });
    }
  }
  return found;
}
