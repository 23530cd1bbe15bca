// What a call of something of a provider's does and gives.
import { isCallable, isObject, literalOf, objectsOf, own, refName } from '../../diff/graph/resolve.ts';
import { semanticsOf } from '../../languages/languages.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Signature } from '../../schema/type-graph.ts';
import { methodKey } from '../../text/names.ts';
import type { Facts } from '../values/facts.ts';
import type { Trail } from '../values/trail.ts';
import { only, textsOf } from '../values/values.ts';
import type { Api } from './api.ts';
import type { Callable } from './callables.ts';
import type { Position } from './changes.ts';
import { eventAt } from './event-shapes.ts';
import { bodyOf, ofKind, type Shape, type Typed, typed, typedMember } from './shape.ts';
import { responseOf } from './shapes.ts';

/** The methods that the call at the end of `trail` may be. */
export function callablesOf(api: Api, { parent: callee, step }: Trail, facts: Facts): Callable[] {
  if (!callee || step.kind !== 'call') return [];
  const shapes = api.shapes.of(callee, facts);
  const [sdk] = ofKind('sdk', shapes);
  const receivers =
    callee.parent && callee.step.kind === 'member' ? ofKind('typed', api.shapes.of(callee.parent, facts)) : [];
  const taken = receivers.length > 0 ? { receivers, method: callee.name } : {};
  const exact = ofKind('typed', shapes).flatMap((shape) => {
    const isMethod = isObject(shape.type) && shape.type.calls;
    return declaredCalls(api, shape).map((callable) => (isMethod ? { ...callable, ...taken } : callable));
  });
  if (exact.length > 0) return exact;
  const isChanged = receivers.some((receiver) =>
    api.changes.at(receiver).some(({ target }) => target.kind === 'parameter' && target.member === callee.name),
  );
  if (isChanged) return [{ signatures: [], ...taken }];
  if (
    sdk?.ecosystem &&
    !semanticsOf(step.at.file)?.resultsHaveMethods &&
    callee.lineage().some((step) => step.parent && ofKind('typed', api.shapes.of(step)).length > 0)
  ) {
    // The spec describes this very SDK, so the method leads to no change, or is an older release's name for one that does.
    const key = methodKey(callee.name ?? '');
    const namesakes = receivers.flatMap((shape) =>
      Object.keys(isObject(shape.type) ? shape.type.members : {}).flatMap((name) =>
        methodKey(name) === key ? typedMember(api, shape, name) : [],
      ),
    );
    const older =
      namesakes.length === 0 && api.callables.byTypeName(sdk.path.slice(0, -1), key === 'delete' ? 'cancel' : key);
    return older ? [older] : namesakes.flatMap((shape) => declaredCalls(api, shape));
  }
  if (sdk) {
    // `messages(id)` picks one of a resource, and sends nothing.
    const { positional, keywords } = step.given;
    const isPick = positional.length === 1 && !keywords && only('struct', positional[0]).length === 0;
    if (isPick && sdk.path.length === 1 && /^[a-z]+s$/.test(callee.name ?? '')) return [];
    // A client's own way to send any request, as in `request('GET /user')`.
    const [method = '', path] = textsOf(step.given.positional[0])[0]?.split(' /') ?? [];
    const operation = path === undefined ? undefined : api.operations.find(method, `/${path}`);
    const callable = operation
      ? api.callables.ofOperation(operation)
      : api.callables.find(sdk.path.slice(0, -1), sdk.path.at(-1) ?? '');
    return callable ? [callable] : [];
  }
  // A method of an object that the API returned, as Python's SDKs have.
  return (semanticsOf(step.at.file)?.resultsHaveMethods ? receivers : []).flatMap(
    ({ owner, within }) =>
      (owner && within.length === 0 && api.callables.find([api.typeKey(owner.split('.'))], callee.name ?? '')) || [],
  );
}

function declaredCalls(api: Api, shape: Typed): Callable[] {
  const { type, owner, within } = shape;
  if (!isObject(type)) return [];
  const signatures = type.calls ?? type.constructs;
  if (signatures)
    return [
      {
        signatures,
        owner,
        within,
        method: within.at(-1),
        operation: signatures.find(({ operation }) => operation)?.operation,
      },
    ];
  // `require('sdk')(key)` calls the default export.
  return own(type.members, 'default') && owner?.startsWith('"')
    ? typedMember(api, shape, 'default').flatMap((inner) => declaredCalls(api, inner))
    : [];
}

