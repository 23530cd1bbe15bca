import type { Site } from '../compare/finding.ts';
import type { Endpoint } from '../model/endpoints.ts';

export interface Reach {
  /** How many members lie between each endpoint's message and the site. */
  distances: Map<Endpoint, number>;
  /** Nothing but error responses lead to it. */
  isErrorOnly: boolean;
}

/** One error type often leads to much of an API. Operations that return a thing rank above those that may mention it. */
const ERROR_DISTANCE = 10;

/** The endpoints that reach any of some sites. */
export function reachOfSites(sites: Iterable<Site>): Reach {
  const distances = new Map<Endpoint, number>();
  const seen = new Set<Site>();
  let hasSuccess = false;
  let level = [...sites];
  for (let depth = 0; level.length > 0; depth++) {
    const deeper: Site[] = [];
    for (const site of level) {
      if (seen.has(site)) continue;
      seen.add(site);
      for (const parent of site.parents) (parent.steps === 0 ? level : deeper).push(parent.site);
      if (!site.endpoint) continue;
      hasSuccess ||= !site.isError;
      const distance = site.isError ? depth + ERROR_DISTANCE : depth;
      distances.set(site.endpoint, Math.min(distance, distances.get(site.endpoint) ?? distance));
    }
    level = deeper;
  }
  return { distances, isErrorOnly: distances.size > 0 && !hasSuccess };
}
