import type { AppliesTo } from '../../schema/changespec.ts';
import type { Comparison, FoundChange } from '../../specs/draft.ts';
import { reachOf } from '../graph/reach.ts';
import { own, refName } from '../graph/resolve.ts';
import { comparePackageFacts, hasModules } from './compare/facts.ts';
import type { SdkPlace } from './compare/place.ts';
import { reportRemovals } from './compare/removals.ts';
import { compareTypes } from './compare/types.ts';
import { SurfaceWalk } from './compare/walk.ts';
import type { Surface } from './package/surface.ts';

function compareModules(walk: SurfaceWalk): void {
  const [olds, nexts] = [walk.old.graph.modules, walk.next.graph.modules];
  const placeOf = (module: string, { graph }: Surface): SdkPlace => {
    const owner = refName(own(graph.modules, module) ?? 'unknown');
    const [old, next] = [walk.old, walk.next].map(({ graph }) => own(graph.types, owner ?? ''));
    return { module, owner, path: [], directions: ['response'], wire: false, old, next };
  };
  // A module goes or comes with its parent.
  const isTopmost = (module: string, has: typeof olds, lacks: typeof olds) => {
    const parent = module.replace(/[./][^./]*$/, '');
    return parent === module || !own(has, parent) || own(lacks, parent);
  };
  for (const [module, type] of Object.entries(olds)) {
    const next = own(nexts, module);
    const place = placeOf(module, walk.old);
    if (next) compareTypes(walk, type, next, place);
    else if (isTopmost(module, olds, nexts) && !walk.next.codeMentions)
      walk.differences.add({ rule: 'module-removed', place, kind: 'symbol' });
  }
  for (const module of Object.keys(nexts).filter((module) => !own(olds, module) && isTopmost(module, nexts, olds))) {
    walk.differences.add({ rule: 'module-added', place: placeOf(module, walk.next), kind: 'symbol' });
  }
}

function compareEvents(walk: SurfaceWalk): void {
  const [olds, nexts] = [walk.old.graph.events, walk.next.graph.events];
  if (Object.keys(olds).length === 0 || Object.keys(nexts).length === 0) return;
  for (const event of new Set([...Object.keys(olds), ...Object.keys(nexts)])) {
    const [before, after] = [own(olds, event), own(nexts, event)];
    const old = before && own(walk.old.graph.types, refName(before) ?? '');
    const next = after && own(walk.next.graph.types, refName(after) ?? '');
    const place: SdkPlace = { path: [event], directions: ['response'], wire: true, old, next };
    if (!before || !after)
      walk.differences.add({ rule: before ? 'webhook-removed' : 'webhook-added', place, kind: 'webhook' });
    else if (!walk.successors.has(refName(before) ?? '')) compareTypes(walk, before, after, place);
  }
}

function compareGraphs(old: Surface, next: Surface): FoundChange[] {
  const walk = new SurfaceWalk(old, next);
  compareModules(walk);
  walk.finish();
  compareEvents(walk);
  walk.finish();
  reportRemovals(walk);
  return walk.differences.changes();
}

function appliesTo(old: Surface, next: Surface): AppliesTo {
  const [from, to] = [old.facts.apiVersion?.value, next.facts.apiVersion?.value];
  return {
    packages: [{ ecosystem: old.ecosystem, name: old.name, from: old.version, to: next.version }],
    ...(from && to && from !== to && { apiVersion: { from, to } }),
  };
}

/** What changed between two releases of an SDK, for the code that uses it. */
export function compareSurfaces(old: Surface, next: Surface): Comparison {
  const isComparable = hasModules(old) && hasModules(next);
  const changes = [...(isComparable ? compareGraphs(old, next) : []), ...comparePackageFacts(old, next)];
  const consequence = isComparable ? 'only the names in its code were compared' : 'its code was not compared';
  const notices = [old, next]
    .filter((surface) => surface.codeMentions || !hasModules(surface))
    .map(({ name, version }) => `${name} ${version} ships no types, so ${consequence}.`);
  const unread = [...new Set([old, next].flatMap(({ unread = [] }) => unread))].sort().join(', ');
  if (unread) notices.push(`Types that ${old.name} takes from ${unread} were not compared.`);
  const warnings = [...new Set([...notices, ...old.warnings, ...next.warnings])];
  const reach = reachOf(old.graph, changes, next.graph);
  return {
    changes,
    appliesTo: appliesTo(old, next),
    ...(reach && { reach }),
    ...(warnings.length > 0 && { warnings }),
  };
}
