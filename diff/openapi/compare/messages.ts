// Request bodies and responses.

import type { Direction } from '../../rules/table.ts';
import type { Endpoint } from '../model/endpoints.ts';
import {
  httpParametersOf,
  isForm,
  isSuccessStatus,
  type MessageBody,
  mainSchemaOf,
  mediaTypesOverlap,
  requestBodyOf,
  responseFrom,
  responsesOf,
  UNKNOWN_BODY,
} from '../model/messages.ts';
import { childAt, type DocumentNode } from '../read/node.ts';
import { type ComparedPlace, type DifferenceContext, missingFrom, shortList } from './difference.ts';
import { compareEncodings } from './encoding.ts';
import { compareHttpParameters } from './parameters.ts';
import { visit } from './visit.ts';
import type { DocumentWalk } from './walk.ts';

/** `context` is that of the endpoint as a whole. */
export function compareMessages(walk: DocumentWalk, context: DifferenceContext, old: Endpoint, next: Endpoint): void {
  const [sent, answered]: [Direction, Direction] =
    old.kind === 'operation' ? ['request', 'response'] : ['response', 'request'];

  // In Swagger 2.0, media types are declared outside the messages, and the body is among the parameters.
  const isSelfContained = !old.document.isSwagger && !next.document.isSwagger;
  const keeps = (key: string, holder: 'node' | 'item' = 'node') =>
    isSelfContained && walk.unchanged(childAt(old[holder], key), childAt(next[holder], key));

  // Only a callback's site lies under another's.
  const callback = context.site.endpoint ? undefined : old.path;
  const request: DifferenceContext = { ...context, subject: { direction: sent, in: 'body', path: [], callback } };
  if (old.path !== next.path || !keeps('parameters') || !keeps('parameters', 'item')) {
    compareHttpParameters(walk, request, httpParametersOf(old), httpParametersOf(next));
  }
  if (!keeps('requestBody')) {
    const [before, after] = [requestBodyOf(old), requestBodyOf(next)];
    if (before !== UNKNOWN_BODY && after !== UNKNOWN_BODY) compareRequestBodies(walk, request, before, after);
  }
  if (!keeps('responses')) compareResponses(walk, context, old, next, answered);
}

function compareRequestBodies(
  walk: DocumentWalk,
  outer: DifferenceContext,
  old: MessageBody | undefined,
  next: MessageBody | undefined,
): void {
  const context = { ...outer, old: old?.node ?? outer.old, next: next?.node ?? outer.next };
  const [oldSchema, nextSchema] = [mainSchemaOf(old), mainSchemaOf(next)];
  const oldShape = oldSchema && walk.old.of([oldSchema]);
  const nextShape = nextSchema && walk.next.of([nextSchema]);
  // Where a body or a Swagger form is needed for the sake of some field, the rules for that field say so.
  const isImplied = old?.node.standsIn || next?.node.standsIn || (!old && !next?.name && nextShape?.required.size);
  if (next && next.required !== (old?.required ?? false) && !isImplied) {
    const subject = { ...context.subject, label: next.name };
    walk.report(next.required ? 'body-became-required' : 'body-became-optional', context, { subject });
  }
  if (old && next) {
    compareContent(walk, context, old, next);
    return;
  }
  // No body is the same as one with no fields, and naming the fields tells a consumer more.
  const nothing = { value: { type: 'object', additionalProperties: false }, standsIn: true };
  const fields = (oldShape ?? nextShape)?.properties.size;
  if (fields && oldSchema) visit(walk, [oldSchema], [{ ...context.next, ...nothing }], context.subject, context.site);
  else if (fields && nextSchema)
    visit(walk, [{ ...context.old, ...nothing }], [nextSchema], context.subject, context.site);
  else if (next && !next.required) walk.report('body-added', context);
  else if (old && !(oldShape && String(oldShape.types) === 'object')) walk.report('body-removed', context);
}

