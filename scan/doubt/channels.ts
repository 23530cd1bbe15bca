// Whether a value is seen to come from where an exit leads: the same call, store, queue, route or template.
import type { EntryPoints } from '../results/entry-points.ts';
import type { Places } from '../results/places.ts';
import type { Handover } from '../values/activation.ts';
import type { Trail } from '../values/trail.ts';
import { type Arguments, held, textsOf, valuesOf } from '../values/values.ts';
import type { Exit } from './exits.ts';
import type { Unexplained } from './unexplained.ts';

const REQUEST_BODY = /(?:^|\.)(?:req|request|event)\.(?:body|rawBody|json|get_json|text|data)(?:\.|$)/;

export class Channels {
  readonly #routes = new Map<Exit, string[]>();

  constructor(
    private readonly places: Places,
    private readonly entryPoints: EntryPoints,
  ) {}

  /** Whether the value is what the exit's own call gave, or handed to its callback. */
  isOutcome(exit: Exit, { at, trails, activation }: Unexplained): boolean {
    const { file, handover, wrapper, isWebhook } = exit;
    if (isWebhook) return at.file === file && trails.some((trail) => REQUEST_BODY.test(trail.names().join('.')));
    if (wrapper !== undefined) return trails.some(({ root }) => root.step.kind === 'import' && root.name === wrapper);
    if (!handover?.result) return trails.flatMap(callsOn).some((call) => takesFunctionOf(exit, call));
    const { to, result, given, urls } = handover;
    const isResult = (trail: Trail) => {
      const { step } = trail.root;
      if (step.kind === 'http' && step.at.span === handover.at.span) return true;
      // A connection is given the URL by one call, and gives the answer by another.
      const connection = urls.length > 0 && to?.parent?.step.kind === 'call' ? to.parent : undefined;
      const later = trail.lineage().slice((connection?.depth ?? 0) + 1);
      if (connection && later[0]?.parent === connection && !later.some((step) => step.urls)) return true;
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

  isShared(exit: Exit, use: Unexplained): boolean {
    const { handover, label = '' } = exit;
    if (!use.activation) {
      const names = textsOf(handover?.given.positional.flat());
      return names.some((template) => `/${use.at.file}`.includes(`/${template}`));
    }
    if (exit.isResponse) {
      const calls = use.path.some((step) => /^(?:json|data|body)$/.test(step)) ? use.trails.flatMap(callsOn) : [];
      const urls = calls.flatMap(({ given }) => textsOf(given.positional[0]));
      return urls.some((url) => this.#routesOf(exit).some((route) => pathOf(url).endsWith(route)));
    }
    if (!handover?.to) return false;
    if (!handover.result) return handover.to.name !== undefined && use.path.includes(handover.to.name);
    return use.trails.some((trail) => this.#readsStore(handover, storeOf(label), trail)) || consumes(handover, use);
  }

  /** Texts of which a file that shares the exit's channel has at least one. */
  marksOf(exit: Exit): string[] {
    const { handover, label = '' } = exit;
    if (exit.isResponse) return this.#routesOf(exit).flatMap((route) => route.split('{}', 1));
    const topics = handover?.to ? topicsOf(handover.to, handover.given) : [];
    const starts = topics.flatMap((topic) => topic.split('{}', 1)).filter(Boolean);
    return [storeOf(label), ...starts.flatMap((start) => [...'\'"`'].map((quote) => quote + start))].filter(Boolean);
  }

  /** A store is the same by its value, by how it is written, or by its package where both write out the key. */
  #readsStore({ to, given }: Handover, written: string, trail: Trail): boolean {
    const isStore = (store?: Trail) =>
      store !== undefined && (store === to?.parent || store.names().join('.') === written);
    const keys = textsOf(given.positional[0]);
    return trail.lineage().some(({ step, parent }, index, lineage) => {
      if (step.kind === 'call') {
        const isSame =
          isStore(parent?.parent) || (written !== '' && storeOf(this.places.label(step.at, step.at.span)) === written);
        const [first = []] = step.given.positional;
        // As in `useContext(store)`.
        if (to?.parent?.step.kind === 'call' && first.includes(to.parent)) return true;
        const isSamePackage = trail.root.step.kind === 'import' && trail.root.name === to?.root.name;
        const areKeysWritten = [keys, textsOf(first)].every((texts) => texts.some((text) => /^\w/.test(text)));
        return (isSame || (isSamePackage && areKeysWritten)) && mayShareKey(keys, textsOf(first));
      }
      // `store.get(key)` is walked as `store[key]`.
      if (!isStore(parent) || lineage.slice(index).some((later) => later.step.kind === 'call')) return false;
      return step.kind === 'element' || (step.kind === 'member' && mayShareKey(keys, [step.name]));
    });
  }

  /** The paths under which the application answers with the exit's value, with `{}` for each parameter. */
  #routesOf(exit: Exit): string[] {
    let routes = this.#routes.get(exit);
    if (!routes) {
      const entries = exit.activation ? this.entryPoints.reaching([exit.activation]) : [];
      routes = entries.map(({ route = '' }) => pathOf(route)).filter((route) => /[a-z]/.test(route));
      this.#routes.set(exit, routes);
    }
    return routes;
  }
}

export function callsOn(trail: Trail) {
  return trail.lineage().flatMap(({ step }) => (step.kind === 'call' ? step : []));
}

/** Whether the call is given the function whose result the exit is, also as an option: `useQuery({ queryFn })`. */
function takesFunctionOf({ takenBy, activation }: Exit, { at, given }: ReturnType<typeof callsOn>[number]): boolean {
  const functions = held('closure', valuesOf(given));
  return at.span === takenBy || functions.some(({ definition }) => definition.node === activation?.definition?.node);
}

/** Whether the value is the argument of a function that is registered under a name which the handover has too. */
function consumes({ to, given }: Handover, { trails, activation }: Unexplained): boolean {
  if (!to || !trails.some(({ root }) => root.step.kind === 'parameter')) return false;
  const topics = topicsOf(to, given);
  return (activation?.parent?.outsideCalls ?? []).some(
    (call) =>
      held('closure', valuesOf(call.given)).some(({ definition }) => definition === activation?.definition) &&
      topicsOf(call.callee, call.given).some((topic) => topics.includes(topic)),
  );
}

/** The texts that a call and those before it in its chain take first, as in `new Queue('orders').add('paid', …)`. */
function topicsOf(callee: Trail, given: Arguments): string[] {
  return [given, ...callsOn(callee).map((call) => call.given)].flatMap(({ positional }) => textsOf(positional[0]));
}

/** What a method is called on: `db.cache` for both `this.db.cache.set` and `db.cache.get()`. */
function storeOf(label: string): string {
  return label.replace(/^(?:this|self)\./, '').replace(/\??\.?[\w$]+(?:<.*>)?(?:\(\))?$/, '');
}

/** Keys differ only where both are written out, and neither begins as the other does. */
function mayShareKey(...keys: [string[], string[]]): boolean {
  const [ours = [], theirs = []] = keys.map((texts) => texts.flatMap((text) => text.split('{}', 1)));
  if (ours.length === 0 || theirs.length === 0) return true;
  return ours.some((key) => theirs.some((other) => key.startsWith(other) || other.startsWith(key)));
}

function pathOf(url: string): string {
  return url.replace(/\?.*|\/$/g, '').replace(/:\w+|\[[^/]*\]|<[^/]*>|\{[^/]*\}/g, '{}');
}
