// Two OpenAPI documents in, their changes out.
import type { AppliesTo } from '../../schema/changespec.ts';
import type { Comparison } from '../../specs/draft.ts';
import { reachOf } from '../graph/reach.ts';
import { datedStep } from './api-version.ts';
import { compareEndpoints } from './compare/endpoints.ts';
import { compareSchemas } from './compare/schemas.ts';
import { compareGrants } from './compare/security.ts';
import { compareUnpaired } from './compare/unpaired.ts';
import { DocumentWalk } from './compare/walk.ts';
import { openApiGraph } from './graph.ts';
import { type Endpoint, operationsOf, serversOf } from './model/endpoints.ts';
import { eventTypeOf } from './model/events.ts';
import { checkComplete, type OpenApiDocument } from './read/document.ts';
import { changesFrom } from './report/changes.ts';

interface OpenApiComparison extends Comparison {
  /** More than half of the endpoints are gone, which is more often a broken publication than a decision. */
  removesMost: boolean;
  /** The keys that YAML lacks of the old document's end, where what it breaks may come from a download that broke off. */
  lostEnd?: unknown[];
}

/** `reach` adds the part of the old API that a scanner needs. */
export function compareOpenApi(old: OpenApiDocument, next: OpenApiDocument, { reach = false } = {}): OpenApiComparison {
  const tail = checkComplete(old, next);
  const walk = new DocumentWalk(old, next);
  const endpoints = compareEndpoints(walk);
  compareGrants(walk);
  compareSchemas(walk);
  compareUnpaired(walk);

  const routeOf = (endpoint: Endpoint) => {
    if (endpoint.kind === 'operation') return endpoint;
    return { method: 'WEBHOOK', path: eventTypeOf(endpoint.document === old ? walk.old : walk.next, endpoint) };
  };
  const changes = changesFrom(walk.differences, routeOf);
  const removed = changes.filter(({ rule }) => rule === 'operation-removed' || rule === 'webhook-removed').length;
  const removesMost = removed * 2 > endpoints;
  const raisesAlarm = changes.some(({ severity }) => severity !== 'info');
  const mayBeCut = raisesAlarm && tail !== undefined;
  const warnings = [
    ...old.warnings.map((warning) => `The old document ${warning}.`),
    ...next.warnings.map((warning) => `The new document ${warning}.`),
    ...(removesMost && removed > 2
      ? [`The new document lacks ${removed} of ${endpoints} endpoints. Check that it is complete.`]
      : []),
    ...(mayBeCut && tail.isOnlyChange
      ? ['The new document is the old one without its end. Check that it is complete.']
      : []),
  ];
  return {
    changes,
    appliesTo: appliesTo(old, next),
    warnings,
    reach: reach && raisesAlarm ? reachOf(openApiGraph(old, walk.old), changes) : undefined,
    removesMost,
    lostEnd: mayBeCut ? tail.losses.map(({ names }) => names) : undefined,
  };
}

function appliesTo(old: OpenApiDocument, next: OpenApiDocument): AppliesTo | undefined {
  const declared = serversOf(old).urls;
  const servers = declared.length > 0 ? declared : operationsOf(old).flatMap((one) => serversOf(old, one).urls);
  const apiVersion = datedStep([old.version, next.version]);
  if (servers.length === 0 && !apiVersion) return undefined;
  return { apiVersion, servers: servers.length > 0 ? [...new Set(servers)] : undefined };
}
