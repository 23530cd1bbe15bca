import { lifecycleOf } from '../model/lifecycle.ts';
import type { MergedSchema, MergedSchemas } from '../model/shape.ts';
import { heirsOf, schemaVariantsOf } from '../model/variants.ts';
import type { DocumentNode } from '../read/node.ts';
import { reportConstraint } from './constraints.ts';
import { missingFrom } from './difference.ts';
import { compareLifecycles } from './lifecycle.ts';
import { schemaMoves, travels } from './moves.ts';
import { propertyContext, type ShowsIn } from './owners.ts';
import { forbidsOthers } from './subschemas.ts';
import { allUnchanged, visit } from './visit.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

export function compareProperties(walk: DocumentWalk, pair: SchemaPair): void {
  const { oldShape: old, nextShape: next } = pair;
  const { direction } = pair.subject;
  const removed: string[] = [];
  const added: string[] = [];
  for (const [name, before] of old.properties) {
    const after = next.properties.get(name);
    const keepsRequiredness = old.required.has(name) === next.required.has(name);
    if (after && keepsRequiredness && allUnchanged(walk, before, after)) continue;
    const travelled = travels(walk.old, before, direction);
    const stillTravels = after && travels(walk.next, after, direction);
    if (travelled && stillTravels) compareKept(walk, pair, name, before, after);
    else if (stillTravels) added.push(name);
    else if (travelled && after) {
      walk.report(
        direction === 'request' ? 'property-became-read-only' : 'property-became-write-only',
        propertyContext(walk, pair, name),
      );
    } else if (travelled && !pair.siblings.some((sibling) => sibling.properties.has(name))) removed.push(name);
  }
  for (const [name, after] of next.properties) {
    if (!old.properties.has(name) && travels(walk.next, after, direction)) added.push(name);
  }
  if (old.incomplete || next.incomplete) return;

  const renamedTo = reportRemoved(walk, pair, removed, added);
  for (const name of added) {
    const isDemanded =
      direction === 'request' && next.required.has(name) && (old.properties.has(name) || !old.required.has(name));
    if (isDemanded || !renamedTo.has(name)) {
      walk.report(isDemanded ? 'required-property-added' : 'property-added', propertyContext(walk, pair, name));
    }
  }
  // `required` may name what `properties` does not describe.
  const isUndescribed = (name: string) => !old.properties.has(name) && !next.properties.has(name);
  for (const name of missingFrom(old.required, next.required).filter(isUndescribed)) {
    reportConstraint(walk, pair, 'required', undefined, name);
  }
  for (const name of missingFrom(next.required, old.required).filter(isUndescribed)) {
    reportConstraint(walk, pair, 'required', name, undefined);
  }
}

function compareKept(
  walk: DocumentWalk,
  pair: SchemaPair,
  name: string,
  before: DocumentNode[],
  after: DocumentNode[],
): void {
  const { oldShape: old, nextShape: next } = pair;
  const isRequired = next.required.has(name);
  if (isRequired !== old.required.has(name) && !old.incomplete && !next.incomplete) {
    const showsIn: ShowsIn = (was, is) => was.required.has(name) !== isRequired && is.required.has(name) === isRequired;
    walk.report(
      isRequired ? 'property-became-required' : 'property-became-optional',
      propertyContext(walk, pair, name, showsIn),
    );
  }
  const context = propertyContext(walk, pair, name);
  compareLifecycles(walk, context, before, after);
  const { owners } = context.subject;
  const withHeirs = owners && [...new Set([...owners, ...heirsOf(walk.old, owners[0] ?? '')])];
  visit(walk, before, acrossSiblings(pair, name, after), { ...context.subject, owners: withHeirs }, pair.site, 1);
}

/** Where one object was split into variants, its property now takes the values that it has in any of them. */
function acrossSiblings({ siblings }: SchemaPair, name: string, declarations: DocumentNode[]): DocumentNode[] {
  const [own] = declarations;
  const others = siblings.flatMap((sibling) => sibling.properties.get(name)?.[0] ?? []);
  const forms = new Set([own, ...others].flatMap((node) => (node && node.file === own?.file ? [node.value] : [])));
  return own && forms.size > 1 ? [{ ...own, value: { anyOf: [...forms] }, standsIn: true }] : declarations;
}

/** Gives the new names of those that were only renamed. */
function reportRemoved(walk: DocumentWalk, pair: SchemaPair, removed: string[], added: string[]): Set<string> {
  const { oldShape: old, nextShape: next } = pair;
  const renamedTo = new Set<string>();
  if (removed.length === 0) return renamedTo;
  const moves = schemaMoves(walk, pair, { removed, added });
  const isFreeForm = next.properties.size === 0 && !forbidsOthers(next) && (next.types?.includes('object') ?? true);
  for (const name of removed) {
    const context = propertyContext(walk, pair, name, (_, is) => !offers(walk.next, is, name));
    const { sunsetOn } = lifecycleOf(old.properties.get(name) ?? []);
    const move = moves.moveOf(name);
    if (move) {
      const { replacement, holder, field } = move;
      const [node = context.next] = holder.properties.get(field.name) ?? [];
      if (holder === next) renamedTo.add(field.name);
      walk.report('property-moved', context, { sunsetOn, replacement, next: node, after: `\`${replacement.path}\`` });
    } else walk.report(isFreeForm ? 'property-undocumented' : 'property-removed', context, { sunsetOn });
  }
  return renamedTo;
}

export function offers(shapes: MergedSchemas, shape: MergedSchema, name: string): boolean {
  return shape.properties.has(name) || schemaVariantsOf(shapes, shape).some((variant) => variant.properties.has(name));
}
