// Finds out what an outgoing request asks of the provider: which operation, with which types.

import { isObject, membersNamed, objectsOf, own } from '../../diff/graph/resolve.ts';
import type { HttpRequest } from '../../languages/protocol.ts';
import type { Responses } from '../../schema/provider.ts';
import type { Signature, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { foldedSingular, methodKey, nounOf } from '../../text/names.ts';

export interface ProviderRoute {
  /** As in `GET /v1/orders/{id}`, where the graph has it. */
  operation?: string;
  request?: TypeRef;
  response?: TypeRef;
  /** The response is the type of each event of a stream. */
  streams?: boolean;
}

/** The path may have a base in front of the template. The template with most fixed text wins. */
export function operationFor(
  operations: string[],
  { method, url }: Pick<HttpRequest, 'method' | 'url'>,
): string | undefined {
  const path = new URL(url).pathname.replace(/\/$/, '');
  const fixedLength = (operation: string) => operation.replace(/\{[^}]*\}/g, '').length;
  const matching = operations.filter((operation) => {
    if (!operation.startsWith(`${method} `)) return false;
    const parts = operation
      .slice(method.length + 1)
      .replace(/\/$|[?#].*/, '')
      .split(/\{[^}]*\}/);
    return new RegExp(`${parts.map((part) => part.replace(/[^\w/]/g, '\\$&')).join('[^/]+')}$`).test(path);
  });
  return matching.sort((a, b) => fixedLength(b) - fixedLength(a))[0];
}

function signaturesOf(graph: TypeGraph, type: TypeRef): Signature[] {
  return objectsOf(graph, type).flatMap((object) => object.type.calls ?? []);
}

/** A member of a type, or of what calling or constructing it gives. */
function step(graph: TypeGraph, type: TypeRef, name: string): TypeRef {
  const results = objectsOf(graph, type).flatMap(({ type }) => [...(type.constructs ?? []), ...(type.calls ?? [])]);
  const holders = objectsOf(graph, { union: [type, ...results.map(({ returns }) => returns)] });
  const members = holders.flatMap(({ type }) => Object.entries(type.members));
  const spelledAs = (keyOf: (name: string) => string) => members.filter(([key]) => keyOf(key) === keyOf(name));
  // One SDK's `checkout.Session.modify` is another's `checkout.sessions.update`.
  const namesakes = spelledAs(foldedSingular);
  const found = (namesakes.length > 0 ? namesakes : spelledAs(methodKey)).map(([, member]) => member.type);
  return { union: name === 'default' ? [type, ...found] : found };
}

function signaturesVia(graph: TypeGraph, via: string[]): Signature[] {
  const modules = { union: Object.values(graph.modules) };
  const method = via.reduce((type, name) => step(graph, type, name), step(graph, modules, 'default'));
  const walked = signaturesOf(graph, method);
  if (walked.length > 0) return walked;
  const [owner, name = ''] = via.slice(-2);
  const owners = Object.keys(graph.types).filter((type) => type === owner || type.endsWith(`.${owner}`));
  return signaturesOf(graph, step(graph, { union: owners.map((ref) => ({ ref })) }, name));
}

const WRAPPER_MEMBER = /^(data|status|statusText|headers|config|request|url|error)$/;

/** Many clients give the body as `data`, beside the status and the headers. */
function bodyOf(graph: TypeGraph, returns: TypeRef): TypeRef {
  const objects = objectsOf(graph, returns);
  const isWrapper = objects.every(({ type }) => Object.keys(type.members).every((key) => WRAPPER_MEMBER.test(key)));
  const data = membersNamed(graph, returns, 'data').map(({ type }) => type);
  return isWrapper && data.length > 0 ? { union: data } : returns;
}

function streamedBy(graph: TypeGraph, returns: TypeRef): TypeRef | undefined {
  return objectsOf(graph, returns).find(({ type }) => type.yields && !own(type.members, 'data'))?.type.yields;
}

type ListForm = Responses['list'];

/** Where the catalog does not say, a page has its items in `data`, and the flags of the pages that the types describe. */
function pageOf(graph: TypeGraph, item: TypeRef, list: ListForm): TypeRef {
  const pages = list ? [] : Object.values(graph.types).filter((type) => isObject(type) && own(type.members, 'data'));
  const described = pages.flatMap((type) => (isObject(type) ? Object.keys(type.members) : []));
  const flags = [list?.more ?? [], described.filter((name) => /^has_?(more|next)/i.test(name))].flat();
  const members = Object.fromEntries(flags.map((name) => [name, { type: 'boolean' as const }]));
  return { members: { [list?.items ?? 'data']: { type: { array: item } }, ...members } };
}

/** With nothing else to go by, `/v1/orders/7` gives an Order and `/v1/orders` a list of them. */
function guessedFrom(graph: TypeGraph, { method, url }: HttpRequest, list: ListForm): TypeRef | undefined {
  const segments = new URL(url).pathname.split('/').filter(Boolean).map(foldedSingular).reverse();
  for (const [position, segment] of segments.entries()) {
    const named = Object.keys(graph.types)
      .filter(
        (name) =>
          name.toLowerCase().includes(segment.slice(-4)) &&
          !name.includes('<') &&
          foldedSingular(nounOf(name)) === segment,
      )
      .sort((a, b) => a.length - b.length);
    const ref = named.find((name) => name.toLowerCase().includes(`${segments[position + 1]}.`)) ?? named[0];
    if (!ref) continue;
    return (method === 'GET' && position === 0) || segments[0] === 'list' ? pageOf(graph, { ref }, list) : { ref };
  }
  return undefined;
}

export function routeOf(
  graph: TypeGraph,
  request: HttpRequest,
  via: string[] | undefined,
  list?: ListForm,
): ProviderRoute {
  const streams = /"stream":\s*true/.test(request.body);
  const operation = operationFor(Object.keys(graph.operations), request);
  const described = own(graph.operations, operation ?? '');
  const signatures = via && (streams || !described?.response) ? signaturesVia(graph, via) : [];
  const parameters = { union: signatures.flatMap((signature) => signature.parameters.map(({ type }) => type)) };
  const streamed = streams ? signatures.map(({ returns }) => streamedBy(graph, returns)).find(Boolean) : undefined;
  const returned = described?.response ?? signatures[0]?.returns;
  // An SDK's types describe what its methods give, and a document's the body itself.
  const body = returned && Object.keys(graph.modules).length > 0 ? bodyOf(graph, returned) : returned;
  const isKnown = described || (body && objectsOf(graph, body).length > 0);
  const response = streamed ?? (isKnown ? body : guessedFrom(graph, request, list));
  return { operation, request: described?.request ?? parameters, response, streams };
}
