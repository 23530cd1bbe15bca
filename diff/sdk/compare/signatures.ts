import { soleItem } from '../../../platform/sole-item.ts';
import type { ObjectType, Parameter, Signature, TypeGraph } from '../../../schema/type-graph.ts';
import { folded } from '../../../text/names.ts';
import { literalOf, objectsOf, variantsOf } from '../../graph/resolve.ts';
import { areDisjoint } from './alternatives.ts';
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
    // JavaScript's callers go by position, so a namesake in another place does not continue the call.
    const candidates = walk.old.ecosystem === 'npm' ? next.parameters.slice(index, index + 1) : next.parameters;
    const namesake = candidates.find(({ name }) => folded(name) === folded(parameter.name));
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
  const comparePair = (old: Signature, next: Signature, unpaired: Signature[]) => {
    const wire = walk.usage.isRemote(old);
    noteOtherOverloads(walk, old, nexts);
    if (isCall) compareTiming(walk, old, next, nexts, place);
    const parameters = widened(next, unpaired).map((parameter, index) =>
      canEndBefore(walk, old, index, nexts) ? { ...parameter, optional: true } : parameter,
    );
    compareParameters(walk, old.parameters, parameters, { ...place, wire });
    const call = { at: place.path.length };
    if (isCall) compareTypes(walk, old.returns, next.returns, { ...place, call, wire, directions: ['response'] });
  };
  const [soleOld, soleNext] = [soleItem(olds), soleItem(nexts)];
  if (soleOld && soleNext) {
    comparePair(soleOld, soleNext, []);
    return;
  }
  const events = new Set(nexts.flatMap((next) => namesTakenBy(walk.next.graph, next)));
  const options = olds.flatMap((old) => {
    const event = eventOf(old);
    const candidates = event === undefined ? nexts : nexts.filter((next) => eventOf(next) === event);
    return candidates.map((next) => ({ old, next, fit: fitOf(walk, old, next) }));
  });
  const pairs = new Map<Signature, Signature>();
  for (const { old, next } of options.sort((a, b) => b.fit - a.fit)) {
    if (!pairs.has(old) && ![...pairs.values()].includes(next)) pairs.set(old, next);
  }
  // One new overload may continue several old ones, which then go with it and not with a worse one that is left over.
  for (const [old, paired] of pairs) {
    const best = options.find((each) => each.old === old);
    if (best && best.fit > fitOf(walk, old, paired) && accepts(walk, best.next, old)) pairs.set(old, best.next);
  }
  const unpaired = nexts.filter((next) => ![...pairs.values()].includes(next));
  for (const old of olds) {
    const next = pairs.get(old);
    const event = eventOf(old);
    if (next) comparePair(old, next, unpaired);
    else if (event !== undefined && events.size > 0) {
      // An emitter takes any name, but one that is no longer listed is no longer emitted.
      const call = { at: place.path.length, parameter: old.parameters[0]?.name };
      const at: SdkPlace = { ...place, wire: false, directions: ['request'], call };
      if (!events.has(event))
        walk.differences.add({ rule: 'enum-value-removed', place: at, kind: 'value', value: event });
    } else if (!nexts.some((candidate) => accepts(walk, candidate, old))) {
      const says = `lost the overload \`(${old.parameters.map(({ name }) => name).join(', ')})\``;
      walk.differences.add({ rule: 'overload-removed', place, kind: 'symbol', says });
    }
  }
}

/** The one text that an overload takes first, as in `on(event: 'close', listener)`. */
function eventOf({ parameters: [first] }: Signature): string | undefined {
  const value = first && literalOf(first.type);
  return typeof value === 'string' ? value : undefined;
}

function namesTakenBy(graph: TypeGraph, { parameters: [first] }: Signature): unknown[] {
  return variantsOf(graph, first?.type ?? 'unknown').flatMap(({ type }) => literalOf(type) ?? []);
}

function compareTiming(walk: SurfaceWalk, old: Signature, next: Signature, nexts: Signature[], place: SdkPlace): void {
  const [before, after] = [walk.old.timing?.get(old), walk.next.timing?.get(next)];
  if (!before || !after || before === after) return;
  const isKept = nexts.some((other) => walk.next.timing?.get(other) === before && accepts(walk, other, old));
  // Nobody used the result of a call that gave nothing.
  const gaveNothing = before === 'sync' && old.returns === 'null';
  const atMost = gaveNothing ? 'info' : undefined;
  if (!isKept) walk.differences.add({ rule: `call-became-${after}`, place, kind: 'symbol', atMost });
}

/** An object that a call takes has lost nothing that another overload, which its tags allow, still takes. */
function noteOtherOverloads(walk: SurfaceWalk, { parameters }: Signature, nexts: Signature[]): void {
  for (const [index, { type }] of nexts.length > 1 ? parameters.entries() : []) {
    const taken = nexts.flatMap((next) => objectsOf(walk.next.graph, next.parameters[index]?.type ?? 'unknown'));
    for (const { type: object, name } of objectsOf(walk.old.graph, type)) {
      if (walk.usage.of(name)?.directions.includes('response')) continue;
      const fitting = taken.filter((other) => !areDisjoint(walk.old.graph, object, walk.next.graph, other.type));
      walk.alsoTaken.set(
        object,
        fitting.map((other) => other.type),
      );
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

/** Whether one of several overloads takes an old call that gives only the arguments before `index`, or fewer. */
function canEndBefore(walk: SurfaceWalk, old: Signature, index: number, overloads: Signature[]): boolean {
  const shortened = { ...old, parameters: old.parameters.slice(0, index) };
  const wasOptional = old.parameters[index]?.optional ?? true;
  return wasOptional && overloads.length > 1 && overloads.some((overload) => accepts(walk, overload, shortened));
}

/** Whether calls written for `old` still fit, as when overloads are folded into one. */
function accepts(walk: SurfaceWalk, { parameters }: Signature, old: Signature): boolean {
  const fits = old.parameters.every((parameter, index) => {
    const counterpart = parameters[index];
    return counterpart && sharesKind(walk, parameter, counterpart);
  });
  return fits && parameters.slice(old.parameters.length).every(({ optional }) => optional);
}
