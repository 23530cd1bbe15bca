// Types a trail by one spec: by its graph where the code uses the SDK that it describes, and otherwise by convention.
import { isObject, own } from '../../diff/graph/resolve.ts';
import { folded } from '../../text/names.ts';
import { type Facts, NO_FACTS, typesKey } from '../values/facts.ts';
import type { Trail } from '../values/trail.ts';
import type { Api } from './api.ts';
import { eventAt, eventMember, payloadShapes } from './event-shapes.ts';
import { callbackShapes, callShapes } from './sdk-calls.ts';
import { bodyOf, distinct, fitsTag, ofKind, type Shape, typed, typedElement, typedMember } from './shape.ts';
import { removedSymbol } from './symbols.ts';

/** The members and methods by which HTTP clients and SDKs give a response's body. */
const BODY = /^(json|data|body|text|content|result|read|parse|raise_for_status)$/;
const REQUEST_BODY = /^(body|rawBody|json|text|get_json|get_data|data|payload)$/;

export class Shapes {
  readonly #known = new Map<string, Map<Trail, Shape[]>>();

  constructor(private readonly api: Api) {}

  of(trail: Trail, facts: Facts = NO_FACTS): Shape[] {
    const key = typesKey(facts);
    const known = this.#known.get(key) ?? new Map<Trail, Shape[]>();
    let shapes = known.get(trail);
    if (!shapes) {
      shapes = this.#find(trail, facts);
      for (const tag of facts.tags ?? [])
        if (tag.trail === trail) shapes = shapes.filter((shape) => fitsTag(shape, tag));
      this.#known.set(key, known.set(trail, shapes));
    }
    return shapes;
  }

  forget(): void {
    this.#known.clear();
  }

  #find(trail: Trail, facts: Facts): Shape[] {
    const { api } = this;
    const { step, parent, revealed } = trail;
    if (revealed?.provider === api.spec.provider)
      return revealed.as === 'event' ? eventAt(api, [], facts) : [{ kind: 'request' }];
    const from = parent ? this.of(parent, facts) : [];
    switch (step.kind) {
      case 'import': {
        const { ecosystem, specifier: module } = step;
        if (!api.isModule(ecosystem, module)) return [];
        const exports = api.describes(ecosystem) ? own(api.graph.modules, module) : undefined;
        return [{ kind: 'sdk', ecosystem, module, path: [], isClient: false }, ...typed(api, exports ?? 'unknown')];
      }
      case 'global':
      case 'local':
      case 'parameter':
        return this.#guess(step.name);
      case 'annotation':
        return this.#instances(step.type, facts);
      case 'delivery':
        return api.events.exist ? [...eventAt(api, [], facts), ...payloadShapes(api, facts)] : [];
      case 'http': {
        const isOurs = api.operations.isHostOf(step.url) || step.providers.includes(api.spec.provider);
        const operation = isOurs ? api.operations.find(step.method, step.url) : undefined;
        const guessed = isOurs && !api.spec.reach ? api.callables.byUrl(step.method, step.url) : undefined;
        const response = own(api.graph.operations, operation ?? '')?.response ?? guessed?.signatures[0]?.returns;
        return responseOf(bodyOf(api, response ?? 'unknown', operation), step.isEnvelope);
      }
      case 'member':
        return from.length > 0 ? distinct(this.#member(from, step.name, facts)) : this.#guess(step.name);
      case 'element':
        return distinct([
          ...ofKind('typed', from).flatMap((shape) => typedElement(api, shape)),
          // An untyped result's text is no list, though the application may put it where its own lists go.
          ...ofKind('result', from).filter(({ isEnvelope }) => !isEnvelope && /s$|^data$/.test(parent?.name ?? 'data')),
        ]);
      case 'call':
        return distinct(callShapes(api, trail, from, facts));
      case 'callback':
        return parent ? distinct(callbackShapes(api, parent, facts)) : [];
      case 'cast':
        return weigh(from, this.of(step.type, facts));
    }
  }

