// Whether what left the scan's sight at an exit could be the value that a changed name is used on.
import { foldedSingular, singularWordsOf } from '../../text/names.ts';
import { spells } from '../contract/changes.ts';
import { sinkKindOf } from '../flow/sinks.ts';
import type { EntryPoints } from '../results/entry-points.ts';
import type { Places } from '../results/places.ts';
import type { Trail } from '../values/trail.ts';
import { type Arguments, held, textsOf, valuesOf } from '../values/values.ts';
import type { Content } from './contents.ts';
import type { Exit } from './exits.ts';
import { isCommon, type OwnNames } from './own-names.ts';
import type { Unexplained } from './unexplained.ts';

/** `unlikely`: only the name suggests it, and the application has a field of its own by that name. */
export type Likelihood = 'possible' | 'unlikely';

/** What SDKs add to the name of the thing itself. */
const TYPE_SUFFIX = /^(?:resource|object|response|model|dto|api|service|client|data|result|v\d+)$/;

export class Ways {
  readonly #routes = new Map<Exit, string[]>();

  constructor(
    private readonly places: Places,
    private readonly entryPoints: EntryPoints,
    private readonly ownNames: OwnNames,
  ) {}

  judge(exit: Exit, content: Content, use: Unexplained): Likelihood | undefined {
    const { change, under, isLoose } = content;
    const { kind, name, member } = change.target;
    const isNamedAfterOwner = use.path
      .slice(-1)
      .some((last) => ownerWordsOf(content).some((word) => foldedSingular(last).endsWith(word)));
    if (kind === 'symbol') return use.isCalled && use.name === name && isNamedAfterOwner ? 'possible' : undefined;
    if (use.isCalled || !spells(use.name, name, change) || use.member !== (kind === 'value' ? member : undefined))
      return undefined;

    const isTelling = !isCommon(use.name) && kind !== 'value';
    const isMade = this.#isMadeBy(exit, use);
    if (isLoose) {
      const passesOwner = use.path.some((step) => ownerWordsOf(content).includes(foldedSingular(step)));
      if (isMade) return isTelling || isNamedAfterOwner ? 'possible' : undefined;
      // A client that went out of sight comes back as something that is called.
      const isFetched = use.trails.some((trail) => callsOf(trail).length > 0 && !isStored(trail));
      return exit.wrapper === undefined &&
        isTelling &&
        passesOwner &&
        isFetched &&
        use.name === name &&
        !this.ownNames.has(use.name)
        ? 'possible'
        : undefined;
    }
    const isOnPath = under === undefined || use.path.some((step) => foldedSingular(step) === foldedSingular(under));
    if (isMade && (isOnPath || isTelling)) return 'possible';
    // The answer to a request that was understood is followed from there.
    if (exit.handover?.isRequest || (exit.handover?.urls.length && exit.handover.result?.root.step.kind === 'http'))
      return undefined;
    // What is stored or sent keeps its spelling, and a response does not go into the database.
    if (use.name !== name || (exit.isResponse && use.trails.length > 0 && use.trails.every(isStored))) return undefined;
    if (isOnPath && this.#sharesChannel(exit, content, use)) return 'possible';
    if (exit.handover?.urls.length && !isTelling) return undefined;
    if (!isTelling && !(isNamedAfterOwner && kind !== 'value')) return undefined;
    if (!this.ownNames.has(use.name)) return 'possible';
    return isTelling ? 'unlikely' : undefined;
  }

  /** Whether the value is what the exit's call gave, or handed to its callback. */
  #isMadeBy({ handover, wrapper, takenBy }: Exit, { trails, activation }: Unexplained): boolean {
    if (wrapper !== undefined) return trails.some(({ root }) => root.step.kind === 'import' && root.name === wrapper);
    if (!handover?.result) return trails.flatMap(callsOf).some(({ at }) => at.span === takenBy);
    const { result, given } = handover;
    const isResult = (trail: Trail) => {
      const { step } = trail.root;
      if (step.kind === 'http' && step.at.span === handover.at.span) return true;
      // Of the calls that build up a URL, the last knows most of it.
      return result.urls ? trail.lineage().findLast(({ urls }) => urls) === result : trail.lineage().includes(result);
    };
    if (trails.some(isResult)) return true;
    const callbacks = held('closure', valuesOf(given)).map(({ definition }) => definition);
    const isFromOutside =
      trails.length === 0 || trails.some(({ root }) => root.step.kind === 'parameter' || root.name === 'JSON');
    for (let inner = activation; inner?.definition && isFromOutside; inner = inner.parent) {
      if (callbacks.includes(inner.definition)) return true;
    }
    return false;
  }

