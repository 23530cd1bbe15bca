// Recognises reads of the field that replaces a changed one. The old contract has no types for it, so names decide.
import { isObject } from '../../diff/graph/resolve.ts';
import type { Change } from '../../schema/changespec.ts';
import { folded } from '../../text/names.ts';
import type { Trail } from '../values/trail.ts';
import type { Api } from './api.ts';
import { memberIn, ofKind } from './shape.ts';

/** The members of a replacement, as `parent`, `details` and `id` are of `parent.details[].id`. */
export function replacementOf({ replacement, target }: Change): string[] {
  return (replacement?.path ?? target.name ?? '')
    .split(/[.[\]]+/)
    .filter(Boolean)
    .map(folded);
}

function endsWith(trail: Trail, members: string[]): boolean {
  return `.${trail.names().map(folded).join('.')}`.endsWith(`.${members.join('.')}`);
}

/** Whether one of the trails is the change's replacement. */
export function replaces(api: Api, trails: readonly Trail[], change: Change): boolean {
  const members = replacementOf(change);
  return trails.some((trail) => {
    if (change.replacement && trail.name !== change.target.name && endsWith(trail, members)) return true;
    // The new field of an object that came by any way, which the old contract does not have there.
    const holders = trail.parent ? ofKind('typed', api.shapes.of(trail.parent)) : [];
    const isOld = holders.some(
      (shape) =>
        api.changes.at(shape).includes(change) || (isObject(shape.type) && memberIn(shape.type, trail.name ?? '')),
    );
    return endsWith(trail, members.slice(-1)) && (!isOld || (members.length > 1 && endsWith(trail, members)));
  });
}

/** Whether one of the trails is a step on the way to the change's replacement. */
export function leadsToReplacement(trails: readonly Trail[], change: Change): boolean {
  const way = replacementOf(change).slice(0, -1);
  return trails.some((trail) => way.some((_, index) => endsWith(trail, way.slice(0, index + 1))));
}
