// Changes that touch a call of an SDK as a whole: what it calls is gone, or it gives something else.
import type { ResultUse } from '../../languages/tree.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Facts } from '../values/facts.ts';
import type { Trail } from '../values/trail.ts';
import type { Api } from './api.ts';
import { effectOf } from './changes.ts';
import { ofKind } from './shape.ts';

/** Whether code that does this with a call's result notices the change. */
function isNoticed(change: Change, { awaited, isChained, isDropped }: ResultUse): boolean {
  switch (change.rule) {
    case 'call-became-async':
      return !awaited && !isChained;
    case 'call-became-sync':
      return isChained === true;
    case 'call-removed':
    case 'constructor-removed':
      return true;
    default:
      return effectOf(change) === 'retyped' && !isDropped;
  }
}

/** `trail` ends with the call. */
export function changesToCall(api: Api, { parent: callee }: Trail, facts: Facts, result: ResultUse): Change[] {
  if (!callee) return [];
  const shapes = api.shapes.of(callee, facts);
  const [gone] = ofKind('gone', shapes);
  if (gone) return [gone.change];

  // A function is known by what holds it. A class, or a module that is called, is its own owner.
  const holders = callee.parent && callee.step.kind === 'member' ? api.shapes.of(callee.parent, facts) : [];
  const asMember = ofKind('typed', holders)
    .flatMap((holder) => api.changes.at(holder))
    .filter(({ target }) => target.name === callee.name);
  const asOwner = ofKind('typed', shapes)
    .flatMap((shape) => api.changes.at(shape))
    .filter(({ target }) => target.name === undefined);
  return [...asMember, ...asOwner].filter((change) => change.target.kind === 'symbol' && isNoticed(change, result));
}
