import { lifecycleOf } from '../model/lifecycle.ts';
import { keywordOf, type Shape, type Shapes } from '../model/shape.ts';
import { heirsOf, variantsOf } from '../model/variants.ts';
import type { Node } from '../read/node.ts';
import type { Direction } from '../rules.ts';
import { missingFrom, type Scene, type Subject } from './finding.ts';
import { compareLifecycles } from './lifecycle.ts';
import { findMoves } from './moves.ts';
import { forbidsOthers } from './subschemas.ts';
import { allUnchanged, visit } from './visit.ts';
import type { Pair, Walk } from './walk.ts';

/** A read-only property is never sent, and a write-only one never received. */
export function travels(shapes: Shapes, declarations: Node[], direction: Direction | undefined): boolean {
  return keywordOf(shapes.of(declarations), direction === 'request' ? 'readOnly' : 'writeOnly') !== true;
}

export function compareProperties(walk: Walk, pair: Pair): void {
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
        sceneOf(walk, pair, name),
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
      walk.report(isDemanded ? 'required-property-added' : 'property-added', sceneOf(walk, pair, name));
    }
  }
  // `required` may name what `properties` does not describe.
  for (const name of [...missingFrom(old.required, next.required), ...missingFrom(next.required, old.required)]) {
    if (!old.properties.has(name) && !next.properties.has(name))
      compareRequiredness(walk, pair, name, sceneOf(walk, pair, name));
  }
}

function compareKept(walk: Walk, pair: Pair, name: string, before: Node[], after: Node[]): void {
  const scene = sceneOf(walk, pair, name);
  if (!pair.oldShape.incomplete && !pair.nextShape.incomplete) compareRequiredness(walk, pair, name, scene);
  compareLifecycles(walk, scene, before, after);
  const owners =
    scene.subject.owners && new Set([...scene.subject.owners, ...heirsOf(walk.old, scene.subject.owners[0] ?? '')]);
  visit(walk, before, after, { ...scene.subject, owners: owners && [...owners] }, pair.site, 1);
}

function compareRequiredness(walk: Walk, { oldShape, nextShape }: Pair, name: string, scene: Scene): void {
  const isRequired = nextShape.required.has(name);
  if (isRequired === oldShape.required.has(name)) return;
  const subject = affected(
    walk,
    scene.subject,
    oldShape,
    (owner, was) => owner.required.has(name) !== was.required.has(name),
  );
  walk.report(isRequired ? 'property-became-required' : 'property-became-optional', scene, { subject });
}

/** Gives the new names of those that were only renamed. */
export function reportRemoved(walk: Walk, pair: Pair, removed: string[], added: string[]): Set<string> {
  const { oldShape: old, nextShape: next } = pair;
  const moves = findMoves(walk, pair, removed, added);
  const isFreeForm = next.properties.size === 0 && !forbidsOthers(next) && (next.types?.includes('object') ?? true);
  for (const name of removed) {
    const scene = sceneOf(walk, pair, name);
    const subject = affected(walk, scene.subject, old, (owner) => !offers(walk.next, owner, name));
    const { sunsetOn } = lifecycleOf(old.properties.get(name) ?? []);
    const move = moves.get(name);
    if (move) {
      const { replacement, node } = move;
      walk.report('property-moved', scene, {
        subject,
        sunsetOn,
        replacement,
        next: node,
        after: `\`${replacement.path}\``,
      });
    } else walk.report(isFreeForm ? 'property-undocumented' : 'property-removed', scene, { subject, sunsetOn });
  }
  return new Set([...moves.values()].map(({ replacement }) => replacement.path));
}

export function offers(shapes: Shapes, shape: Shape, name: string): boolean {
  return shape.properties.has(name) || variantsOf(shapes, shape).some((variant) => variant.properties.has(name));
}

/** Leaves out the inherited owners that the change passed by, as when a schema stops extending another. */
function affected(walk: Walk, subject: Subject, shape: Shape, changed: (next: Shape, old: Shape) => boolean): Subject {
  if (!subject.owners || subject.path.length > 1) return subject;
  const owners = subject.owners.filter((owner) => {
    const [old, next] = [walk.old.named(owner), walk.next.named(owner)];
    return owner === shape.name || !old || !next || changed(next, old);
  });
  return owners.length > 0 ? { ...subject, owners } : subject;
}

function sceneOf(walk: Walk, pair: Pair, name: string): Scene {
  const old = pair.oldShape.properties.get(name)?.[0];
  const next = pair.nextShape.properties.get(name)?.[0];
  const owners = old ? ownersOf(walk.old, pair.oldShape, name) : ownersOf(walk.next, pair.nextShape, name);
  const { direction, isText, path } = pair.subject;
  const subject =
    owners.length > 0 ? { direction, isText, owners, path: [name] } : { ...pair.subject, path: [...path, name] };
  return { subject, site: pair.site, old: old ?? pair.old, next: next ?? pair.next };
}

/** The named schemas in a shape that have a property, from the one that declares it to the last that inherits it. */
function ownersOf(shapes: Shapes, shape: Shape, property: string): string[] {
  const names = shape.parts.flatMap((part) => shapes.nameOf(part) ?? []);
  return names.filter((name) => shapes.named(name)?.properties.has(property)).reverse();
}
