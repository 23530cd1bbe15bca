// All the specs of a scan, as the dataflow sees them.

import { escapePattern } from '../../languages/code-text.ts';
import type { ResultUse } from '../../languages/tree.ts';
import { folded } from '../../text/names.ts';
import type { Facts } from '../values/facts.ts';
import type { CodeUse, HttpCall, Observation, ReadSite, SiteHit } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import { type Arguments, type Constant, valuesOf } from '../values/values.ts';
import type { Api } from './api.ts';
import { changesToCall } from './call-changes.ts';
import { isDistinctive, isReceived, isRetiredValue } from './changes.ts';
import { isClientOf } from './clients.ts';
import { type Guard, guardOn } from './guard.ts';
import { observeComparison, observeDynamicRead, observeRead } from './reads.ts';
import { replacementOf } from './replacements.ts';
import { Request } from './requests.ts';
import { callablesOf } from './sdk-calls.ts';
import { ofKind, tagOf } from './shape.ts';
import { namesProvider } from './shapes.ts';
import { doubtOfCall, removedModule, removedSymbol } from './symbols.ts';
import { heaviest, type Weight } from './weight.ts';

const NOTHING: Observation = { findings: [], doubts: [] };
const NO_APIS: Api[] = [];

export class Contracts {
  /** Whether each is distinctive. */
  readonly retiredValues: Map<string, boolean>;
  readonly #watched: Set<string>;
  readonly #sent: RegExp;
  readonly #moving: Set<string>;
  readonly #named: Set<string>;
  readonly #owners = new Map<Trail, Api[]>();
  readonly #weights = new Map<Trail, Weight>();
  readonly #eventTypes = new Map<string, boolean>();

