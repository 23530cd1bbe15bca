// Which endpoints reach each difference. Two passes serve all differences, where a search from each would be quadratic
// in an API whose schemas all lead to one another.
import type { FoundChange } from '../../../specs/draft.ts';
import type { ComparedPlace } from '../compare/difference.ts';
import type { Endpoint } from '../model/endpoints.ts';

export interface RankedRoute {
  method: string;
  path: string;
}

export interface Ranking {
  /** The nearest first. */
  operations: NonNullable<FoundChange['operations']>;
  count: number;
  /** Nothing but error responses lead to it. */
  isErrorOnly: boolean;
}

interface Vertex {
  children: { vertex: Vertex; steps: number }[];
  /** Distances, by the index of the route. */
  nearest: Map<number, number>;
  /** One bit for each route that reaches it, above a bit that says that a request or a success does. */
  reachers: bigint;
}

interface Start {
  vertex: Vertex;
  route: RankedRoute;
  isError: boolean;
}

const NEAREST = 5;
/** One error type often leads to much of an API. Operations that return a thing rank above those that may mention it. */
const ERROR_DISTANCE = 10;

export class Rankings {
  readonly #vertices = new Map<ComparedPlace, Vertex>();
  readonly #routes: RankedRoute[] = [];

  constructor(sites: ComparedPlace[], routeOf: (endpoint: Endpoint) => RankedRoute) {
    const starts: Start[] = [];
    for (const site of sites) this.#vertexOf(site);
    for (const [site, vertex] of this.#vertices) {
      for (const { site: parent, steps } of site.parents) this.#vertexOf(parent).children.push({ vertex, steps });
      if (site.endpoint) starts.push({ vertex, route: routeOf(site.endpoint), isError: site.isError === true });
    }
    starts.sort((a, b) => order(a.route, b.route));

    const levels: [Vertex, number][][] = Array.from({ length: ERROR_DISTANCE + 1 }, () => []);
    for (const { vertex, route, isError } of starts) {
      const last = this.#routes.at(-1);
      if (!last || order(last, route) !== 0) this.#routes.push(route);
      vertex.reachers = (1n << BigInt(this.#routes.length)) | (isError ? 0n : 1n);
      levels[isError ? ERROR_DISTANCE : 0]?.push([vertex, this.#routes.length - 1]);
    }
    spreadNearest(levels);
    spreadReachers(new Set(starts.map(({ vertex }) => vertex)));
  }

  /** With `listsAll`, the routes beyond the nearest follow at the greatest distance known. */
  of(sites: Iterable<ComparedPlace>, listsAll: boolean): Ranking {
    const distances = new Map<number, number>();
    let reachers = 0n;
    for (const site of sites) {
      const vertex = this.#vertexOf(site);
      reachers |= vertex.reachers;
      for (const [route, distance] of vertex.nearest) {
        distances.set(route, Math.min(distance, distances.get(route) ?? distance));
      }
    }
    const ranked = [...distances].sort(([a, near], [b, far]) => near - far || a - b);
    const farthest = ranked.at(-1)?.[1] ?? 0;
    const bits = (reachers >> 1n).toString(2);
    let count = 0;
    for (let at = bits.lastIndexOf('1'); at !== -1; at = at === 0 ? -1 : bits.lastIndexOf('1', at - 1)) {
      count++;
      if (listsAll && !distances.has(bits.length - 1 - at)) ranked.push([bits.length - 1 - at, farthest]);
    }
    const operations = (listsAll ? ranked : ranked.slice(0, NEAREST)).map(([index, distance]) => {
      const { method = '', path = '' } = this.#routes[index] ?? {};
      return { method, path, distance };
    });
    return { operations, count, isErrorOnly: count > 0 && (reachers & 1n) === 0n };
  }

  #vertexOf(site: ComparedPlace): Vertex {
    let vertex = this.#vertices.get(site);
    if (!vertex) {
      vertex = { children: [], nearest: new Map(), reachers: 0n };
      this.#vertices.set(site, vertex);
    }
    return vertex;
  }
}

function order(a: RankedRoute, b: RankedRoute): number {
  if (a.path !== b.path) return a.path < b.path ? -1 : 1;
  return a.method === b.method ? 0 : a.method < b.method ? -1 : 1;
}

/** Breadth first from all routes at once. Each vertex passes on only the first few to arrive. */
function spreadNearest(levels: [Vertex, number][][]): void {
  for (const [distance, level] of levels.entries()) {
    for (const [vertex, route] of level) {
      if (vertex.nearest.size === NEAREST || vertex.nearest.has(route)) continue;
      vertex.nearest.set(route, distance);
      for (const child of vertex.children) {
        levels[distance + child.steps] ??= [];
        levels[distance + child.steps]?.push([child.vertex, route]);
      }
    }
  }
}

function spreadReachers(pending: Set<Vertex>): void {
  for (const vertex of pending) {
    pending.delete(vertex);
    for (const { vertex: child } of vertex.children) {
      const reachers = child.reachers === 0n ? vertex.reachers : child.reachers | vertex.reachers;
      if (reachers === child.reachers) continue;
      child.reachers = reachers;
      pending.add(child);
    }
  }
}
