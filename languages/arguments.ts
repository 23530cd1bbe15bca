// What each parameter of a function that is called directly should get, going by its annotation and its name.
import { objectsOf } from '../diff/graph/resolve.ts';
import type { TypeGraph } from '../schema/type-graph.ts';
import { nounOf, snakeCase } from '../text/names.ts';
import type { Argument } from './protocol.ts';

export interface FunctionParameter {
  name: string;
  /** As written. */
  annotation?: string;
  /** The members of a destructured parameter. */
  members?: FunctionParameter[];
  /** The part of the request that a decorator asks for. */
  ofRequest?: string[];
}

export interface FoundFunction {
  name: string | undefined;
  offset: number;
  parameters: FunctionParameter[];
}

/** An argument whose payload is made anew for each side. */
export type PlannedArgument =
  | Exclude<Argument, { kind: 'record' }>
  | { kind: 'record'; name: string; members: PlannedArgument[] }
  | { kind: 'event'; name: string }
  | { kind: 'object'; name: string; type: string; inList?: boolean };

/** The provider's types that are in play, most likely first. */
export interface Surroundings {
  graph: TypeGraph;
  owners: string[];
  /** What the site reads from, as written, and the type that it has there. */
  holder?: string;
  holderType?: string;
  /** The site's function asks the provider itself, so a parameter named like the object is its id or a row. */
  isFetched: boolean;
}

export function takes(planned: PlannedArgument[], ...kinds: PlannedArgument['kind'][]): boolean {
  return planned.some((argument) =>
    argument.kind === 'record' ? takes(argument.members, ...kinds) : kinds.includes(argument.kind),
  );
}

const BY_NAME: [RegExp, 'request' | 'response' | 'event'][] = [
  [/^(req|request|c|ctx|context|opts|form_data)$/, 'request'],
  [/^(res|response|reply)$/, 'response'],
  [/(^|_)(event|evt)$/, 'event'],
];

function typeNamedIn(annotation: string, { graph, owners }: Surroundings): string | undefined {
  const names = annotation.match(/[\w.]+/g) ?? [];
  const qualified = names.find((name) => name.includes('.') && Object.hasOwn(graph.types, name));
  return qualified ?? owners.find((owner) => names.some((name) => snakeCase(name).endsWith(nounOf(owner))));
}

/** `stripeSubscription` and `sub` both speak of a Subscription. */
function speaksOf(name: string, owner: string): boolean {
  const last =
    snakeCase(name)
      .replace(/_(data|object|obj|info|details|response)$/, '')
      .split('_')
      .at(-1) ?? '';
  return (
    last.length >= 3 &&
    nounOf(owner)
      .split('_')
      .some((word) => word.startsWith(last))
  );
}

/** The SDK's client, if a parameter is annotated with its class or named after it. */
function clientFor(
  { name, annotation }: FunctionParameter,
  graph: TypeGraph,
): { module: string; name: string } | undefined {
  const wanted = (annotation || name).replace(/[_.]?client$/i, '').toLowerCase();
  const exported = Object.entries(graph.modules).flatMap(([module, type]) =>
    objectsOf(graph, type).flatMap((object) =>
      Object.entries(object.type.members).map(([name, { type }]) => ({ module, name, type })),
    ),
  );
  const found = exported.find(
    ({ name, type }) =>
      name.toLowerCase() === wanted && objectsOf(graph, type).some((object) => object.type.constructs),
  );
  return found && { module: found.module, name: found.name };
}

export function planArgument(
  { name, annotation = '', members, ofRequest }: FunctionParameter,
  around: Surroundings,
): PlannedArgument {
  if (ofRequest) return { kind: 'request', name, part: ofRequest };
  const words = snakeCase(name);
  if (name === around.holder && around.holderType) return { kind: 'object', name, type: around.holderType };
  if (members) {
    const planned = members.map((member) => planArgument(member, around));
    const type = annotation.startsWith('{') ? undefined : typeNamedIn(annotation, around);
    if (/Event\b/.test(annotation) && !annotation.startsWith('{')) return { kind: 'event', name };
    return type ? { kind: 'object', name, type } : { kind: 'record', name, members: planned };
  }
  if (/\bEvent\b|\.\w+Event\b/.test(annotation)) return { kind: 'event', name };
  const client = clientFor({ name, annotation }, around.graph);
  if (client) return { kind: 'standIn', name, path: `argument.${name}`, client };
  if (/Request\b|FormData/.test(annotation)) return { kind: 'request', name };
  const type =
    typeNamedIn(annotation, around) ?? around.owners.find((owner) => !around.isFetched && speaksOf(name, owner));
  const inList = /^[\w.]+\[\]$|^(Array<|list\[)/i.test(annotation);
  if (type && annotation !== 'string') return { kind: 'object', name, type, inList };
  const kind = BY_NAME.find(([pattern]) => pattern.test(words))?.[1];
  if (kind) return { kind, name };
  const [owner] = around.owners;
  if (owner && /^(obj|object|data_object|event_data|payload)$/.test(words))
    return { kind: 'object', name, type: owner };
  return { kind: 'standIn', name, path: `argument.${name}` };
}
