// Reads a call as an HTTP request. Clients spell one much alike, and libraries/ has what is particular to each.

import { fromLibraries } from '../../libraries/lookup.ts';
import { BASE_OPTIONS } from '../contract/clients.ts';
import type { HttpCall } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import {
  type Constant,
  contentOf,
  fieldOf,
  joinAll,
  layersOf,
  only,
  textsOf,
  type Value,
  valuesOf,
} from '../values/values.ts';
import type { Call } from './calls.ts';
import { settingsOf } from './text.ts';

const METHOD = /^(get|post|put|patch|delete|head)$/i;
const CLIENTS = fromLibraries(({ http, packages }) => http && { ...http, packages });
const CALLEES = [/fetch|request|http|^(ajax|stream|api|client)$/i, ...CLIENTS.flatMap(({ callee }) => callee ?? [])];
const CLIENT = new RegExp(CALLEES.map(({ source }) => source).join('|'), 'i');
const FIELD_OPTIONS = ['body', 'json', 'data', 'content', 'form', 'params', 'query', 'searchParams', 'qs'];

const optionsIn = (values: Value[], names: string[]) => joinAll(names.map((name) => fieldOf(joinAll(values), name)));

/** One request for each URL that the call may have and that belongs to a provider. */
export function requestsOf(call: Call, callee: Trail): HttpCall[] {
  const values = valuesOf(call);
  if (!values.some((value) => value.some(({ kind }) => kind === 'constant' || kind === 'struct'))) return [];
  const names = callee.names();
  const verb = names.at(-1) ?? '';
  const isVerb = METHOD.test(verb);
  if (!isVerb && !CLIENT.test(verb) && !(callee.step.kind === 'call' && CLIENT.test(names[0] ?? ''))) return [];

  const [first = [], second = []] = call.positional;
  const named = textsOf(first).filter((text) => METHOD.test(text));
  const urls = only(
    'constant',
    joinAll([named.length > 0 ? second : first, optionsIn(values, ['url', 'uri', 'path'])]),
  );
  const configured = callee.lineage().flatMap(({ step }) => (step.kind === 'call' ? valuesOf(step.given) : []));
  const hosts = textsOf(optionsIn(values, ['hostname', 'host'])).map((host) => `https://${host}`);
  const defaults = callee.lineage().flatMap((client) => client.member('defaults').member('baseURL').assigned ?? []);
  const takesBase = CLIENTS.some(({ baseArgumentOf }) => baseArgumentOf && names.includes(baseArgumentOf));
  const unnamed = takesBase ? (configured[0] ?? []) : [];
  const base = joinAll([optionsIn([...configured, ...values], BASE_OPTIONS), defaults, only('constant', unnamed)]);
  const bases = [...textsOf(base), ...hosts, ...(only('trail', base).length > 0 ? ['{}'] : [])];
  const stated = isVerb ? [verb] : [...named, ...textsOf(optionsIn(values, ['method']))];

  const takesBody = isVerb && /^p/i.test(verb) && optionsIn([second], FIELD_OPTIONS).length === 0;
  const query = only('struct', joinAll([first, second])).filter(({ isForm }) => isForm);
  const fields = joinAll([optionsIn(values, FIELD_OPTIONS), takesBody ? second : [], query]);
  const structs = only('struct', joinAll(values)).flatMap(layersOf);
  const hasFields =
    query.length > 0 ||
    (takesBody && call.positional.length > 1) ||
    structs.some(({ open, fields }) => open || FIELD_OPTIONS.some((name) => fields.has(name)));
  const isEnvelope = CLIENTS.some((client) => client.isEnvelope && client.packages?.test(names[0] ?? ''));
  const methods = [...new Set((stated.length > 0 ? stated : ['GET']).map((method) => method.toUpperCase()))];
  const { program, module } = call.frame;
  return urls.flatMap((constant) =>
    absoluteUrls(constant, bases).flatMap((url) => {
      const settings = settingsOf(bases.length > 0 ? base : [constant]);
      const source = program.repository.text(module.file);
      const providers = url.includes('/') ? program.contracts.serving(url, source, settings) : [];
      const headers = providers.length > 0 ? headersOf(call, callee, configured) : undefined;
      const request = { headers, url, urlAt: constant.at, fields, hasFields, providers, isEnvelope };
      return providers.length > 0 ? methods.map((method) => ({ ...request, method })) : [];
    }),
  );
}

/** The request that a call such as `get(url).set(name, value)` only adds to. */
export function continuedRequest({ name = '', parent }: Trail): Trail | undefined {
  return parent?.step.kind === 'http' && CLIENTS.some(({ chains }) => chains?.includes(name)) ? parent : undefined;
}

/** The names of the headers that a request has, unless some may be added out of sight. */
function headersOf(call: Call, callee: Trail, configured: Value[]): string[] | undefined {
  const { program, module } = call.frame;
  const files = [module.file, ...callee.lineage().flatMap(({ step }) => (step.kind === 'call' ? step.at.file : []))];
  const isKnownClient = callee.root.step.kind === 'import' || callee.root.step.kind === 'global';
  if (!isKnownClient || files.some((file) => /interceptors|hooks|\.headers\b/.test(program.repository.text(file))))
    return undefined;
  const settings = [...configured, ...valuesOf(call)];
  const layers = only('struct', joinAll(settings)).flatMap(layersOf);
  const given = layers.flatMap(({ fields }) => fields.get('headers') ?? []).map(contentOf);
  const isHidden = (value: Value) =>
    value.length === 0 || value.some(({ kind }) => kind === 'trail' || kind === 'unread');
  const headers = only('struct', joinAll(given)).flatMap(layersOf);
  if ([...settings, ...given].some(isHidden) || [...layers, ...headers].some(({ open }) => open)) return undefined;
  return headers.flatMap(({ fields }) => [...fields.keys()].map((name) => name.toLowerCase()));
}

function absoluteUrls({ value }: Constant, bases: string[]): string[] {
  if (typeof value !== 'string') return [];
  if (bases.length === 0 || /^https?:/.test(value)) return [value.replace(/(?<=\w)\/\/+/g, '/')];
  return bases.map((base) => `${base.replace(/\/$/, '')}/${value.replace(/^\//, '')}`);
}
