// Plays the provider for one run: its webhooks, its objects and its answers, as they are on one side of the change.
import { own } from '../../diff/graph/resolve.ts';
import type { HttpRequest, HttpResponse, Json } from '../../languages/protocol.ts';
import { STAND_IN_HEADER } from '../../languages/world.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { Provider } from '../../schema/provider.ts';
import type { ReportRun } from '../../schema/report.ts';
import type { TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { snakeCase } from '../../text/names.ts';
import { type Order, payloadBodyOf, type Recipe } from './body.ts';
import type { Contract } from './contract.ts';
import { Generator, isJsonObject, type JsonObject } from './generate.ts';
import { urlBeforeMove } from './moved.ts';
import { CHANGED_MEMBERS, type PayloadPair } from './pair.ts';
import { expandedBy, rejectionOf } from './requests.ts';
import { routeOf } from './routes.ts';
import { isWithdrawn } from './targets.ts';
import { APPLICATION_URL, enveloped, filledTemplate, withValueAt } from './webhook.ts';
import { wrapped } from './wire.ts';

export interface Recording {
  /** Absent for a webhook. */
  operation?: string;
  body: Json;
}

/** What stays the same over all runs of a verification. */
export interface ProviderFacts {
  spec: ChangeSpec;
  catalog: Provider | undefined;
  contract: Contract;
  recordings: Recording[];
}

export interface ProviderSide {
  side: keyof PayloadPair;
  recipe: Recipe;
  /** The changes for which the new side refuses a request. */
  refusals: readonly Change[];
}

const JSON_HEADERS = { 'content-type': 'application/json' };

/** An event that the graph does not list carries the object that its name speaks of, or else `fallback`. */
function eventTypeIn(graph: TypeGraph, eventType: string, objectPath: string[], fallback: string): TypeRef {
  const listed = own(graph.events, eventType);
  if (listed) return listed;
  const words = eventType.split('.').slice(0, -1);
  const last = words.at(-1)?.slice(-3) ?? '';
  const names = Object.keys(graph.types)
    .filter((name) => name.toLowerCase().endsWith(last))
    .sort((a, b) => a.length - b.length);
  const subjects = words.map((_, start) => words.slice(start).join('.'));
  const named = subjects.map((subject) =>
    names.find((name) => `.${name.split('.').map(snakeCase).join('.')}`.endsWith(`.${subject}`)),
  );
  const ref = named.find(Boolean) ?? fallback;
  return objectPath.reduceRight<TypeRef>((type, key) => ({ members: { [key]: { type } } }), { ref });
}

export class ProviderDouble {
  /** By id, the changes that made a difference to what was served, with the value that each took away. */
  readonly applied = new Map<string, Json>();
  /** Every body that was made. */
  readonly served: Json[] = [];
  source: ReportRun['payload'] = 'synthetic';

  constructor(
    private readonly facts: ProviderFacts,
    private readonly act: ProviderSide,
  ) {}

  object(typeName: string): Json {
    return this.body({ types: { old: { ref: typeName } } });
  }

  /** The type under which an event arrives. One that is withdrawn comes under its successor's, or one that nobody handles. */
  deliveredAs(eventType: string): string {
    const change = this.act.refusals.find(
      (change) =>
        change.target.kind === 'webhook' &&
        isWithdrawn(change) &&
        [change.target.name, change.target.path].includes(eventType),
    );
    if (change) this.applied.set(change.id, null);
    return change && this.act.side === 'next' ? (change.replacement?.path ?? 'headwater.other') : eventType;
  }

  /** `owner` is the type to deliver when nothing tells what the event carries. */
  event(eventType: string, owner: string): JsonObject {
    const { contract, catalog, spec, recordings } = this.facts;
    const { webhooks } = catalog ?? {};
    const objectPath = webhooks?.object?.split('.') ?? [];
    const [old, next] = [contract.old, contract.next].map(
      (graph) => graph && eventTypeIn(graph, eventType, objectPath, owner),
    );
    const recorded = recordings.find(
      ({ operation, body }) => !operation && JSON.stringify(body).includes(`"${eventType}"`),
    );
    const body = this.body({
      types: { old: old ?? 'unknown', next },
      operation: `WEBHOOK ${eventType}`,
      recorded: recorded?.body,
    });
    const { from = '', to = '' } = spec.appliesTo?.apiVersion ?? {};
    const apiVersion = this.act.side === 'old' ? from : to;
    const whole = enveloped(webhooks, {
      body: isJsonObject(body) ? body : {},
      eventType: this.deliveredAs(eventType),
      apiVersion,
    });
    const versioned = Object.keys(whole).filter((key) => apiVersion && whole[key] === apiVersion);
    if (versioned.length === 0) return whole;
    return withValueAt(whole, [CHANGED_MEMBERS], [whole[CHANGED_MEMBERS] ?? [], versioned].flat()) as JsonObject;
  }

  answer(request: HttpRequest, via: string[] | undefined): HttpResponse {
    const { contract, catalog, recordings } = this.facts;
    const other = { status: 200, headers: { ...JSON_HEADERS, [STAND_IN_HEADER]: 'true' }, body: '{}' };
    if (!via && !this.mayBeProvider(new URL(request.url).hostname)) return other;
    const { responses } = catalog ?? {};
    const url = urlBeforeMove(this.facts.spec.changes, request);
    const route = routeOf(contract.old, { ...request, url }, via, responses?.list);
    const refusals = this.act.refusals.filter(({ target }) => url === request.url || target.kind !== 'operation');
    const rejection = rejectionOf(refusals, contract.old, route, request, via);
    if (rejection) this.applied.set(rejection.change.id, null);
    if (rejection && this.act.side === 'next') {
      const { status, change } = rejection;
      const error = filledTemplate((catalog?.error as Json) ?? { error: { message: '{message}' } }, {
        message: change.summary,
        status,
      });
      return { status, headers: JSON_HEADERS, body: JSON.stringify(error) };
    }
    const nextRoute = contract.next && routeOf(contract.next, request, via, responses?.list);
    // Code that was moved to a new operation or method finds it only in the new types.
    const added = !route.response && nextRoute?.response && contract.next;
    const response = route.response ?? ((via ?? catalog) && contract.sketch);
    if (!response && !added) return other;
    const recorded = recordings.find(({ operation }) => operation !== undefined && operation === route.operation);
    const types = { old: response ?? 'unknown', next: nextRoute?.response };
    const body = added
      ? new Generator(added, this.act.recipe.shape).value(nextRoute.response ?? 'unknown')
      : this.body({ types, operation: route.operation, recorded: recorded?.body, expanded: expandedBy(request) });
    if (!route.streams) {
      const whole = this.act.recipe.wrapped ? wrapped(body, responses?.envelope as Json | undefined) : body;
      return { status: 200, headers: JSON_HEADERS, body: JSON.stringify(whole) };
    }
    const events = [JSON.stringify(body), responses?.streamEnd ?? []].flat().map((data) => `data: ${data}\n\n`);
    return { status: 200, headers: { 'content-type': 'text/event-stream' }, body: events.join('') };
  }

  /** A base URL from a setting is one that the harness made up, and may stand for the provider's. */
  private mayBeProvider(host: string): boolean {
    const { spec, catalog } = this.facts;
    if (APPLICATION_URL.endsWith(host)) return false;
    const servers = (spec.appliesTo?.servers ?? []).flatMap((server) => /\/\/([^/:]+)/.exec(server)?.[1] ?? []);
    const hosts = [...servers, ...(catalog?.hosts ?? [])].map((known) => known.replace(/^.*[*}]/, ''));
    return hosts.length === 0 || [...hosts, '.example.test', 'localhost'].some((known) => host.endsWith(known));
  }

  private body(order: Order): Json {
    const body = payloadBodyOf(this.facts.contract, this.act.recipe, order);
    for (const [id, lost] of body.applied) this.applied.set(id, lost);
    this.served.push(this.act.side === 'next' ? body.next : body.value);
    if (this.source === 'synthetic' || body.source === 'recording') this.source = body.source;
    return body[this.act.side];
  }
}
