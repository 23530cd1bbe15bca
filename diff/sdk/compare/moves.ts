// Describes the types of an SDK to the move detector.
import type { ObjectType, TypeGraph, TypeRef } from '../../../schema/type-graph.ts';
import { isObject, kindOf, objectsOf, own, type Variant, variantsOf } from '../../graph/resolve.ts';
import { MoveDetector } from '../../moves/detector.ts';
import type { FieldReader, FieldType } from '../../moves/fields.ts';
import type { Removal } from './members.ts';
import type { SurfaceWalk } from './walk.ts';

/** Gives the detector for the object that a removal is from. Each pair of objects has one. */
export function memberMoves(walk: SurfaceWalk): (removal: Removal) => MoveDetector<ObjectType> {
  const [oldReader, nextReader] = [graphReader(walk.old.graph), graphReader(walk.next.graph)];
  const detectors = new Map<ObjectType, Map<ObjectType, MoveDetector<ObjectType>>>();
  return ({ holder, successor, place }) => {
    const bySuccessor = detectors.get(holder) ?? new Map<ObjectType, MoveDetector<ObjectType>>();
    const known = bySuccessor.get(successor);
    if (known) return known;
    const typeName = place.path.length === 1 ? place.owner : undefined;
    const detector = new MoveDetector(
      { reader: oldReader, holder, typeName },
      { reader: nextReader, holder: successor, typeName: walk.successors.get(typeName ?? '') ?? typeName },
      { removed: namesOnlyIn(holder, successor), added: namesOnlyIn(successor, holder) },
    );
    detectors.set(holder, bySuccessor.set(successor, detector));
    return detector;
  };
}

function namesOnlyIn(object: ObjectType, other: ObjectType): string[] {
  return Object.keys(object.members).filter((name) => !own(other.members, name));
}

function graphReader(graph: TypeGraph): FieldReader<ObjectType> {
  return {
    namesIn: ({ members }) => Object.keys(members),
    fieldOf({ members }, name) {
      const member = own(members, name);
      if (!member) return undefined;
      const variants = variantsOf(graph, member.type);
      const items = variants.flatMap(({ type }): TypeRef[] =>
        typeof type === 'object' && 'array' in type ? [type.array] : [],
      );
      return {
        name,
        types: typesIn(variants),
        itemTypes: items.length > 0 ? typesIn(variantsOf(graph, { union: items })) : [],
        mayBeAbsent: member.optional || variants.some(({ type }) => type === 'null'),
        deprecation: member.deprecated,
      };
    },
    holdersNamed: (ref) => objectsOf(graph, { ref }).map(({ type }) => type),
  };
}

function typesIn(variants: Variant[]): FieldType<ObjectType>[] {
  return variants
    .filter(({ type }) => type !== 'null')
    .map(({ type, name }) => ({ kind: kindOf(type), name, holder: isObject(type) && !type.calls ? type : undefined }));
}
