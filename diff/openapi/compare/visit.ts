// How a pair of schemas enters the comparison from the place that uses it.
import { keywordOf, type MergedSchema } from '../model/shape.ts';
import { allowsNull, typesOf } from '../model/variants.ts';
import { unwrapped } from '../model/wrappers.ts';
import { type DocumentNode, pointerOf } from '../read/node.ts';
import type { ComparedPlace, DifferenceContext, DifferenceSubject } from './difference.ts';
import { lineageOf } from './owners.ts';
import { spelled } from './values.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

const LONGEST_ADDRESS = 3;

export function allUnchanged(walk: DocumentWalk, old: DocumentNode[], next: DocumentNode[]): boolean {
  return old.length === next.length && old.every((node, index) => walk.unchanged(node, next[index]));
}

/** Compares the schemas of one member, item or body. `steps` is 1 where that enters a member. */
export function visit(
  walk: DocumentWalk,
  old: DocumentNode[],
  next: DocumentNode[],
  subject: DifferenceSubject,
  site: ComparedPlace,
  steps = 0,
): void {
  const [oldUse, nextUse] = [old[0], next[0]];
  if (!oldUse || !nextUse || allUnchanged(walk, old, next)) return;
  const [oldShape, nextShape] = [walk.old.of(old), walk.next.of(next)];
  compareUses(walk, oldShape, nextShape, { subject, site, old: oldUse, next: nextUse });
  const use = `${oldUse.file.name}#${pointerOf(oldUse)} ${addressOf(subject)}`;
  enter(walk, { oldShape, nextShape, isVariant: false, siblings: [] }, subject, use, { site, steps });
}

export function visitVariants(
  walk: DocumentWalk,
  union: SchemaPair,
  oldShape: MergedSchema,
  nextShape: MergedSchema,
  siblings: MergedSchema[],
): void {
  const pair = { oldShape, nextShape, isVariant: true, siblings };
  enter(walk, pair, union.subject, addressOf(union.subject), { site: union.site, steps: 0 });
}

/** Paths through a recursive schema never end, so past a few steps they all count as one. */
function addressOf({ owners, in: location, path, isError }: DifferenceSubject): string {
  return path.length > LONGEST_ADDRESS ? '' : `${owners?.[0] ?? location} ${path} ${isError}`;
}

/** A named schema that keeps its name is compared once for all its uses. Any other is compared where it is used. */
function enter(walk: DocumentWalk, ...[pair, subject, use, parent]: Parameters<DocumentWalk['enqueue']>): void {
  const { name } = pair.oldShape;
  const oldShape = name === pair.nextShape.name && unwrapped(walk.old, pair.oldShape);
  const nextShape = oldShape && unwrapped(walk.next, pair.nextShape);
  if (name === undefined || !oldShape || !nextShape) {
    walk.enqueue(pair, subject, use, parent);
    return;
  }
  const { direction, isText } = subject;
  walk.enqueue({ ...pair, oldShape, nextShape }, { direction, isText, owners: [name], path: [] }, '', parent);
}

/** Null and defaults move freely between a schema and its uses, so they are judged at each use. */
function compareUses(walk: DocumentWalk, old: MergedSchema, next: MergedSchema, context: DifferenceContext): void {
  if (old.incomplete || next.incomplete) return;
  const nullable = allowsNull(walk.next, next);
  if (nullable !== allowsNull(walk.old, old) && typesOf(walk.old, old) && typesOf(walk.next, next)) {
    const shared = lineageOf(walk.next, next);
    const owner = lineageOf(walk.old, old).find((name) => {
      const [was, is] = [walk.old.named(name), walk.next.named(name)];
      return shared.includes(name) && was?.nullable === !nullable && is?.nullable === nullable;
    });
    const subject = owner ? { direction: context.subject.direction, owners: [owner], path: [] } : context.subject;
    const wasUnsayable = walk.old.document.isSilentOnNull && !walk.next.document.isSwagger;
    walk.report(nullable ? (wasUnsayable ? 'null-documented' : 'became-nullable') : 'became-not-nullable', context, {
      subject,
    });
  }

  const [before, after] = [old, next].map((shape) => {
    const value = keywordOf(shape, 'default') ?? undefined;
    return value === undefined ? undefined : spelled(value, shape) || '""';
  });
  if (before === after) return;
  const rule = before === undefined ? 'default-added' : after === undefined ? 'default-removed' : 'default-changed';
  walk.report(rule, context, { before, after });
}