function compareResponses(
  walk: DocumentWalk,
  outer: DifferenceContext,
  endpoint: Endpoint,
  successor: Endpoint,
  direction: Direction,
): void {
  const old = responsesOf(endpoint);
  const next = responsesOf(successor);
  const covering = (responses: typeof old, status: string) =>
    [status, `${status[0]}XX`].find((key) => responses.has(key));
  const successes = [...next.keys()].filter(isSuccessStatus);
  const [substitute] = missingFrom(old, successes);
  const hasSuccess = [...old.keys()].some(isSuccessStatus);
  const report = (change: 'removed' | 'added', status: string, after?: string) => {
    const subject = { direction, path: [], label: `status ${status}` };
    walk.report(`${isSuccessStatus(status) ? 'success' : 'error'}-status-${change}`, outer, { subject, after });
  };

  for (const [status, before] of old) {
    // `default` stands for success too where nothing else does.
    const isError = !isSuccessStatus(status) && (status !== 'default' || hasSuccess);
    const fallback = (isError || successes.length === 0) && next.has('default') ? 'default' : undefined;
    const match = covering(next, status) ?? fallback;
    if (!match && next.size > 0)
      report('removed', status, isError ? undefined : shortList(successes) || 'not documented');
    const after = next.get(match ?? (isError ? undefined : substitute) ?? '');
    if (before && after) {
      const parent = isError ? { parents: [], endpoint, isError } : outer.site;
      compareResponse(walk, [endpoint, before], [successor, after], direction, parent);
    }
  }
  for (const status of next.keys()) if (!covering(old, status)) report('added', status);
}

/** One response often serves hundreds of operations, and is compared once for them all. */
function compareResponse(
  walk: DocumentWalk,
  [endpoint, old]: [Endpoint, DocumentNode],
  [successor, next]: [Endpoint, DocumentNode],
  direction: Direction,
  parent: ComparedPlace,
): void {
  const isShareable = !endpoint.document.isSwagger && !successor.document.isSwagger;
  const site = isShareable
    ? walk.meet(old.value, next.value, `${direction} ${parent.isError}`, { site: parent, steps: 0 })
    : parent;
  if (!site || (isShareable && walk.unchanged(old, next))) return;
  const context: DifferenceContext = {
    subject: { direction, in: 'body', path: [], isError: parent.isError },
    site,
    old,
    next,
  };
  const [before, after] = [responseFrom(endpoint, old), responseFrom(successor, next)];
  compareHttpParameters(walk, context, before.headers, after.headers);
  compareContent(walk, context, before, after);
}

function compareContent(walk: DocumentWalk, context: DifferenceContext, old: MessageBody, next: MessageBody): void {
  if (old.content.size === 0 || next.content.size === 0) {
    if (old.content.size !== next.content.size)
      walk.report(next.content.size === 0 ? 'body-removed' : 'body-added', context);
    return;
  }
  const [oldTypes, nextTypes] = [[...old.content.keys()], [...next.content.keys()]];
  const added = nextTypes.filter((type) => !oldTypes.some((other) => mediaTypesOverlap(type, other)));
  for (const [type, before] of old.content) {
    const match = next.content.has(type) ? type : nextTypes.find((other) => mediaTypesOverlap(type, other));
    if (!match)
      walk.report('media-type-removed', context, { old: before.node, before: type, after: shortList(nextTypes) });
    const after = next.content.get(match ?? (oldTypes.length === 1 ? added[0] : undefined) ?? '');
    if (!after || (!before.schema && !after.schema)) continue;
    const [oldSchema, nextSchema] = [before, after].map(({ node, schema }) => [schema ?? { ...node, value: {} }]);
    visit(walk, oldSchema ?? [], nextSchema ?? [], { ...context.subject, isText: isForm(type) }, context.site);
    if (match) compareEncodings(walk, context, before, after);
  }
  if (added.length > 0) walk.report('media-type-added', context, { after: shortList(added) });
}
