import type { Change } from '../../../schema/changespec.ts';
import type { Api } from './api.ts';
import { effectOf } from './changes.ts';
import { resourceKey } from './names.ts';
import type { Shape } from './shape.ts';

/** The change that removes the export, class or method `name` from one of these shapes. */
export function removedSymbol(api: Api, shapes: readonly Shape[], name: string): Change | undefined {
  return api.changes.named(name).find((change) => {
    const { kind, name: exact } = change.target;
    if (kind !== 'symbol' || exact !== name || effectOf(change) !== 'gone' || /^(call|constructor)-/.test(change.rule))
      return false;
    return shapes.some((shape) => has(api, shape, change));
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
  const key = resourceKey(shape.path);
  return owners.some((owner) => api.typeKey(owner.replace(/(Resource|Service|Api)$/, '').split('.')) === key);
}

/** The change that removes a whole module, where an import names it. */
export function removedModule(api: Api, specifier: string): Change | undefined {
  return api.changes.named('').find(({ target }) => target.kind === 'symbol' && target.module === specifier);
}
