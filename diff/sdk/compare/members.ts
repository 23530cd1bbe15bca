import type { Member, ObjectType } from '../../../schema/type-graph.ts';
import { own } from '../../graph/resolve.ts';
import type { SdkPlace } from './place.ts';
import { compareTypes, isSamePlainType } from './types.ts';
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

/** The name is still there, but as a type where it was a value, or on the class where it was on its instances. */
function isOutOfReach({ old, next }: SurfaceWalk, member: Member, successor: Member): boolean {
  const becameType = next.typeOnly?.has(successor) && !old.typeOnly?.has(member);
  const becameStatic = old.statics && next.statics?.has(successor) && !old.statics.has(member);
  return Boolean(becameType || becameStatic);
}

/** True of most members, which then need no closer look. */
function isPlainlyUnchanged(walk: SurfaceWalk, member: Member, next: Member): boolean {
  return (
    isSamePlainType(member.type, next.type) &&
    member.optional === next.optional &&
    member.format === next.format &&
    member.deprecated === next.deprecated &&
    walk.old.defaults?.get(member) === walk.next.defaults?.get(next) &&
    !isOutOfReach(walk, member, next)
  );
}

export function compareMembers(walk: SurfaceWalk, holder: ObjectType, successor: ObjectType, at: SdkPlace): void {
  const { differences, usage, nextUsage } = walk;
  const holdsSymbols = usage.isModule(holder) || (at.owner?.startsWith('typeof ') && at.path.length === 0);
  const placeOf = (name: string, old?: Member, next?: Member): SdkPlace => ({
    // Spelled out, since a spread is several times slower and this runs for every member.
    directions: at.directions,
    wire: at.wire,
    owner: at.owner,
    shownAs: at.shownAs,
    alsoOwnedBy: at.alsoOwnedBy,
    module: at.module,
    call: at.call,
    path: [...at.path, name],
    typeOnly: old && walk.old.typeOnly?.has(old),
    old: old && walk.old.locations.has(old) ? old : at.old,
    next: next && walk.next.locations.has(next) ? next : at.next,
  });

  const alsoTaken = walk.alsoTaken.get(holder) ?? [];
  const mayBeLeftOut = (name: string) => alsoTaken.some(({ members }) => own(members, name)?.optional);

  for (const [name, member] of Object.entries(holder.members)) {
    const next = own(successor.members, name);
    if (next && isPlainlyUnchanged(walk, member, next)) continue;
    const place = placeOf(name, member, next);
    const kind = () =>
      holdsSymbols || walk.old.codeMentions || usage.isSymbol(name, member, at.wire) ? 'symbol' : 'property';
    if (!next || isOutOfReach(walk, member, next)) {
      walk.removals.push({ name, member, kind: kind(), holder, successor, place });
      continue;
    }
    if (walk.old.outlined?.has(member) || walk.next.outlined?.has(next)) continue;
    if (walk.hasOnlyNames) {
      compareTypes(walk, member.type, next.type, place);
      continue;
    }
    const [before, after] = [walk.old.defaults?.get(member), walk.next.defaults?.get(next)];
    if (before && after && before !== after) {
      // Where methods only pass requests on, the default is the provider's and applies to every client.
      const wire = place.wire && Object.keys(walk.old.graph.operations).length > 0;
      differences.add({ rule: 'default-changed', place: { ...place, wire }, kind: 'property', before, after });
    }
    if (next.deprecated !== undefined && member.deprecated === undefined) {
      differences.add({ rule: 'deprecated', place, kind: kind(), quote: next.deprecated });
    }
    if (!next.optional !== !member.optional && (next.optional || !mayBeLeftOut(name))) {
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

  if (walk.hasOnlyNames) return;
  if (walk.old.incomplete?.has(holder) && !walk.next.incomplete?.has(successor)) return;
  for (const [name, member] of Object.entries(successor.members)) {
    if (own(holder.members, name)) continue;
    const place = placeOf(name, undefined, member);
    if (holdsSymbols || nextUsage.isSymbol(name, member, at.wire)) {
      // New types come with the members and methods that use them.
      if (!walk.next.typeOnly?.has(member)) differences.add({ rule: 'symbol-added', place, kind: 'symbol' });
    } else {
      const isRequired = !member.optional && at.directions.includes('request') && !mayBeLeftOut(name);
      differences.add({ rule: isRequired ? 'required-property-added' : 'property-added', place, kind: 'property' });
    }
  }
}
