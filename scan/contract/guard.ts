import { folded } from '../../text/names.ts';
import type { Trail } from '../values/trail.ts';
import type { Api } from './api.ts';
import { ofKind } from './shape.ts';

/** A member that is plainly an event's type, so that even a plain word compared with it is a guard. */
const TYPE_NAME = /event(type|name)?$|topic$/;

export interface Guard {
  types: string[];
  /** What the guard shows to be a webhook's body or request, which nothing else had. */
  reveals?: { trail: Trail; as: 'event' | 'request'; provider: string };
}

/** Undefined unless `subject` is where the provider puts an event's type, or one of `types` is an event's name. */
export function guardOn(api: Api, subject: Trail, types: string[]): Guard | undefined {
  const { typePath = [], header } = api.events;
  const { provider } = api.spec;
  const lineage = subject.lineage().filter(({ step }) => step.kind !== 'cast');
  const name = folded(subject.name ?? '');
  const isGuessed =
    api.events.isLayoutUnknown &&
    types.some((type) => api.events.isType(type) || (TYPE_NAME.test(name) && api.events.has(type)));
  if (header ? name.endsWith(header) : isGuessed && lineage.some((step) => step.name === 'headers')) {
    const request = lineage.findLast(({ name }) => /^(headers|META)$/.test(name ?? ''))?.parent;
    return { types, reveals: request && { trail: request, as: 'request', provider } };
  }
  const tail = lineage.slice(-typePath.length);
  const isAtType = tail.every(({ name, step }, index) => step.kind === 'member' && name === typePath[index]);
  // Where a header names the event, the body has only its last part.
  if (isAtType && ofKind('event', api.shapes.of(subject)).length > 0)
    return { types: header ? types.map((action) => `*.${action}`) : types };
  const isOfPayload = subject.parent && ofKind('payload', api.shapes.of(lineage.at(-2) ?? subject)).length > 0;
  const tagged = isOfPayload ? api.events.tagged(subject.name ?? '', types) : [];
  if (tagged.length > 0) return { types: tagged };
  if (!isGuessed && !types.some((type) => api.events.isType(type))) return undefined;
  const body = isAtType || (isGuessed && subject.step.kind === 'member') ? tail[0]?.parent : undefined;
  return { types, reveals: body && { trail: body, as: 'event', provider } };
}
