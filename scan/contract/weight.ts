import type { Trail } from '../values/trail.ts';
import type { Api } from './api.ts';
import { ofKind, type Shape, typedElement, typedMember } from './shape.ts';

/** How much a value may matter to a spec. `slight` is a member that holds an id unless the request expanded it. */
export type Weight = 'none' | 'slight' | 'full';

export function heaviest(apis: readonly Api[], trail: Trail): Weight {
  let most: Weight = 'none';
  for (const api of apis) {
    const weight = weightOf(api, trail);
    if (weight === 'full') return weight;
    if (weight === 'slight') most = weight;
  }
  return most;
}

function weightOf(api: Api, trail: Trail): Weight {
  const shapes = api.shapes.of(trail);
  if (shapes.length > 0) return weightOfShapes(shapes);
  // What a part of a payload is depends on the guard at the place where it is read, so all that it may be is weighed.
  const lineage = trail.lineage();
  const start = lineage.findLastIndex((step) => ofKind('payload', api.shapes.of(step)).length > 0);
  if (start < 0 || trail.step.kind === 'callback') return 'none';
  if (Object.keys(api.graph.events).length === 0) return 'slight';
  const possible = lineage.slice(start + 1).reduce((types, { step }) => {
    if (step.kind === 'member') return types.flatMap((shape) => typedMember(api, shape, step.name));
    return step.kind === 'cast' ? types : types.flatMap((shape) => typedElement(api, shape));
  }, api.events.payloads());
  return weightOfShapes(possible);
}

function weightOfShapes(shapes: Shape[]): Weight {
  const real = shapes.filter((shape) => shape.kind !== 'sdk' || !shape.isGuess);
  if (real.length === 0) return 'none';
  return real.every((shape) => shape.kind === 'typed' && shape.mayBeId) ? 'slight' : 'full';
}
