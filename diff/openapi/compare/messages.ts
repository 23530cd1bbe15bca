// Request bodies and responses.

import type { Direction } from '../../rules/table.ts';
import type { Endpoint } from '../model/endpoints.ts';
import {
  type Body,
  isForm,
  isSuccess,
  mainSchemaOf,
  parametersOf,
  requestBodyOf,
  responseFrom,
  responsesOf,
  UNKNOWN,
} from '../model/messages.ts';
import { at, type Node } from '../read/node.ts';
import { listed, missingFrom, type Scene, type Site } from './finding.ts';
import { compareParameters } from './parameters.ts';
import { visit } from './visit.ts';
import type { Walk } from './walk.ts';

/** `scene` is that of the endpoint as a whole. */
export function compareMessages(walk: Walk, scene: Scene, old: Endpoint, next: Endpoint): void {
  const [sent, answered]: [Direction, Direction] =
    old.kind === 'operation' ? ['request', 'response'] : ['response', 'request'];

  // In Swagger 2.0, media types are declared outside the messages, and the body is among the parameters.
  const isSelfContained = !old.document.isSwagger && !next.document.isSwagger;
  const keeps = (key: string, holder: 'node' | 'item' = 'node') =>
    isSelfContained && walk.unchanged(at(old[holder], key), at(next[holder], key));

  // Only a callback's site lies under another's.
  const callback = scene.site.endpoint ? undefined : old.path;
  const request: Scene = { ...scene, subject: { direction: sent, in: 'body', path: [], callback } };
  if (old.path !== next.path || !keeps('parameters') || !keeps('parameters', 'item')) {
    compareParameters(walk, request, parametersOf(old), parametersOf(next));
  }
  if (!keeps('requestBody')) {
    const [before, after] = [requestBodyOf(old), requestBodyOf(next)];
    if (before !== UNKNOWN && after !== UNKNOWN) compareRequestBodies(walk, request, before, after);
  }
  if (!keeps('responses')) compareResponses(walk, scene, old, next, answered);
}

function compareRequestBodies(walk: Walk, outer: Scene, old: Body | undefined, next: Body | undefined): void {
  const scene = { ...outer, old: old?.node ?? outer.old, next: next?.node ?? outer.next };
  const [oldSchema, nextSchema] = [mainSchemaOf(old), mainSchemaOf(next)];
  const oldShape = oldSchema && walk.old.of([oldSchema]);
  const nextShape = nextSchema && walk.next.of([nextSchema]);
  // Where a body or a Swagger form is needed for the sake of some field, the rules for that field say so.
  const isImplied = old?.node.standsIn || next?.node.standsIn || (!old && !next?.name && nextShape?.required.size);
  if (next && next.required !== (old?.required ?? false) && !isImplied) {
    const subject = { ...scene.subject, label: next.name };
    walk.report(next.required ? 'body-became-required' : 'body-became-optional', scene, { subject });
  }
  if (old && next) {
    compareContent(walk, scene, old, next);
    return;
  }
  // No body is the same as one with no fields, and naming the fields tells a consumer more.
  const nothing = { value: { type: 'object', additionalProperties: false }, standsIn: true };
  const fields = (oldShape ?? nextShape)?.properties.size;
  if (fields && oldSchema) visit(walk, [oldSchema], [{ ...scene.next, ...nothing }], scene.subject, scene.site);
  else if (fields && nextSchema) visit(walk, [{ ...scene.old, ...nothing }], [nextSchema], scene.subject, scene.site);
  else if (next && !next.required) walk.report('body-added', scene);
  else if (old && !(oldShape && String(oldShape.types) === 'object')) walk.report('body-removed', scene);
}

function compareResponses(
  walk: Walk,
  outer: Scene,
  endpoint: Endpoint,
  successor: Endpoint,
  direction: Direction,
): void {
  const old = responsesOf(endpoint);
  const next = responsesOf(successor);
  const covering = (responses: typeof old, status: string) =>
    [status, `${status[0]}XX`].find((key) => responses.has(key));
  const successes = [...next.keys()].filter(isSuccess);
  const [substitute] = missingFrom(old, successes);
  const hasSuccess = [...old.keys()].some(isSuccess);
  const report = (change: 'removed' | 'added', status: string, after?: string) => {
    const subject = { direction, path: [], label: `status ${status}` };
    walk.report(`${isSuccess(status) ? 'success' : 'error'}-status-${change}`, outer, { subject, after });
  };

  for (const [status, before] of old) {
    // `default` stands for success too where nothing else does.
    const isError = !isSuccess(status) && (status !== 'default' || hasSuccess);
    const fallback = (isError || successes.length === 0) && next.has('default') ? 'default' : undefined;
    const match = covering(next, status) ?? fallback;
    if (!match && next.size > 0) report('removed', status, isError ? undefined : listed(successes) || 'not documented');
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
  walk: Walk,
  [endpoint, old]: [Endpoint, Node],
  [successor, next]: [Endpoint, Node],
  direction: Direction,
  parent: Site,
): void {
  const isShareable = !endpoint.document.isSwagger && !successor.document.isSwagger;
  const site = isShareable
    ? walk.meet(old.value, next.value, `${direction} ${parent.isError}`, { site: parent, steps: 0 })
    : parent;
  if (!site || (isShareable && walk.unchanged(old, next))) return;
  const scene: Scene = { subject: { direction, in: 'body', path: [], isError: parent.isError }, site, old, next };
  const [before, after] = [responseFrom(endpoint, old), responseFrom(successor, next)];
  compareParameters(walk, scene, before.headers, after.headers);
  compareContent(walk, scene, before, after);
}

function compareContent(walk: Walk, scene: Scene, old: Body, next: Body): void {
  if (old.content.size === 0 || next.content.size === 0) {
    if (old.content.size !== next.content.size)
      walk.report(next.content.size === 0 ? 'body-removed' : 'body-added', scene);
    return;
  }
  const [oldTypes, nextTypes] = [[...old.content.keys()], [...next.content.keys()]];
  const added = nextTypes.filter((type) => !oldTypes.some((other) => overlap(type, other)));
  for (const [type, before] of old.content) {
    const match = next.content.has(type) ? type : nextTypes.find((other) => overlap(type, other));
    if (!match) walk.report('media-type-removed', scene, { old: before.node, before: type, after: listed(nextTypes) });
    const after = next.content.get(match ?? (oldTypes.length === 1 ? added[0] : undefined) ?? '');
    if (!after || (!before.schema && !after.schema)) continue;
    const [oldSchema, nextSchema] = [before, after].map(({ node, schema }) => [schema ?? { ...node, value: {} }]);
    visit(walk, oldSchema ?? [], nextSchema ?? [], { ...scene.subject, isText: isForm(type) }, scene.site);
  }
  if (added.length > 0) walk.report('media-type-added', scene, { after: listed(added) });
}

/** `image/*` and `image/png` overlap, and so do `text/plain` and `text/plain;format=flowed`. */
function overlap(type: string, other: string): boolean {
  const covers = (wide: string, narrow: string) =>
    wide === '*/*' || narrow.startsWith(wide.endsWith('/*') ? wide.slice(0, -1) : `${wide};`);
  return type === other || covers(type, other) || covers(other, type);
}