  constructor(readonly apis: readonly Api[]) {
    const changes = apis.flatMap((api) => api.changes.all);
    this.retiredValues = new Map(
      changes.filter(isRetiredValue).map((change) => [change.target.name ?? '', isDistinctive(change)]),
    );
    this.#watched = new Set(
      changes.flatMap(({ target }) =>
        target.direction === 'response' ? [] : [target.name ?? '', target.member ?? ''],
      ),
    );
    const sent = changes.filter(({ target }) => target.kind !== 'symbol' && target.direction !== 'response');
    const names = new Set(sent.flatMap(({ target }) => target.name ?? []));
    this.#sent = new RegExp(`\\b(?:${[...names].map(escapePattern).join('|') || '(?!)'})\\b`);
    this.#named = new Set(changes.flatMap(({ target }) => (target.name ? folded(target.name) : [])));
    this.#moving = new Set(
      changes.filter(isReceived).flatMap((change) => [folded(change.target.name ?? ''), ...replacementOf(change)]),
    );
  }

  /** The specs to which a trail may mean something. Most trails mean nothing to any, and cost no more than this. */
  #apisOf(trail: Trail): Api[] {
    let apis = this.#owners.get(trail);
    if (!apis) {
      const { step, parent, revealed, name } = trail;
      const inherited = parent ? this.#apisOf(parent) : NO_APIS;
      const claims = (api: Api) => {
        if (revealed?.provider === api.spec.provider || step.kind === 'http' || step.kind === 'delivery') return true;
        if (step.kind === 'import') return api.isModule(step.ecosystem, step.specifier);
        if (step.kind === 'annotation' || step.kind === 'cast') return this.#apisOf(step.type).includes(api);
        return name !== undefined && namesProvider(api, name);
      };
      const claiming = this.apis.filter((api) => inherited.includes(api) || claims(api));
      apis = claiming.length > 0 ? claiming : NO_APIS;
      this.#owners.set(trail, apis);
    }
    return apis;
  }

  forgetTypes(): void {
    this.#owners.clear();
    this.#weights.clear();
    for (const api of this.apis) api.shapes.forget();
  }

  isProviders(trail: Trail): boolean {
    return this.#apisOf(trail).length > 0;
  }

  /** Whether something that changed may still be reached from it. */
  carries(trail: Trail): boolean {
    return this.#weightOf(trail) !== 'none';
  }

  /** Whether it also deserves the parsing of more files, which a member that is usually a mere id does not. */
  isWeighty(trail: Trail): boolean {
    return this.#weightOf(trail) === 'full';
  }

  #weightOf(trail: Trail): Weight {
    if (isClientOf(trail, (url) => this.isNotable(url))) return 'full';
    const apis = this.#apisOf(trail);
    if (apis.length === 0) return 'none';
    const weight = this.#weights.get(trail) ?? heaviest(apis, trail);
    this.#weights.set(trail, weight);
    return weight;
  }

  /** The event type that a method such as `handle_invoice_paid` is named after. */
  eventNamedBy(method: string): string | undefined {
    return this.apis.map(({ events }) => events.namedBy(method)).find(Boolean);
  }

  /** Whether it is the object that a webhook is about. */
  isPayload(trail: Trail): boolean {
    const bare = trail.step.kind === 'cast' ? (trail.parent ?? trail) : trail;
    return this.#apisOf(bare).some((api) => ofKind('payload', api.shapes.of(bare)).length > 0);
  }

  isTagged(trail: Trail | undefined, name = ''): boolean {
    if (!trail) return false;
    return this.#apisOf(trail).some((api) => api.shapes.of(trail).some((shape) => tagOf(shape, name) !== undefined));
  }

  isOfSdkResult(trail: Trail): boolean {
    return this.#apisOf(trail).some((api) => ofKind('result', api.shapes.of(trail)).length > 0);
  }

  isSdk(trail: Trail): boolean {
    return this.#apisOf(trail).some((api) =>
      ofKind('sdk', api.shapes.of(trail)).some(({ isGuess, path }) => !isGuess || path.length > 1),
    );
  }

  /** A URL of a provider, or a value that is retired. */
  isNotable(text: string): boolean {
    return (
      this.retiredValues.has(text) ||
      (text.startsWith('http') && this.apis.some((api) => api.operations.isHostOf(text)))
    );
  }

  /** The providers that a request goes to. `source` is the text of the file that makes it. */
  serving(url: string, source: string, settings: readonly string[]): string[] {
    return this.apis
      .filter(({ operations }) => operations.isHostOf(url) || operations.mayServe(url, source, settings))
      .map(({ spec }) => spec.provider);
  }

  /** Whether a request's field of this name may be a site. */
  isWatched(name: string): boolean {
    return this.#watched.has(name);
  }

  /** Whether a text names something that a request may no longer have, or must have. */
  mentionsSent(text: string): boolean {
    return this.#sent.test(text);
  }

  apiOf({ api }: SiteHit): Api {
    const own = this.apis.find((candidate) => candidate === api);
    if (!own) throw new Error(`A finding belongs to ${api.spec.id}, which is not being scanned for.`);
    return own;
  }

  isEventType(text: string): boolean {
    const known = this.#eventTypes.get(text) ?? this.apis.some(({ events }) => events.isType(text));
    this.#eventTypes.set(text, known);
    return known;
  }

  /** Whether any change's target is spelled like this. */
  isNamed(name: string): boolean {
    return this.#named.has(folded(name));
  }

  /** Whether it is an object or a list of the provider's, rather than a part of its SDK. */
  isData(trail: Trail): boolean {
    return this.#apisOf(trail).some((api) => {
      const shapes = api.shapes.of(trail);
      return ofKind('typed', shapes).length > 0 && ofKind('sdk', shapes).length === 0;
    });
  }

  /** Whether it is named like a field that moves, or like a step on the way to its new place. */
  isMoving(trail: Trail): boolean {
    const { name } = trail.step.kind === 'element' ? (trail.parent ?? trail) : trail;
    return name !== undefined && this.isProviders(trail) && this.#moving.has(folded(name));
  }

  /** What comparing `subject` with these texts tells of the event being handled. */
  guardOn(subject: Trail, types: string[]): Guard | undefined {
    for (const api of this.apis) {
      const guard = api.events.exist ? guardOn(api, subject, types) : undefined;
      if (guard) return guard;
    }
    return undefined;
  }

  #observe(apis: readonly Api[], look: (api: Api, into: Observation) => void): Observation {
    if (apis.length === 0) return NOTHING;
    const observation: Observation = { findings: [], doubts: [] };
    for (const api of apis) look(api, observation);
    return observation;
  }

  read(trail: Trail, name: string, site: ReadSite): Observation {
    return this.#observe(this.#apisOf(trail), (api, into) => observeRead(api, trail, name, site, into));
  }

  dynamicRead(trail: Trail, site: ReadSite): Observation {
    return this.#observe(this.#apisOf(trail), (api, into) => observeDynamicRead(api, trail, site, into));
  }

  /** Only an SDK's own settings matter when written: a field that the application sets is its own from then on. */
  write(trail: Trail, name: string, site: ReadSite): Observation {
    return this.#observe(this.#apisOf(trail), (api, into) => {
      if (removedSymbol(api, api.shapes.of(trail), name)) observeRead(api, trail, name, site, into);
    });
  }

  import(trail: Trail, site: ReadSite): Observation {
    return this.#observe(this.#apisOf(trail), (api, { findings }) => {
      const change = removedModule(api, trail.name ?? '');
      if (change && api.appliesIn(site.at.file, change)) findings.push({ ...site, api, change, kind: 'import', trail });
    });
  }

  comparison(trail: Trail, texts: Constant[], facts: Facts, isGuard: boolean): Observation {
    return this.#observe(isGuard ? this.apis : this.#apisOf(trail), (api, into) => {
      for (const text of texts) observeComparison(api, trail, text, facts, isGuard, into);
    });
  }

  /** `trail` ends with the call. */
  call(trail: Trail, given: Arguments, use: CodeUse, result: ResultUse): Observation {
    const own = this.#apisOf(trail);
    return this.#observe(this.retiredValues.size > 0 ? this.apis : own, (api, { findings, doubts }) => {
      const request = new Request(api, trail, use, findings);
      // Another package's client for the provider, as a framework has, is named after it too.
      if (own.includes(api) || api.names.some((name) => folded(trail.names().join()).includes(name)))
        request.retiredValues(valuesOf(given));
      if (!own.includes(api) || !trail.parent) return;
      for (const callable of callablesOf(api, trail, use.facts)) request.send(callable, given);
      const callee = api.shapes.of(trail.parent, use.facts);
      doubts.push(...doubtOfCall(api, callee, use.at));
      for (const change of changesToCall(api, trail, use.facts, result))
        if (api.appliesIn(use.at.file, change)) findings.push({ ...use, api, change, kind: 'call', trail });
    });
  }

  /** `trail` is the response. */
  request(trail: Trail, http: HttpCall, use: CodeUse): Observation {
    return this.#observe(
      this.apis.filter(({ spec }) => http.providers.includes(spec.provider)),
      (api, { findings }) => {
        const request = new Request(api, trail, use, findings);
        const inPath = http.url.split(/[/:?]/).filter((part) => this.retiredValues.get(part));
        request.retiredValues([http.fields, inPath.map((value) => ({ kind: 'constant', value, at: http.urlAt }))]);
        const operation = api.operations.find(http.method, http.url);
        const positional = http.hasFields ? [http.fields] : [];
        if (operation) request.send(api.callables.ofOperation(operation), { positional }, http);
      },
    );
  }
}
