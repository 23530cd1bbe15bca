// Recognises one upstream fact in the different spellings of an SDK, a document and a changelog.
import type { Change, ChangeSpec } from '../schema/changespec.ts';
import { folded, foldedSingular } from '../text/names.ts';

type SpecOrigin = Pick<ChangeSpec, 'provider' | 'source'>;
type Spelling = (name: string) => string;

const METHOD_HOLDER = /(?<=[a-z])(Resource|Service)$/;

/** `Stripe.Checkout.Session` and `stripe.checkout.Session` are both `checkout.session`. */
function withoutRoot(owner: string, { provider, source }: SpecOrigin): string {
  const [first = '', ...rest] = owner.split('.');
  const isRoot = rest.length > 0 && [provider, source?.name ?? ''].some((name) => folded(name) === folded(first));
  return isRoot ? rest.join('.') : owner;
}

/** An SDK's type `Order.Line` is the notes' `Order.lines[]`, and its `OrdersResource` their `Order`. */
function subjectsOf({ target }: Change, spec: SpecOrigin, spellHolder: Spelling): string[] {
  const inside = (target.within ?? []).map(spellHolder).join('') + folded(target.member ?? '');
  const owners = target.owners?.map((owner) => (target.kind === 'symbol' ? owner.replace(METHOD_HOLDER, '') : owner));
  const name = target.kind === 'value' ? (target.name ?? '') : folded(target.name ?? '');
  const route = target.path && `${target.method ?? ''} ${target.path.replace(/\{[^}]*\}|:\w+/g, '{}')}`;
  if (route && target.kind === 'operation') return [route];
  if (owners?.length) return owners.map((owner) => `${spellHolder(withoutRoot(owner, spec))}${inside}.${name}`);
  return [`${route ?? ''}${inside}.${name}`];
}

/** Every key under which another source may report this fact. The first is its `factKey`. */
export function factKeys(
  change: Change,
  spec: SpecOrigin,
  spellHolder: Spelling = foldedSingular,
): [string, ...string[]] {
  const action = change.action === 'moved' ? 'removed' : change.action;
  const { form, models, api, name } = change.target;
  if (name && (form || models)) return [`${action} ${[form ?? models, api, name].filter(Boolean).join(' ')}`];
  // Prose with no target, and what concerns only one package, can be reported by no other source.
  const named = change.target.kind !== 'other' && (change.target.name ?? change.target.path) !== undefined;
  const subjects = named ? subjectsOf(change, spec, spellHolder) : [];
  const [first = `${spec.source?.kind}:${spec.source?.name}:${change.summary}`, ...others] = subjects;
  return [`${action} ${first}`, ...others.map((subject) => `${action} ${subject}`)];
}
