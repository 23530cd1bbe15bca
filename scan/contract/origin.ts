// Explains a finding: where its value entered the application.

import type { Place } from '../../languages/places.ts';
import type { Origin } from '../site.ts';
import { duringEvents } from '../values/facts.ts';
import type { SiteHit } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import type { Location } from '../values/values.ts';
import type { Api } from './api.ts';
import { callablesOf } from './sdk-calls.ts';
import { ofKind } from './shape.ts';

/** The event types under which the finding's code runs, where a guard names them. */
export function eventTypesOf(api: Api, { facts }: SiteHit): string[] {
  return facts.only ? api.events.allowed(facts) : [];
}

export function originOf(api: Api, finding: SiteHit, place: (at: Location) => Place): Origin {
  const { facts } = finding;
  const lineage = finding.trail.lineage();
  const isEvent = (trail: Trail) => ofKind('event', api.shapes.of(trail, facts)).length > 0;
  const event = lineage.find(isEvent);
  if (event || finding.kind === 'event') {
    const holds = (type: string) =>
      ofKind('typed', api.shapes.of(finding.trail, duringEvents([type]))).some(({ owner }) => owner === finding.owner);
    const eventTypes = eventTypesOf(api, finding).filter((type) => finding.owner === undefined || holds(type));
    return { kind: 'webhook', eventTypes, ...place((event && locationOf(event)) ?? finding.at) };
  }
  const { step: root } = finding.trail.root;
  if (root.kind === 'http') {
    const { method, url, at } = root;
    return { kind: 'http', method, url, operation: api.operations.find(method, url), ...place(at) };
  }
  const sdkAt = (trail: Trail | undefined) => (trail ? ofKind('sdk', api.shapes.of(trail)) : [])[0];
  const call = lineage.findLast((trail) => trail.step.kind === 'call' && sdkAt(trail.parent) && !sdkAt(trail));
  const sdk =
    sdkAt(call?.parent ?? finding.trail) ?? (root.kind === 'import' ? sdkAt(lineage.findLast(sdkAt)) : undefined);
  if (sdk) {
    const operation = call && callablesOf(api, call, facts)[0]?.operation;
    return {
      kind: 'sdk',
      module: sdk.module,
      path: sdk.path.join('.'),
      operation,
      ...place((call && locationOf(call)) ?? finding.at),
    };
  }
  if (root.kind !== 'annotation') return { kind: 'literal', ...place(finding.at) };
  const [declared] = ofKind('typed', api.shapes.of(finding.trail.root));
  return { kind: 'annotation', type: declared?.owner ?? root.type.names().join('.'), ...place(root.at) };
}

function locationOf({ step, revealed }: Trail): Location | undefined {
  return 'at' in step ? step.at : revealed?.at;
}
