import type { ObjectType, Parameter, Signature } from '../../../schema/type-graph.ts';
import { folded } from '../../../text/names.ts';
import { objectsOf } from '../../graph/resolve.ts';
import { compareParameters, sameName, sharesKind } from './parameters.ts';
import type { SdkPlace } from './place.ts';
import { compareTypes } from './types.ts';
import type { SurfaceWalk } from './walk.ts';

export function compareSignatures(walk: SurfaceWalk, old: ObjectType, next: ObjectType, place: SdkPlace): void {
  if (old.calls && !next.calls) walk.differences.add({ rule: 'call-removed', place, kind: 'symbol' });
  if (old.calls && next.calls) {
    // A function that the consumer hands over may take fewer parameters than it is given.
    const isCallback =
      place.call?.parameter !== undefined || !place.directions.includes('response') || walk.usage.isCallback(old);
    if (!isCallback) compareOverloads(walk, old.calls, next.calls, place, true);
  }
  if (old.constructs && walk.usage.isConstructed(old)) {
    if (next.constructs) compareOverloads(walk, old.constructs, next.constructs, place, false);
    else walk.differences.add({ rule: 'constructor-removed', place, kind: 'symbol' });
  }
  // A value that is only typed as a constructor, as a client made of plug-ins is, has its members on what it makes.
  const [made, nextMade] = [old, next].map(({ constructs }) => constructs?.[0]?.returns);
  if (made && nextMade && !objectsOf(walk.old.graph, made).some(({ type }) => type === old))
    compareTypes(walk, made, nextMade, place);
  if (old.yields && next.yields) compareTypes(walk, old.yields, next.yields, place);
}

/** How well a new overload continues an old one. */
function fitOf(walk: SurfaceWalk, old: Signature, next: Signature): number {
  const scores = old.parameters.map((parameter, index) => {
    const namesake = next.parameters.find(({ name }) => folded(name) === folded(parameter.name));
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

function compareOverloads(
  walk: SurfaceWalk,
  olds: Signature[],
  nexts: Signature[],
  place: SdkPlace,
  isCall: boolean,
): void {
  const options = olds.flatMap((old) =>
    nexts.map((next) => ({ old, next, fit: olds.length + nexts.length > 2 ? fitOf(walk, old, next) : 0 })),
  );
  const pairs = new Map<Signature, Signature>();
  for (const { old, next } of options.sort((a, b) => b.fit - a.fit)) {
    if (!pairs.has(old) && ![...pairs.values()].includes(next)) pairs.set(old, next);
  }
  const unpaired = nexts.filter((next) => ![...pairs.values()].includes(next));
  for (const old of olds) {
    const wire = walk.usage.isRemote(old);
    const next = pairs.get(old);
    if (next) {
      compareParameters(walk, old.parameters, widened(next, unpaired), { ...place, wire });
      const call = { at: place.path.length };
      if (isCall) compareTypes(walk, old.returns, next.returns, { ...place, call, wire, directions: ['response'] });
    } else if (!nexts.some((candidate) => accepts(walk, candidate, old))) {
      const says = `lost the overload \`(${old.parameters.map(({ name }) => name).join(', ')})\``;
      walk.differences.add({ rule: 'overload-removed', place, kind: 'symbol', says });
    }
  }
}

/** A signature's parameters, each taking also what its namesakes in new overloads take, as when one was split up. */
function widened({ parameters }: Signature, overloads: Signature[]): Parameter[] {
  return parameters.map((parameter) => {
    const namesakes = overloads.flatMap((overload) =>
      overload.parameters.filter(({ name }) => name === parameter.name),
    );
    if (namesakes.length === 0) return parameter;
    const all = [parameter, ...namesakes];
    return {
      ...parameter,
      type: { union: [...new Set(all.map(({ type }) => type))] },
      optional: all.some(({ optional }) => optional),
    };
  });
}

/** Whether calls written for `old` still fit, as when overloads are folded into one. */
function accepts(walk: SurfaceWalk, { parameters }: Signature, old: Signature): boolean {
  const fits = old.parameters.every((parameter, index) => {
    const counterpart = parameters[index];
    return counterpart && sharesKind(walk, parameter, counterpart);
  });
  return fits && parameters.slice(old.parameters.length).every(({ optional }) => optional);
}
