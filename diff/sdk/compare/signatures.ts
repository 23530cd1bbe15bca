import type { ObjectType, Parameter, Signature, TypeGraph, TypeRef } from '../../../schema/type-graph.ts';
import { describeType } from '../../graph/describe.ts';
import { only, spelling } from '../../graph/moves.ts';
import { kindOf, membersNamed, objectsOf, refName, variantsOf } from '../../graph/resolve.ts';
import type { Difference } from './findings.ts';
import type { Place } from './place.ts';
import type { RuleId } from './rules.ts';
import { compareTypes } from './types.ts';
import { isError } from './usage.ts';
import type { Walk } from './walk.ts';

export function compareSignatures(walk: Walk, old: ObjectType, next: ObjectType, place: Place): void {
  if (old.calls && !next.calls) walk.findings.add({ rule: 'call-removed', place, kind: 'symbol' });
  if (old.calls && next.calls) {
    // A function that the consumer hands over may take fewer parameters than it is given.
    const isCallback = place.call?.parameter !== undefined || !place.directions.includes('response');
    if (!isCallback) compareOverloads(walk, old.calls, next.calls, place, true);
  }
  if (old.constructs && walk.usage.isConstructed(old)) {
    if (next.constructs) compareOverloads(walk, old.constructs, next.constructs, place, false);
    else walk.findings.add({ rule: 'constructor-removed', place, kind: 'symbol' });
  }
  if (old.yields && next.yields) compareTypes(walk, old.yields, next.yields, place);
}

function kindsOf(graph: TypeGraph, { type }: Pick<Parameter, 'type'>): string[] {
  return variantsOf(graph, type).map((variant) => kindOf(variant.type));
}

function sharesKind(walk: Walk, old: Parameter, next: Parameter): boolean {
  const kinds = kindsOf(walk.next.graph, next);
  return kinds.includes('unknown') || kindsOf(walk.old.graph, old).some((kind) => kinds.includes(kind));
}

function sameName(a: TypeRef, b: TypeRef): boolean {
  return describeType(a).split('.').at(-1) === describeType(b).split('.').at(-1);
}

/** How well a new overload continues an old one. */
function fitOf(walk: Walk, old: Signature, next: Signature): number {
  const scores = old.parameters.map((parameter, index) => {
    const namesake = next.parameters.find(({ name }) => spelling(name) === spelling(parameter.name));
    const counterpart = namesake ?? next.parameters[index];
    if (!counterpart) return -1;
    const agreements = [
      namesake,
      sameName(parameter.type, counterpart.type),
      parameter.optional === counterpart.optional,
    ];
    return sharesKind(walk, parameter, counterpart) ? 1 + agreements.filter(Boolean).length : 0;
  });
  const extra = next.parameters.slice(old.parameters.length).map(({ optional }) => (optional ? -0.1 : -1));
  return [...scores, ...extra].reduce((sum, score) => sum + score, sameName(old.returns, next.returns) ? 0.5 : 0);
}

function compareOverloads(walk: Walk, olds: Signature[], nexts: Signature[], place: Place, isCall: boolean): void {
  const options = olds.flatMap((old) =>
    nexts.map((next) => ({ old, next, fit: olds.length + nexts.length > 2 ? fitOf(walk, old, next) : 0 })),
  );
  const pairs = new Map<Signature, Signature>();
  for (const { old, next } of options.sort((a, b) => b.fit - a.fit)) {
    if (!pairs.has(old) && ![...pairs.values()].includes(next)) pairs.set(old, next);
  }
  for (const old of olds) {
    const wire = walk.usage.isRemote(old);
    const next = pairs.get(old);
    if (next) {
      compareParameters(walk, old.parameters, next.parameters, { ...place, wire });
      const call = { at: place.path.length };
      if (isCall) compareTypes(walk, old.returns, next.returns, { ...place, call, wire, directions: ['response'] });
    } else if (!nexts.some((candidate) => accepts(walk, candidate, old))) {
      const says = `lost the overload \`(${old.parameters.map(({ name }) => name).join(', ')})\``;
      walk.findings.add({ rule: 'overload-removed', place, kind: 'symbol', says });
    }
  }
}

