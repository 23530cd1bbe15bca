// Retired operations, groups of them, whole APIs and RPC methods, in one form.

import type { Change } from '../../../schema/changespec.ts';
import { nameOfRetired } from '../../../specs/retired.ts';
import { foldedSingular, resourceKey, wordsOf } from '../../../text/names.ts';
import { type RetiredSearch, type Retirement, retirementsOf } from './search.ts';

export interface RetiredEndpoint {
  change: Change;
  method?: string;
  /** Of its path, with `{}` for a parameter. An RPC method is one segment. */
  segments: string[];
  /** The segments, or the parts of an RPC method, that an SDK names. */
  resources: string[];
  /** All that is below it is retired too. */
  isGroup: boolean;
  isRpc: boolean;
  /** The operations that stay, by the provider's OpenAPI document, and whose paths end as its own does. */
  lookalikes?: { method: string; segments: string[] }[];
}

export const HOLE = '{}';

/** `v1` and `api` organise a path, and name nothing. */
export const isFillerSegment = (segment: string) =>
  segment === HOLE || resourceKey([segment.replace(/\|.*/, '')]) === '';

function segmentsOfPath(path: string): string[] {
  return path
    .replace(/^\w+:\/\/[^/]*|\?.*/g, '')
    .split('/')
    .filter(Boolean)
    .map((segment) => (/^[{:<]/.test(segment) ? HOLE : segment));
}

function ofPath(change: Change, path: string, isGroup: boolean, method?: string): RetiredEndpoint {
  const segments = segmentsOfPath(path);
  return {
    change,
    method,
    segments,
    resources: segments.filter((each) => !isFillerSegment(each)),
    isGroup,
    isRpc: false,
  };
}

/** "Fine-tunes API (beta)" gives `fine` and `tunes`. */
export function wordsOfApiName(name: string): string[] {
  return wordsOf(name).filter((word) => !/^(?:the|apis?|endpoints?|legacy|rest)$/.test(word));
}

/** What the catalog lists for an API that a notice calls by its name. */
function listedPartsOf({ api }: Pick<RetiredSearch, 'api'>, name: string): string[] | undefined {
  const keyOf = (text: string) => foldedSingular(wordsOfApiName(text).join('_'));
  return Object.entries(api.provider?.apis ?? {}).find(([listed]) => keyOf(listed) === keyOf(name))?.[1];
}

export function listedPathsOf(search: Pick<RetiredSearch, 'api'>, name: string): string[] | undefined {
  return listedPartsOf(search, name)?.filter((part) => part.startsWith('/'));
}

/** The headers that ask for a retired API. */
export function headersOfRetiredApis(search: RetiredSearch): Retirement<'header'>[] {
  return retirementsOf(search, 'api-name').flatMap(({ name, change }) =>
    (listedPartsOf(search, name) ?? []).flatMap((part) => {
      const [header = '', value] = part.split(': ');
      return value ? { what: 'header' as const, header, value, change } : [];
    }),
  );
}

function withLookalikes(endpoint: RetiredEndpoint, { api, retirements }: RetiredSearch): RetiredEndpoint {
  if (api.spec.source?.kind !== 'openapi') return endpoint;
  const retired = new Set(retirements.map(nameOfRetired));
  const lookalikes = Object.keys(api.graph.operations).flatMap((key) => {
    const [method = '', path = ''] = key.split(' ');
    const segments = segmentsOfPath(path);
    const extra = segments.length - endpoint.segments.length;
    const endsAlike = extra >= 0 && endpoint.segments.every((own, at) => own === HOLE || own === segments[extra + at]);
    return endsAlike && !retired.has(key) ? { method, segments } : [];
  });
  return { ...endpoint, lookalikes };
}

export function retiredEndpoints(search: RetiredSearch): RetiredEndpoint[] {
  const endpoints = [
    ...retirementsOf(search, 'operation', 'group').map(({ what, change, path, method }) =>
      withLookalikes(ofPath(change, path, what === 'group', method), search),
    ),
    ...retirementsOf(search, 'api-name').flatMap(({ change, name }) =>
      (listedPathsOf(search, name) ?? [wordsOfApiName(name).join('-')]).map((path) => ofPath(change, path, true)),
    ),
    ...retirementsOf(search, 'rpc-method').map(({ change, name }) => {
      const resources = name.split('.').filter((part) => part !== '*');
      return { change, segments: [resources.join('.')], resources, isGroup: name.endsWith('*'), isRpc: true };
    }),
  ];
  return endpoints.filter(({ resources }) => resources.length > 0);
}