/** What the call at the end of `trail` hands to its callback first, by the overloads that its first argument allows. */
export function callbackShapes(api: Api, trail: Trail, facts: Facts): Shape[] {
  const texts = trail.step.kind === 'call' ? textsOf(trail.step.given.positional[0]) : [];
  const fits = ({ parameters: [first] }: Signature) => {
    const name = literalOf(first?.type ?? 'unknown');
    return name === undefined || texts.includes(String(name));
  };
  return callablesOf(api, trail, facts)
    .flatMap(({ signatures }) => signatures.filter(fits))
    .flatMap(({ parameters }) => parameters.flatMap(({ type }) => objectsOf(api.graph, type)))
    .flatMap(({ type }) => type.calls ?? [])
    .flatMap(({ parameters: [first] }) => typed(api, first?.type ?? 'unknown'));
}

export function callShapes(api: Api, trail: Trail, callee: Shape[], facts: Facts): Shape[] {
  const [sdk] = ofKind('sdk', callee);
  if (sdk && api.events.isParser(sdk.path)) return eventAt(api, [], facts);
  // `response.json()` is `response.json`, and so is a request's.
  if (callee.some(({ kind }) => kind === 'response' || kind === 'event'))
    return callee.filter(({ kind }) => kind !== 'response');

  const callables = callablesOf(api, trail, facts);
  const returned = callables.flatMap((callable) => {
    const { signatures, owner, operation } = callable;
    const position = resultPosition(api, callable);
    const bodies = signatures.flatMap(({ returns }): Shape[] => {
      const isEvent = api.events.isEnvelope(refName(returns) ?? '');
      if (isEvent) return eventAt(api, [], facts);
      return position ? typed(api, returns, position) : bodyOf(api, returns, operation);
    });
    // An SDK that the spec does not describe may wrap the body.
    return owner === undefined ? responseOf(bodies, false) : bodies;
  });
  const name = trail.parent?.name ?? '';
  const constructs = trail.parent?.step.kind !== 'member' || /^([A-Z]|default$)/.test(name);
  const gone = ofKind('gone', callee).map(({ change }): Shape => {
    const givesService = ofKind('typed', returned).some((shape) => isService(api, shape));
    if (constructs || givesService) return { kind: 'gone', change, isInstance: true };
    return { kind: 'result', change, isEnvelope: ofKind('typed', returned).some(isEnvelope) };
  });
  if (!sdk) return [...returned, ...gone];
  const isClient =
    (constructs && (sdk.path.length <= 1 || /(Client|Api)$/.test(name))) ||
    (sdk.path.length === 1 && /^(with|create_?client$|init$)/i.test(name));
  if (isClient) return [...returned, ...gone, { ...sdk, path: [], isClient }];
  // `messages(id).fetch()` picks one of a resource before it acts.
  const isPart =
    trail.parent?.parent?.step.kind === 'call' && !/^(retrieve|create|update|delete|list)/.test(methodKey(name));
  return callables.length > 0 || !(name.endsWith('s') || isPart) ? [...returned, ...gone] : [...gone, sdk];
}

/** A result whose type has no name is known by its method, if a change names it so. */
function resultPosition(api: Api, { owner, method, within = method ? [method] : [] }: Callable): Position | undefined {
  const isInside = (change: Change) =>
    change.target.direction !== 'request' &&
    /property|value/.test(change.target.kind) &&
    within.every((step, index) => change.target.within?.[index] === step);
  return within.length > 0 && api.changes.of(owner).some(isInside) ? { owner, within } : undefined;
}

/** A generic that is no page of a list, as `AxiosResponse<T>` is. */
function isEnvelope({ owner, type }: Typed): boolean {
  return Boolean(owner?.includes('<')) && isObject(type) && !type.yields;
}

/** An object that is used for its methods, as an index that a client hands out is. */
function isService({ graph }: Api, { type }: Typed): boolean {
  const members = isObject(type) && !type.yields ? Object.values(type.members) : [];
  return members.filter((member) => isCallable(graph, member.type)).length > members.length / 2;
}
