// An operation that has moved to another path is still the same operation.

import type { HttpRequest } from '../../languages/protocol.ts';
import type { Change } from '../../schema/changespec.ts';
import { operationFor } from './routes.ts';

/** The one stretch of a path's fixed text that a move alters. */
export interface MovedPath {
  from: string;
  to: string;
}

const PARAMETER = /\{[^}]*\}/g;

/** Undefined unless the method and the parameters stay as they were. */
export function movedPathOf({ target, replacement }: Change): MovedPath | undefined {
  const [method, path] = replacement?.path.split(' ') ?? [];
  if (target.kind !== 'operation' || method !== target.method || !path || !target.path) return undefined;
  if (String(path.match(PARAMETER)) !== String(target.path.match(PARAMETER))) return undefined;
  const parts = path.split(PARAMETER);
  const altered = target.path
    .split(PARAMETER)
    .flatMap((from, at) => (from === parts[at] ? [] : { from, to: parts[at] ?? '' }));
  return altered.length === 1 ? altered[0] : undefined;
}

/** The URL as it was before the move, if it is that of an operation which has moved. */
export function urlBeforeMove(changes: readonly Change[], request: Pick<HttpRequest, 'method' | 'url'>): string {
  for (const change of changes) {
    const moved = movedPathOf(change);
    if (!moved || !operationFor([change.replacement?.path ?? ''], request)) continue;
    // `/rates` also fits a URL that ends in `/v2/rates`.
    if (moved.from.endsWith(moved.to) && operationFor([`${change.target.method} ${change.target.path}`], request))
      continue;
    const url = new URL(request.url);
    const at = url.pathname.lastIndexOf(moved.to);
    url.pathname = url.pathname.slice(0, at) + moved.from + url.pathname.slice(at + moved.to.length);
    return url.href;
  }
  return request.url;
}
