import { folded } from '../../../text/names.ts';
import {
  callbacksOf,
  type Endpoint,
  operationsOf,
  serversOf,
  templateOf,
  unknownPaths,
  webhookEndpointsOf,
} from '../model/endpoints.ts';
import { lifecycleOf } from '../model/lifecycle.ts';
import { childAt, childText } from '../read/node.ts';
import { type DifferenceContext, missingFrom } from './difference.ts';
import { compareLifecycles } from './lifecycle.ts';
import { Matching } from './matching.ts';
import { compareMessages } from './messages.ts';
import { compareSecurity } from './security.ts';
import type { DocumentWalk } from './walk.ts';

type Side = 'old' | 'next';

/** Gives how many endpoints the old document has. */
export function compareEndpoints(walk: DocumentWalk): number {
  const [old, next] = [walk.old.document, walk.next.document];
  const [operations, webhooks] = [operationsOf(old), webhookEndpointsOf(old)];
  compareLists(walk, operations, operationsOf(next));
  compareLists(walk, webhooks, webhookEndpointsOf(next));
  return operations.length + webhooks.length;
}

function routeOf({ method, path }: Endpoint): string {
  return `${method} ${templateOf(path)}`;
}

/** `caller` is the operation whose callbacks these are. */
function compareLists(walk: DocumentWalk, old: Endpoint[], next: Endpoint[], caller?: DifferenceContext): void {
  const urlOf = (endpoint: Endpoint, side: Side) =>
    `${endpoint.method} ${serversOf(walk[side].document, endpoint).urls[0] ?? ''}${templateOf(endpoint.path)}`;
  const matching = new Matching(old, next)
    .by(({ method, path }) => `${method} ${path}`)
    .by(routeOf)
    // A prefix can pass between the servers and the paths without any URL changing.
    .by(urlOf);
  // Where several paths differ only in a parameter's name, the route answers as long as one of them is left.
  const routes = new Map(matching.old.size > 0 ? next.map((endpoint) => [routeOf(endpoint), endpoint]) : []);
  for (const endpoint of matching.old) {
    const survivor = routes.get(routeOf(endpoint));
    if (survivor) matching.join(endpoint, survivor);
  }
  const oldRoutes = new Set(matching.next.size > 0 ? old.map(routeOf) : []);
  for (const endpoint of matching.next) if (oldRoutes.has(routeOf(endpoint))) matching.next.delete(endpoint);
  const stayed = matching.pairs.length;
  matching
    .by(({ node }) => childText(node, 'operationId'))
    .by(({ method, path }) => `${method} ${templateOf(path).replace(/\/$/, '').split('/').map(folded).join('/')}`)
    .by(({ method, node }) => childText(node, 'summary') && `${method} ${childText(node, 'summary')}`);

  for (const [index, [before, after]] of matching.pairs.entries()) {
    const context = sceneOf(before, { old: before.entry, next: after.entry }, caller);
    if (index >= stayed) {
      const path = before.kind === 'operation' ? `${after.method} ${after.path}` : after.path;
      const facts = { after: `${after.method} ${after.path}`, replacement: { path, cardinality: 'one' } as const };
      walk.report(`${before.kind}-moved`, context, facts);
    } else if (before.kind === 'operation' && routeOf(before) === routeOf(after))
      compareServers(walk, context, before, after);
    compareKept(walk, context, before, after, caller);
  }
  reportUnmatched(walk, matching, caller);
}

function reportUnmatched(
  walk: DocumentWalk,
  matching: Matching<Endpoint>,
  caller: DifferenceContext | undefined,
): void {
  for (const [side, other, change] of [
    ['old', 'next', 'removed'],
    ['next', 'old', 'added'],
  ] as const) {
    if (matching[side].size === 0) continue;
    const { document } = walk[other];
    const isUnknown = unknownPaths(document);
    for (const endpoint of matching[side]) {
      if (isUnknown(endpoint.path)) continue;
      const list = endpoint.kind === 'operation' ? 'paths' : 'webhooks';
      const absence = caller?.[other] ?? childAt(document.root, list) ?? document.root;
      const places = side === 'old' ? { old: endpoint.entry, next: absence } : { old: absence, next: endpoint.entry };
      const { sunsetOn } = lifecycleOf([endpoint.node ?? endpoint.entry]);
      walk.report(`${endpoint.kind}-${change}`, sceneOf(endpoint, places, caller), { sunsetOn });
    }
  }
}

function sceneOf(
  endpoint: Endpoint,
  places: Pick<DifferenceContext, 'old' | 'next'>,
  caller: DifferenceContext | undefined,
): DifferenceContext {
  const site = caller ? { parents: [{ site: caller.site, steps: 1 }] } : { parents: [], endpoint };
  return { ...places, site, subject: { endpoint, path: [] } };
}

function compareKept(
  walk: DocumentWalk,
  context: DifferenceContext,
  old: Endpoint,
  next: Endpoint,
  caller: DifferenceContext | undefined,
): void {
  if (!old.node || !next.node) return;
  if (old.kind === 'operation') compareSecurity(walk, context, old, next);
  compareLifecycles(walk, context, [old.node], [next.node]);
  const [before, after] = [childText(old.node, 'operationId'), childText(next.node, 'operationId')];
  if (before && after && before !== after) walk.report('operation-id-changed', context, { before, after });
  compareMessages(walk, context, old, next);
  if (!caller && (old.node.value.callbacks || next.node.value.callbacks)) {
    compareLists(walk, callbacksOf(old), callbacksOf(next), context);
  }
}

function compareServers(
  walk: DocumentWalk,
  { site }: DifferenceContext,
  endpoint: Endpoint,
  successor: Endpoint,
): void {
  const old = serversOf(walk.old.document, endpoint);
  const next = serversOf(walk.next.document, successor);
  if (old.urls.length === 0 || next.urls.length === 0 || String(old.urls) === String(next.urls)) return;
  // A relative URL says nothing about the host, so only paths can be held against it.
  const hasHosts = [old, next].every(({ urls }) => urls.some((url) => url.includes('//')));
  const [before, after] = [old, next].map(
    ({ urls }) => new Set(urls.map((url) => (hasHosts ? url : url.replace(/^.*?\/\/[^/]*/, '')))),
  );
  if (!before || !after) return;
  const [removed, added] = [missingFrom(after, before), missingFrom(before, after)];
  const sceneFor = (url: string) => ({
    site,
    old: old.node,
    next: next.node,
    subject: { path: [], label: `server ${url || '/'}` },
  });
  const [path] = removed.length === before.size ? added : [];
  for (const url of removed) {
    if (path === undefined) walk.report('server-removed', sceneFor(url));
    else
      walk.report('server-changed', sceneFor(url), {
        before: url,
        after: path || '/',
        replacement: { path, cardinality: 'one' },
      });
  }
  for (const url of added) if (url !== path) walk.report('server-added', sceneFor(url));
}