  /** Whether the value comes from the store, the queue, the route or the template that the exit leads to. */
  #sharesChannel(exit: Exit, { under }: Content, use: Unexplained): boolean {
    const { handover, label } = exit;
    if (!use.activation) {
      const named = textsOf(handover?.given.positional.flat()).some((text) => `/${use.at.file}`.includes(`/${text}`));
      return exit.isResponse === true && (named || under !== undefined);
    }
    const calls = use.trails.flatMap(callsOf);
    if (exit.isResponse) {
      const isBody = use.path.some((step) => /^(?:json|data|body)$/.test(step));
      const urls = isBody ? calls.flatMap(({ given }) => textsOf(given.positional[0])) : [];
      return urls.some((url) => this.routesOf(exit).some((route) => pathOf(url).endsWith(route)));
    }
    if (!handover?.to || label === undefined) return false;
    if (!handover.result) return handover.to.name !== undefined && use.path.includes(handover.to.name);
    const store = storeOf(label);
    const isSameStore = ({ trail, at }: (typeof calls)[number]) =>
      (trail.parent?.parent === handover.to?.parent && handover.to?.parent?.root.step.kind !== 'global') ||
      (store !== '' && storeOf(this.places.label(at, at.span)) === store);
    if (calls.some((call) => isSameStore(call) && mayShareKey(call.given, handover.given))) return true;
    return this.#consumes(exit, use);
  }

  /** Whether it is the argument of a function that is registered with the same package, under the same name. */
  #consumes({ handover }: Exit, { trails, activation }: Unexplained): boolean {
    if (!handover?.to || !trails.some(({ root }) => root.step.kind === 'parameter')) return false;
    const topicsOf = (callee: Trail, given: Arguments) =>
      [given, ...callsOf(callee).map((call) => call.given)].flatMap(({ positional }) => textsOf(positional[0]));
    const topics = topicsOf(handover.to, handover.given);
    return (activation?.parent?.outsideCalls ?? []).some(
      ({ callee, given }) =>
        held('closure', valuesOf(given)).some(({ definition }) => definition === activation?.definition) &&
        topicsOf(callee, given).some((topic) => topics.includes(topic)),
    );
  }

  /** The paths under which the application answers with the exit's value, with `{}` for each parameter. */
  routesOf(exit: Exit): string[] {
    const entries = () => (exit.isResponse && exit.activation ? this.entryPoints.reaching([exit.activation]) : []);
    const routes =
      this.#routes.get(exit) ??
      entries().flatMap(({ route = '' }) => (/[a-z]/.test(pathOf(route)) ? pathOf(route) : []));
    this.#routes.set(exit, routes);
    return routes;
  }
}

/** The last word of each of the change's owners, in the singular: `item` for `Acme.LineItemsResource`. */
export function ownerWordsOf({ change }: Content): string[] {
  const { owners = [], path } = change.target;
  const names = [...owners, ...(path ? [path.replace(/\{[^}]*\}/g, '')] : [])];
  return names.flatMap(
    (owner) => singularWordsOf(owner.replace(/<.*/, '')).findLast((word) => !TYPE_SUFFIX.test(word)) ?? [],
  );
}

/** What a method is called on: `db.cache` for both `db.cache.set` and `await db.cache.get()`. */
export function storeOf(label: string): string {
  return label.replace(/^(?:await)?(?:this\.|self\.)?/, '').replace(/\??\.?[\w$]+(?:<.*>)?(?:\(\))?$/, '');
}

function callsOf(trail: Trail) {
  return trail.lineage().flatMap((link) => (link.step.kind === 'call' ? { ...link.step, trail: link } : []));
}

function isStored(trail: Trail): boolean {
  return sinkKindOf(trail.names().join('.')) === 'database';
}

/** Keys differ only where both are written out, and neither begins as the other does. */
function mayShareKey(first: Arguments, second: Arguments): boolean {
  const [ours = [], theirs = []] = [first, second].map(({ positional }) =>
    textsOf(positional[0]).map((text) => text.split('{}')[0] ?? ''),
  );
  if (ours.length === 0 || theirs.length === 0) return true;
  return ours.some((key) => theirs.some((other) => key.startsWith(other) || other.startsWith(key)));
}

function pathOf(url: string): string {
  return url.replace(/\?.*|\/$/g, '').replace(/:\w+|\[[^/]*\]|<[^/]*>|\{[^/]*\}/g, '{}');
}
