import { isObject, membersNamed, objectsOf } from '../../diff/graph/resolve.ts';
import type { Change } from '../../schema/changespec.ts';
import { methodKey, resourceKey } from '../../text/names.ts';
import type { Doubt } from '../values/finding.ts';
import type { Location } from '../values/values.ts';
import type { Api } from './api.ts';
import { keysOf } from './callables.ts';
import { effectOf } from './changes.ts';
import { ofKind, type Shape } from './shape.ts';

/** The change that removes the export, class or method `name` from one of these shapes. */
export function removedSymbol(api: Api, shapes: readonly Shape[], name: string): Change | undefined {
  return api.changes.named(name).find((change) => {
    const { kind, name: exact } = change.target;
    if (kind !== 'symbol' || exact !== name || effectOf(change) !== 'gone' || /^(call|constructor)-/.test(change.rule))
      return false;
    // Where the SDK's types say what holds the name, its owner is not guessed from the way to it.
    const holders = ofKind('typed', shapes).filter(({ type }) => isObject(type));
    const isKnown = holders.length > 0 && change.layer === 'sdk' && change.target.module === undefined;
    return (isKnown ? holders : shapes).some((shape) => has(api, shape, change));
  });
}

function has(api: Api, shape: Shape, change: Change): boolean {
  if (shape.kind === 'typed') return api.changes.at(shape).includes(change);
  if (shape.kind !== 'sdk' || (shape.ecosystem && !api.describes(shape.ecosystem) && change.layer !== 'wire'))
    return false;
  const { module, owners = [] } = change.target;
  if (module !== undefined) return !shape.isClient && module === [shape.module, ...shape.path].join('.');
  if (owners.length === 0) return shape.path.length === 0;
  // Without the SDK's own types to go by, `invoices` is the client's `InvoicesResource`.
  const isBeta = (names: string[]) => names.some((name) => /^beta$/i.test(name));
  return owners.some(
    (owner) =>
      resourceOf(api, owner) === resourceKey(shape.path) && (!isBeta(owner.split(/[./]/)) || isBeta(shape.path)),
  );
}

function resourceOf(api: Api, owner: string): string {
  return api.typeKey(owner.replace(/(Resource|Service|Api)$/, '').split('.'));
}

/**
 * A call, in another language, of what the spec's SDK dropped together with the request that it sent.
 * The API may have dropped that operation too, which a comparison of two packages cannot tell.
 */
export function doubtOfCall(api: Api, callee: readonly Shape[], at: Location): Doubt[] {
  const [sdk] = ofKind('sdk', callee);
  if (!sdk) return [];
  const [resource, method] = [resourceKey(sdk.path.slice(0, -1)), methodKey(sdk.path.at(-1) ?? '')];
  return api.changes.all.flatMap((change) => {
    const { kind, name = '', owners = [] } = change.target;
    if (kind !== 'symbol' || change.action !== 'removed' || change.replacement || api.appliesIn(at.file, change))
      return [];
    const operation = owners
      .filter((owner) => resourceOf(api, owner) === resource)
      .flatMap((ref) => membersNamed(api.graph, { ref }, name))
      .flatMap(({ type }) => objectsOf(api.graph, type))
      .flatMap(({ type }) => type.calls ?? [])
      .find((signature) => signature.operation)?.operation;
    if (!operation || (methodKey(name) !== method && !keysOf(operation).includes(resource + method))) return [];
    const message = `This call may send ${operation}. Another language's SDK dropped it, and the API may have too.`;
    return { kind: 'untraced' as const, at, message, specIds: [api.spec.id] };
  });
}

/** The change that removes a whole module, where an import names it. */
export function removedModule(api: Api, specifier: string): Change | undefined {
  return api.changes
    .named('')
    .find(
      ({ target, rule }) =>
        target.kind === 'symbol' && target.module === specifier && !/^(call|constructor|response)-/.test(rule),
    );
}