/** Whether calls written for `old` still fit, as when overloads are folded into one. */
function accepts(walk: Walk, { parameters }: Signature, old: Signature): boolean {
  const fits = old.parameters.every((parameter, index) => {
    const counterpart = parameters[index];
    return counterpart && sharesKind(walk, parameter, counterpart);
  });
  return fits && parameters.slice(old.parameters.length).every(({ optional }) => optional);
}

/** By name where it is kept, then by type, then by position. */
function pairParameters(walk: Walk, olds: Parameter[], nexts: Parameter[]): Map<Parameter, Parameter> {
  const pairs = new Map<Parameter, Parameter>();
  const pairBy = (find: (old: Parameter, index: number) => Parameter | undefined) => {
    for (const [index, old] of olds.entries()) {
      const next = pairs.has(old) ? undefined : find(old, index);
      if (next && ![...pairs.values()].includes(next)) pairs.set(old, next);
    }
  };
  pairBy((old) => nexts.find(({ name }) => name === old.name));
  pairBy((old) => only(nexts.filter(({ name }) => spelling(name) === spelling(old.name))));
  pairBy((old) =>
    old.passed === 'rest' || old.passed === 'keywords' ? nexts.find(({ passed }) => passed === old.passed) : undefined,
  );
  pairBy((old) => only(nexts.filter(({ type }) => refName(type) !== undefined && sameName(type, old.type))));
  pairBy((old, index) => {
    const next = nexts[index];
    return next && !old.passed && !next.passed && (olds.length === nexts.length || sharesKind(walk, old, next))
      ? next
      : undefined;
  });
  return pairs;
}

function compareParameters(walk: Walk, olds: Parameter[], nexts: Parameter[], method: Place): void {
  const placeOf = (name: string): Place => ({
    ...method,
    directions: ['request'],
    call: { at: method.path.length, parameter: name },
  });
  // Errors are caught far more often than they are made.
  const atMost = isError(method.path.at(-1) ?? method.owner ?? '') ? 'risky' : undefined;
  const report = (rule: RuleId, name: string, details?: Partial<Difference>) =>
    walk.findings.add({ rule, place: placeOf(name), kind: 'parameter', atMost, ...details });
  const pairs = pairParameters(walk, olds, nexts);
  const namesMatter = walk.old.ecosystem === 'pypi';
  const isVariadic = ({ passed }: Parameter) => passed === 'rest' || passed === 'keywords';
  const removed = olds.filter((old) => !pairs.has(old));

  for (const [old, next] of pairs) {
    const [before, after] = [olds.indexOf(old), nexts.indexOf(next)];
    if (namesMatter && old.name !== next.name && !isVariadic(old)) {
      // One that can be given by position mostly is.
      const replacement = { path: next.name, cardinality: 'one' } as const;
      report('parameter-renamed', old.name, {
        replacement,
        says: `is now named \`${next.name}\``,
        atMost: old.passed ? atMost : 'risky',
      });
    }
    if (!old.passed && next.passed === 'keyword')
      report('parameter-reordered', old.name, { says: 'must now be given by name' });
    else if (!old.passed && before !== after && removed.length === 0) {
      report('parameter-reordered', old.name, { before: String(before + 1), after: String(after + 1) });
    }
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
    if (old.passed ? isOpen : nexts.some(({ passed }) => passed === 'rest')) continue;
    report('parameter-removed', old.name, { replacement: findField(walk, old, nexts) });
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
function findField(walk: Walk, old: Parameter, nexts: Parameter[]): Difference['replacement'] {
  const paths = nexts.flatMap(({ name, type }) =>
    objectsOf(walk.next.graph, type)
      .flatMap(({ type }) => Object.keys(type.members))
      .filter((field) => spelling(field) === spelling(old.name))
      .map((field) => `${name}.${field}`),
  );
  const path = only([...new Set(paths)]);
  return path === undefined ? undefined : { path, cardinality: 'one' };
}
