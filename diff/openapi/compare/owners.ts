// Whose property it is. A change belongs to a named schema only if that schema changed. Where one use of it was
// pointed at another schema, the change belongs to that use, and the schema's other uses are not implicated.
import type { MergedSchema, MergedSchemas } from '../model/shape.ts';
import type { DifferenceContext } from './difference.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

/** Whether the change shows between the two versions of one named schema. */
export type ShowsIn = (old: MergedSchema, next: MergedSchema) => boolean;

export function propertyContext(
  walk: DocumentWalk,
  pair: SchemaPair,
  name: string,
  showsIn?: ShowsIn,
): DifferenceContext {
  const old = pair.oldShape.properties.get(name)?.[0];
  const next = pair.nextShape.properties.get(name)?.[0];
  const nextLineage = lineageOf(walk.next, pair.nextShape);
  const owners = lineageOf(walk.old, pair.oldShape).filter((owner) => {
    const [was, is] = [walk.old.named(owner), walk.next.named(owner)];
    if (!was || (old && !was.properties.has(name))) return false;
    if (!is) return old !== undefined || owner === pair.oldShape.name;
    if (!old && next && !is.properties.has(name)) return false;
    return showsIn ? showsIn(was, is) : nextLineage.includes(owner);
  });
  const { direction, isText, path } = pair.subject;
  const subject =
    owners.length > 0 ? { direction, isText, owners, path: [name] } : { ...pair.subject, path: [...path, name] };
  return { subject, site: pair.site, old: old ?? pair.old, next: next ?? pair.next };
}

/** The named schemas that make up a shape, from the most basic to the last that inherits. */
export function lineageOf(shapes: MergedSchemas, shape: MergedSchema): string[] {
  return shape.parts.flatMap((part) => shapes.nameOf(part) ?? []).reverse();
}