  /** A client that is injected or passed with no type is usually named after its provider. */
  #guess(name: string): Shape[] {
    if (!namesProvider(this.api, name)) return [];
    return [{ kind: 'sdk', module: this.api.spec.provider, path: [], isClient: true, isGuess: true }];
  }

  #member(from: Shape[], name: string, facts: Facts): Shape[] {
    const { api } = this;
    const change = removedSymbol(api, from, name);
    const shapes = from.flatMap((shape): Shape[] => {
      switch (shape.kind) {
        case 'typed': {
          const members = typedMember(api, shape, name);
          // The default import of a CommonJS module is the module.
          return name === 'default' && members.length === 0 ? [shape] : members;
        }
        case 'sdk':
          return [name === 'default' ? shape : { ...shape, path: [...shape.path, name] }];
        case 'event':
          return eventMember(api, shape.path, name, facts);
        case 'request':
          return REQUEST_BODY.test(name) ? eventAt(api, [], facts) : [];
        case 'response':
          return BODY.test(name) ? [shape, ...shape.body] : [];
        case 'gone':
          return change ? [] : [{ kind: 'gone', change: shape.change }];
        case 'result':
          return shape.isEnvelope ? [] : [shape];
        default:
          return [];
      }
    });
    return change ? [...shapes, { kind: 'gone', change }] : shapes;
  }

  /** The values that a type, named by the members that lead to it from an import, stands for. */
  #instances(type: Trail, facts: Facts): Shape[] {
    const { api } = this;
    const shapes = this.of(type);
    const [sdk] = ofKind('sdk', shapes);
    if (!sdk) return [];
    if (api.events.isEnvelope(sdk.path.join('.'))) return eventAt(api, [], facts);
    const ref = api.typeNamed(sdk.path);
    const exact = ofKind('typed', shapes).filter(({ type }) => isObject(type) || 'array' in Object(type));
    const instances = exact.length > 0 || ref === undefined ? exact : typed(api, { ref });
    const gone = ofKind('gone', shapes)
      .filter(({ change }) => change.target.name === type.name)
      .map((shape) => ({ ...shape, isInstance: true }));
    const isClient = api.typeKey(sdk.path) === '' || (sdk.path.length === 1 && namesClient(api, sdk.path[0] ?? ''));
    return [...instances, ...gone, ...(isClient ? [{ ...sdk, path: [], isClient }] : [])];
  }
}

export function namesProvider({ names }: Api, name: string): boolean {
  return name.length > 2 && names.includes(folded(name).replace(/(client|sdk|api|instance)$/, ''));
}

function namesClient(api: Api, name: string): boolean {
  return /client$/i.test(name) || api.names.some((provider) => folded(name).endsWith(provider));
}

/** Where a client is known to wrap the body, as axios does in `data`, the body's own `data` is one step further. */
export function responseOf(body: Shape[], isEnvelope: boolean): Shape[] {
  return body.length === 0 ? [] : [{ kind: 'response', body }, ...(isEnvelope ? [] : body)];
}

/** A guard that admits payloads of this many types is a filter, and a narrower test that was not understood follows it. */
const FILTER_TYPES = 3;

/** A cast picks among the types that a value may have, or types one that has none. It does not overrule a guard. */
function weigh(known: Shape[], claimed: Shape[]): Shape[] {
  const types = ofKind('typed', known);
  if (ofKind('payload', known).length > 0) return [...types, ...claimed];
  const isGuarded = known.some(({ kind }) => kind === 'unaffected' || kind === 'event');
  if (isGuarded && types.length < FILTER_TYPES) return known;
  if (types.length === 0) return [...known, ...claimed];
  const owners = new Set(ofKind('typed', claimed).map(({ owner }) => owner));
  const picked = types.filter(({ owner }) => owners.has(owner)).map((shape) => ({ ...shape, mayBeId: false }));
  const others = known.filter(({ kind }) => kind !== 'typed');
  return picked.length > 0 ? [...picked, ...others] : [...known, ...ofKind('event', claimed)];
}
