import { soleItem } from '../../../platform/sole-item.ts';
import type { Parameter, TypeGraph, TypeRef } from '../../../schema/type-graph.ts';
import { folded } from '../../../text/names.ts';
import { describeType } from '../../graph/describe.ts';
import { kindOf, membersNamed, objectsOf, refName, variantsOf } from '../../graph/resolve.ts';
import type { RuleName } from '../../rules/table.ts';
import type { SdkDifference } from './differences.ts';
import type { SdkPlace } from './place.ts';
import { compareTypes } from './types.ts';
import { isError } from './usage.ts';
import type { SurfaceWalk } from './walk.ts';

const POSITIONS_IN_USE = 3;

function kindsOf(graph: TypeGraph, { type }: Pick<Parameter, 'type'>): string[] {
  return variantsOf(graph, type).map((variant) => kindOf(variant.type));
}

export function sharesKind(walk: SurfaceWalk, old: Parameter, next: Parameter): boolean {
  const kinds = kindsOf(walk.next.graph, next);
  return kinds.includes('unknown') || kindsOf(walk.old.graph, old).some((kind) => kinds.includes(kind));
}

export function sameName(a: TypeRef, b: TypeRef): boolean {
  return describeType(a).split('.').at(-1) === describeType(b).split('.').at(-1);
}

/** In Python, an optional parameter past the first few is given by name, although it need not be. */
function isGivenByPosition(walk: SurfaceWalk, { passed, optional }: Parameter, index: number): boolean {
  return !passed && !(walk.old.ecosystem === 'pypi' && optional && index >= POSITIONS_IN_USE);
}

/** By name where it is kept, then by type, then by position. */
function pairParameters(walk: SurfaceWalk, olds: Parameter[], nexts: Parameter[]): Map<Parameter, Parameter> {
  const pairs = new Map<Parameter, Parameter>();
  const pairBy = (find: (old: Parameter, index: number) => Parameter | undefined) => {
    if (pairs.size === olds.length) return;
    for (const [index, old] of olds.entries()) {
      const next = pairs.has(old) ? undefined : find(old, index);
      if (next && ![...pairs.values()].includes(next)) pairs.set(old, next);
    }
  };
  // JavaScript's callers never see a name, so the same named type in the same position is the same parameter.
  pairBy((old, index) => {
    const next = walk.old.ecosystem === 'npm' && refName(old.type) !== undefined ? nexts[index] : undefined;
    return next && sameName(old.type, next.type) && objectsOf(walk.old.graph, old.type).length > 0 ? next : undefined;
  });
  pairBy((old) => nexts.find(({ name }) => name === old.name));
  pairBy((old) => soleItem(nexts.filter(({ name }) => folded(name) === folded(old.name))));
  pairBy((old) =>
    old.passed === 'rest' || old.passed === 'keywords' ? nexts.find(({ passed }) => passed === old.passed) : undefined,
  );
  pairBy((old) => soleItem(nexts.filter(({ type }) => refName(type) !== undefined && sameName(type, old.type))));
  pairBy((old, index) => {
    const next = nexts[index];
    return next &&
      isGivenByPosition(walk, old, index) &&
      !next.passed &&
      (olds.length === nexts.length || sharesKind(walk, old, next))
      ? next
      : undefined;
  });
  return pairs;
}

