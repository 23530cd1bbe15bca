import { duringEvents } from '../flow/facts.ts';
import type { Trail } from '../flow/trail.ts';
import type { Api } from './api.ts';
import { ofKind, type Shape } from './shape.ts';

/** How much a value may matter to a spec. `slight` is a member that holds an id unless the request expanded it. */
export type Weight = 'none' | 'slight' | 'full';

const ANY_EVENT = duringEvents(['*']);

export function weightOf(api: Api, trail: Trail): Weight {
  const shapes = api.shapes.of(trail);
  const isInPayload =
    shapes.length === 0 && trail.lineage().some((step) => ofKind('payload', api.shapes.of(step)).length > 0);
  if (!isInPayload) return weightOfShapes(shapes);
  // What a part of a payload is depends on the guard at the place where it is read.
  const possible = weightOfShapes(api.shapes.of(trail, ANY_EVENT));
  return possible === 'none' && Object.keys(api.graph.events).length === 0 ? 'slight' : possible;
}

function weightOfShapes(shapes: Shape[]): Weight {
  const real = shapes.filter((shape) => shape.kind !== 'sdk' || !shape.isGuess);
  if (real.length === 0) return 'none';
  return real.every((shape) => shape.kind === 'typed' && shape.mayBeId) ? 'slight' : 'full';
}
