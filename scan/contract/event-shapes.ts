// The parts of a webhook's body, under the guards in force.
import type { Facts } from '../values/facts.ts';
import type { Api } from './api.ts';
import { bodyOf, type Shape, type Typed, typed } from './shape.ts';

const ownerOf = (api: Api, event: string) => api.inlineEvents.get(event)?.owner ?? `WEBHOOK ${event}`;

export function eventAt(api: Api, path: string[], facts: Facts): Shape[] {
  const { events } = api;
  if (!events.exist) return [];
  const here: Shape = { kind: 'event', path };
  if (path.length > 0) return [here];
  if (events.objectPath.length === 0) return [here, ...payloadShapes(api, facts)];
  // The body's own type also covers what lies beside the payload.
  const types = facts.only ? events.allowed(facts) : [];
  return [here, ...types.flatMap((type) => bodyOf(api, events.bodyOf(type) ?? 'unknown', ownerOf(api, type)))];
}

export function eventMember(api: Api, from: string[], name: string, facts: Facts): Shape[] {
  const { objectPath, typePath = [] } = api.events;
  const path = [...from, name];
  // With no type for the body either, the object is looked for where providers usually put it.
  if (api.events.isLayoutUnknown && !api.spec.reach && /^(data|object|payload)$/.test(name))
    return eventAt(api, [], facts);
  const leadsTo = (goal: string[]) => path.every((step, index) => step === goal[index]);
  if (leadsTo(objectPath) && path.length === objectPath.length) return payloadShapes(api, facts);
  return leadsTo(objectPath) || leadsTo(typePath) ? eventAt(api, path, facts) : [];
}

export function payloadShapes(api: Api, facts: Facts): Shape[] {
  if (!facts.only) return [{ kind: 'payload', isGuarded: false }];
  return api.events.allowed(facts).flatMap((event): Shape[] => {
    if (!api.events.payloadOf(event)) return [{ kind: 'payload', isGuarded: true }];
    return [{ kind: 'unaffected' }, ...typedPayload(api, event)];
  });
}

export function typedPayload(api: Api, event: string): Typed[] {
  const position = { owner: ownerOf(api, event), within: api.events.objectPath };
  return (api.events.payloadOf(event) ?? []).flatMap((type) => typed(api, type, position));
}
