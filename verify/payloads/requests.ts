// What the provider would say to a request once a change is in force.

import { objectsOf, own, variantsOf } from '../../diff/graph/resolve.ts';
import type { Effect, HttpRequest, Json } from '../../languages/protocol.ts';
import type { Change } from '../../schema/changespec.ts';
import type { TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { folded } from '../../text/names.ts';
import { isJsonObject } from './generate.ts';
import { operationFor, type ProviderRoute } from './routes.ts';
import { concernsOperation, directionOf, holdsTarget, isWithdrawn, type Level } from './targets.ts';

/** A value that a request sends, under member names without list indexes. */
export interface SentField {
  path: string[];
  value: Json;
}

export function parsedJson(text: string): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function flattened(value: Json, path: string[]): SentField[] {
  if (Array.isArray(value)) return value.flatMap((item) => flattened(item, path));
  if (!isJsonObject(value)) return [{ path, value }];
  return Object.entries(value).flatMap(([key, item]) => flattened(item, [...path, key]));
}

export function sentFieldsOf({ url, body }: HttpRequest): SentField[] {
  const json = parsedJson(body);
  const parts = [...body.matchAll(/form-data; name="([^"]+)"\r\n\r\n([^\r]*)/g)].map(([, key = '', value = '']) => [
    key,
    value,
  ]);
  const form = json === undefined && parts.length === 0 ? new URLSearchParams(body) : [];
  const pairs = [...new URL(url).searchParams, ...form, ...parts];
  const named = pairs.map(([key = '', value = '']) => ({
    path: key.split(/[[\]]+/).filter((part) => /\D/.test(part)),
    value,
  }));
  return [...named, ...(json === undefined ? [] : flattened(json, []))];
}

/** The members that a request asks to be given in full, as with `expand[]=invoice.customer`. */
export function expandedBy(request: HttpRequest): string[] {
  const selectors = sentFieldsOf(request).filter(({ path }) => /^(expand|include)/.test(path[0] ?? ''));
  return selectors.flatMap(({ value }) => String(value).split(/[.,]/));
}

function withoutLists(graph: TypeGraph, type: TypeRef): TypeRef {
  const items = variantsOf(graph, type).flatMap(({ type }) =>
    typeof type === 'object' && 'array' in type ? [type.array] : [],
  );
  return { union: [type, ...items] };
}

function levelsOf(graph: TypeGraph, root: TypeRef, path: string[]): Level[] {
  let type = root;
  return path.map((member) => {
    const objects = objectsOf(graph, withoutLists(graph, type));
    type = { union: objects.flatMap((object) => own(object.type.members, member)?.type ?? []) };
    return { member, types: objects.flatMap((object) => [object.name ?? [], object.type.extends ?? []].flat()) };
  });
}

export interface Rejection {
  change: Change;
  status: number;
}

function offends(
  change: Change,
  graph: TypeGraph,
  route: ProviderRoute,
  request: HttpRequest,
  via?: string[],
): boolean {
  const { kind, name = '', member, method, path } = change.target;
  const direction = directionOf(change);
  const operation = method && path ? operationFor([`${method} ${path}`], request) : undefined;
  const known = route.operation ?? operation;
  // A spec that was written by hand may know an operation only as an SDK's method, and cite no release to run.
  const isCalled = change.layer !== 'sdk' && !path && via?.at(-1) === name;
  if (kind === 'operation' || kind === 'symbol')
    return isWithdrawn(change) && (isCalled || (kind === 'operation' && concernsOperation(change, known)));
  if (direction === 'response' || (kind === 'property' && direction !== 'request')) return false;
  // What the SDK now spells in another case, it still sends as it did.
  if (change.layer === 'sdk' && folded(change.replacement?.path ?? '') === folded(name)) return false;
  const fields = sentFieldsOf(request);
  if (kind === 'value') {
    const isSent = fields.some(({ path, value }) => String(value) === name && (!member || path.at(-1) === member));
    return isWithdrawn(change) && (isSent || new URL(request.url).pathname.split(/[/:]/).includes(name));
  }
  if (kind !== 'parameter' && kind !== 'property') return false;
  const isUntyped = !method && !change.operations && !change.target.owners?.some((owner) => own(graph.types, owner));
  const holds = (path: string[]) =>
    (path.length === 1 && member !== undefined && via?.at(-1) === member) ||
    (path.length === 1 && isUntyped) ||
    holdsTarget(change, levelsOf(graph, route.request ?? 'unknown', path), known);
  const inHeader =
    change.target.in === 'header' && concernsOperation(change, known) && name.toLowerCase() in request.headers;
  const isSent =
    inHeader || fields.some(({ path }) => path.includes(name) && holds(path.slice(0, path.indexOf(name) + 1)));
  if (isWithdrawn(change)) return isSent;
  // The parameter of an SDK's function is no field of the request.
  if (change.layer === 'sdk' && kind === 'parameter') return false;
  const parents = [[], ...fields.map(({ path }) => path.slice(0, -1))];
  return (
    isNowRequired(change) &&
    !isSent &&
    change.target.in !== 'path' &&
    parents.some((parent) => holds([...parent, name]))
  );
}

function isNowRequired({ rule }: Change): boolean {
  return /required/.test(rule) && !/not-required|optional/.test(rule);
}

export function rejectionOf(
  changes: readonly Change[],
  graph: TypeGraph,
  route: ProviderRoute,
  request: HttpRequest,
  via?: string[],
): Rejection | undefined {
  const change = changes.find((candidate) => offends(candidate, graph, route, request, via));
  return change && { change, status: change.target.kind === 'operation' ? 404 : 400 };
}

/** A request as an effect. Its headers are left out: they hold credentials and the SDK's version. */
export function requestEffect(request: HttpRequest): Effect {
  const { origin, pathname, protocol, host } = new URL(request.url);
  const json = parsedJson(request.body);
  const fields = sentFieldsOf({ ...request, body: json === undefined ? request.body : '' });
  const named: Record<string, Json[]> = Object.create(null);
  for (const { path, value } of fields) named[path.join('.')] = [...(named[path.join('.')] ?? []), value];
  const form = Object.entries(named).map(([name, values]) => [name, values.length === 1 ? values[0] : values]);
  return {
    kind: 'http',
    name: `${request.method} ${origin === 'null' ? `${protocol}//${host}` : origin}${pathname}`,
    arguments: [...(json === undefined ? [] : [json]), ...(form.length > 0 ? [Object.fromEntries(form)] : [])],
  };
}
