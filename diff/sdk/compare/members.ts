import type { Member, ObjectType } from '../../../schema/type-graph.ts';
import { own } from '../../graph/resolve.ts';
import type { SdkPlace } from './place.ts';
import { compareTypes } from './types.ts';
import type { SurfaceWalk } from './walk.ts';

/** A member that `holder` has and `successor` lacks. */
export interface Removal {
  name: string;
  member: Member;
  kind: 'symbol' | 'property';
  holder: ObjectType;
  successor: ObjectType;
  place: SdkPlace;
}

export function compareMembers(walk: SurfaceWalk, holder: ObjectType, successor: ObjectType, at: SdkPlace): void {
  const { differences, usage, nextUsage } = walk;
  const holdsSymbols = usage.isModule(holder) || (at.owner?.startsWith('typeof ') && at.path.length === 0);
  const placeOf = (name: string, old?: Member, next?: Member): SdkPlace => ({
    ...at,
    path: [...at.path, name],
    typeOnly: old && walk.old.typeOnly?.has(old),
    old: old && walk.old.locations.has(old) ? old : at.old,
    next: next && walk.next.locations.has(next) ? next : at.next,
  });

  for (const [name, member] of Object.entries(holder.members)) {
    const next = own(successor.members, name);
    const place = placeOf(name, member, next);
    const kind = () => (holdsSymbols || usage.isSymbol(name, member, at.wire) ? 'symbol' : 'property');
    if (!next || (walk.next.typeOnly?.has(next) && !walk.old.typeOnly?.has(member))) {
      walk.removals.push({ name, member, kind: kind(), holder, successor, place });
      continue;
    }
    if (next.deprecated !== undefined && member.deprecated === undefined) {
      differences.add({ rule: 'deprecated', place, kind: kind(), quote: next.deprecated });
    }
    if (!next.optional !== !member.optional) {
      differences.add({
        rule: next.optional ? 'property-became-optional' : 'property-became-required',
        place,
        kind: kind(),
      });
    }
    if (member.format !== next.format && [member.format, next.format].includes('date-time')) {
      const [before, after] = [member, next].map(({ format }) => format ?? 'plain value');
      differences.add({ rule: 'type-changed', place, kind: 'property', before, after });
    } else compareTypes(walk, member.type, next.type, place);
  }

  if (walk.old.incomplete?.has(holder) && !walk.next.incomplete?.has(successor)) return;
  for (const [name, member] of Object.entries(successor.members)) {
    if (own(holder.members, name)) continue;
    const place = placeOf(name, undefined, member);
    if (holdsSymbols || nextUsage.isSymbol(name, member, at.wire)) {
      // New types come with the members and methods that use them.
      if (!walk.next.typeOnly?.has(member)) differences.add({ rule: 'symbol-added', place, kind: 'symbol' });
    } else {
      const isRequired = !member.optional && at.directions.includes('request');
      differences.add({ rule: isRequired ? 'required-property-added' : 'property-added', place, kind: 'property' });
    }
  }
}