export function compareParameters(walk: SurfaceWalk, olds: Parameter[], nexts: Parameter[], method: SdkPlace): void {
  const placeOf = (name: string): SdkPlace => ({
    ...method,
    directions: ['request'],
    call: { at: method.path.length, parameter: name },
  });
  // Errors are caught far more often than they are made.
  const atMost = isError(method.path.at(-1) ?? method.owner ?? '') ? 'risky' : undefined;
  const report = (rule: RuleName, name: string, details?: Partial<SdkDifference>) =>
    walk.differences.add({ rule, place: placeOf(name), kind: 'parameter', atMost, ...details });
  const pairs = pairParameters(walk, olds, nexts);
  const namesMatter = walk.old.ecosystem === 'pypi';
  const isVariadic = ({ passed }: Parameter) => passed === 'rest' || passed === 'keywords';
  const removed = olds.filter((old) => !pairs.has(old));

  for (const [old, next] of pairs) {
    const [before, after] = [olds.indexOf(old), nexts.indexOf(next)];
    if (namesMatter && old.name !== next.name && !isVariadic(old)) {
      // One that can be given by position mostly is.
      const replacement = { path: next.name, cardinality: 'one' } as const;
      report('parameter-moved', old.name, {
        replacement,
        says: `is now named \`${next.name}\``,
        atMost: old.passed ? atMost : 'risky',
      });
    }
    const isPositional = isGivenByPosition(walk, old, before);
    if (isPositional && next.passed === 'keyword')
      report('parameter-reordered', old.name, { says: 'must now be given by name' });
    else if (isPositional && before !== after && (removed.length === 0 || !namesMatter)) {
      // Python's callers mostly name an optional one.
      const lowered = namesMatter && old.optional ? 'risky' : atMost;
      report('parameter-reordered', old.name, {
        before: String(before + 1),
        after: String(after + 1),
        atMost: lowered,
      });
    } else if (!old.passed && !next.passed && before < after && !isPositional) {
      // It is mostly given by name, but a caller that does not now sets another parameter.
      report('parameter-reordered', old.name, {
        before: String(before + 1),
        after: String(after + 1),
        atMost: 'risky',
      });
    }
    const [stated, nowStated] = [walk.old.defaults?.get(old), walk.next.defaults?.get(next)];
    if (stated && nowStated && stated !== nowStated)
      report('default-changed', old.name, { before: stated, after: nowStated });
    if (old.optional && !next.optional && !hasRequiredFields(walk.old.graph, old))
      report('parameter-became-required', old.name);
    if (next.deprecated !== undefined && old.deprecated === undefined)
      report('deprecated', old.name, { quote: next.deprecated });
    if (isVariadic(old) === isVariadic(next)) compareTypes(walk, old.type, next.type, placeOf(old.name));
  }

  const keywords = nexts.find(({ passed }) => passed === 'keywords');
  for (const old of removed) {
    const holds = ({ type }: Parameter) => membersNamed(walk.next.graph, type, old.name).length > 0;
    const isOpen = keywords && (holds(keywords) || kindsOf(walk.next.graph, keywords).includes('unknown'));
    const byName = old.passed || (namesMatter && old.optional);
    if (byName ? isOpen : nexts.some(({ passed }) => passed === 'rest')) continue;
    if (keywords && holds(keywords)) report('parameter-reordered', old.name, { says: 'must now be given by name' });
    else report('parameter-removed', old.name, { replacement: findField(walk, old, nexts) });
  }
  for (const next of nexts.filter((parameter) => ![...pairs.values()].includes(parameter))) {
    report(next.optional || isVariadic(next) ? 'parameter-added' : 'required-parameter-added', next.name);
  }
}

/** Such a parameter could never really be left out. */
function hasRequiredFields(graph: TypeGraph, { type }: Parameter): boolean {
  const objects = objectsOf(graph, type);
  return (
    objects.length > 0 && objects.every(({ type }) => Object.values(type.members).some(({ optional }) => !optional))
  );
}

/** The field of a parameter object that has taken over from a parameter, as in `params.thread_id`. */
function findField(walk: SurfaceWalk, old: Parameter, nexts: Parameter[]): SdkDifference['replacement'] {
  const paths = nexts.flatMap(({ name, type }) =>
    objectsOf(walk.next.graph, type)
      .flatMap(({ type }) => Object.keys(type.members))
      .filter((field) => folded(field) === folded(old.name))
      .map((field) => `${name}.${field}`),
  );
  const path = soleItem([...new Set(paths)]);
  return path === undefined ? undefined : { path, cardinality: 'one' };
}
