// Who makes the values of each type: the SDK, its consumer, or both.
import type { TypeRef } from '../../../schema/type-graph.ts';
import { innerTypesOf, isLeafType, isObject, own, signaturesOf } from '../../graph/resolve.ts';
import type { Surface } from '../package/surface.ts';

export interface Provenance {
  /** What the SDK exports, returns, or passes to a callback. */
  offered: Set<TypeRef>;
  /** What the consumer passes to the SDK, or returns from a callback. */
  supplied: Set<TypeRef>;
}

/** Walks from the exported values. A member or a result has its holder's maker, and a parameter has the other. */
export function provenanceOf({ graph, typeOnly }: Surface): Provenance {
  const [offered, supplied] = [new Set<TypeRef>(), new Set<TypeRef>()];
  const pending = Object.values(graph.modules).map((type): [TypeRef, boolean] => [type, true]);
  for (const [type, isOffered] of pending) {
    const seen = isOffered ? offered : supplied;
    if (typeof type === 'string' || seen.has(type)) continue;
    // An instance of the SDK's class is the SDK's, whoever passes it on.
    if (!isOffered && isObject(type) && type.constructs) continue;
    seen.add(type);
    const follow = (inner: TypeRef) => isLeafType(inner) || seen.has(inner) || pending.push([inner, isOffered]);
    if ('ref' in type) follow(own(graph.types, type.ref) ?? 'unknown');
    else if (!isObject(type)) innerTypesOf(type).forEach(follow);
    else {
      for (const member of Object.values(type.members)) if (!typeOnly?.has(member)) follow(member.type);
      if (type.yields) follow(type.yields);
      for (const { parameters, returns } of signaturesOf(type)) {
        follow(returns);
        for (const parameter of parameters) pending.push([parameter.type, !isOffered]);
      }
    }
  }
  return { offered, supplied };
}
