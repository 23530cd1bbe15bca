// Recognises one upstream fact in the different spellings of an SDK, a document and a changelog.
import type { Change, ChangeSpec } from '../schema/changespec.ts';

type Teller = Pick<ChangeSpec, 'provider' | 'source'>;

const squash = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, '');

/** An SDK's type `Order.Line` is the notes' `Order.lines[]`, and its `OrdersResource` their `Order`. */
export const singular = (name: string) => squash(name.replace(/ies(?![a-z])/g, 'y').replace(/s(?![a-z])/g, ''));
const METHOD_HOLDER = /(?<=[a-z])(Resource|Service)$/;

/** `Stripe.Checkout.Session`, `stripe.checkout.Session` and `checkout.session` are one owner. */
function ownerKey(owner: string, { provider, source }: Teller): string {
  const [first = '', ...rest] = owner.split('.');
  const isRoot = rest.length > 0 && [provider, source?.name ?? ''].some((name) => squash(name) === squash(first));
  return singular(isRoot ? rest.join('.') : owner);
}

function subjectsOf({ target }: Change, spec: Teller): string[] {
  const inside = (target.within ?? []).map(singular).join('') + squash(target.member ?? '');
  const owners = target.owners?.map((owner) => (target.kind === 'symbol' ? owner.replace(METHOD_HOLDER, '') : owner));
  const name = target.kind === 'value' ? (target.name ?? '') : squash(target.name ?? '');
  const route = target.path && `${target.method ?? ''} ${target.path.replace(/\{[^}]*\}|:\w+/g, '{}')}`;
  if (route && target.kind === 'operation') return [route];
  if (owners?.length) return owners.map((owner) => `${ownerKey(owner, spec)}${inside}.${name}`);
  return [`${route ?? ''}${inside}.${name}`];
}

/** Every key under which another source may tell this fact. The first is its `factKey`. */
export function factKeys(change: Change, spec: Teller): [string, ...string[]] {
  const action = change.action === 'moved' ? 'removed' : change.action;
  // Prose with no target, and what concerns only one package, can be told by no other source.
  const named = change.target.kind !== 'other' && (change.target.name ?? change.target.path) !== undefined;
  const subjects = named ? subjectsOf(change, spec) : [];
  const [first = `${spec.source?.kind}:${spec.source?.name}:${change.summary}`, ...others] = subjects;
  return [`${action} ${first}`, ...others.map((subject) => `${action} ${subject}`)];
}
