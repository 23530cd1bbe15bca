// Merges what the walks found into one site for each place and change.

import type { Span } from '../../languages/places.ts';
import { add } from '../contract/changes.ts';
import type { Contracts } from '../contract/contracts.ts';
import { eventTypesOf, originOf } from '../contract/origin.ts';
import { isMigrated } from '../flow/fallbacks.ts';
import { sinkKindOf } from '../flow/sinks.ts';
import { dialectOfFile } from '../modules/repository.ts';
import type { Origin, Sink, Site, Why } from '../site.ts';
import type { Activation } from '../values/activation.ts';
import type { SiteHit } from '../values/finding.ts';
import { held, valuesOf } from '../values/values.ts';
import type { Callers } from './call-graph.ts';
import type { EntryPoints } from './entry-points.ts';
import type { Places } from './places.ts';

const MOST_SINKS = 8;
const MOST_STEPS = 8;
/** The better evidence first. */
const ORIGINS: Origin['kind'][] = ['webhook', 'sdk', 'http', 'annotation', 'literal'];

interface Sighting {
  finding: SiteHit;
  activation: Activation;
}

const spanOf = ({ start, end }: Span): Span => ({ start, end });
const distinct = <Item>(items: Item[]) => [...new Set(items)];

export function collectSites(contracts: Contracts, callers: Callers, entryPoints: EntryPoints, places: Places): Site[] {
  // A removed class is one site on a line that names it and then calls one of its methods.
  const keyOf = ({ api, change, kind, at }: SiteHit) => {
    const where = kind === 'call' || kind === 'import' ? `line ${places.of(at).line}` : at.span.start;
    return JSON.stringify([api.spec.id, change.id, at.file, where]);
  };
  const sightings = new Map<string, Sighting[]>();
  const sinks = new Map<string, Sink[]>();
  for (const activation of callers.keys()) {
    for (const finding of activation.findings) add(sightings, keyOf(finding), { finding, activation });
    for (const { callee, given, at, calleeSpan } of activation.outsideCalls) {
      const label = places.label(at, calleeSpan);
      const kind = sinkKindOf(label.replaceAll('()', '')) ?? sinkKindOf(callee.names().join('.'));
      if (!kind) continue;
      for (const { finding } of held('affected', valuesOf(given)))
        add(sinks, keyOf(finding), { kind, callee: label, ...places.of(at) });
    }
    const { definition, result, file } = activation;
    if (!definition || !entryPoints.isHandler(activation)) continue;
    for (const { finding } of held('affected', [result])) {
      add(sinks, keyOf(finding), {
        kind: 'response',
        callee: definition.name ?? 'handler',
        ...places.of({ file, span: definition.node }),
      });
    }
  }

  const sites = [...sightings].flatMap(([key, seen]): Site[] => {
    const explained = seen.map((sighting) => ({
      ...sighting,
      origin: originOf(contracts.apiOf(sighting.finding), sighting.finding, (at) => places.of(at)),
    }));
    const [best] = explained.toSorted((a, b) => ORIGINS.indexOf(a.origin.kind) - ORIGINS.indexOf(b.origin.kind));
    if (!best) return [];
    const { api, change, kind, at, object, owner } = best.finding;
    const { origin } = best;
    if (origin.kind === 'webhook')
      origin.eventTypes = distinct(
        explained.flatMap((other) => (other.origin.kind === 'webhook' ? other.origin.eventTypes : [])),
      );
    const eventTypes = distinct([
      ...(origin.kind === 'webhook'
        ? origin.eventTypes
        : seen.flatMap(({ finding }) => eventTypesOf(contracts.apiOf(finding), finding))),
    ]);
    const name = places.unquoted(at);
    const onLine = seen
      .map(({ finding }) => finding.expression)
      .filter(({ start }) => start === best.finding.expression.start);
    const reached = new Map((sinks.get(key) ?? []).map((sink) => [JSON.stringify(sink), sink]));
    return [
      {
        ...places.of({ file: at.file, span: name }),
        changeId: change.id,
        specId: api.spec.id,
        language: dialectOfFile(at.file),
        kind,
        name,
        expression: { start: best.finding.expression.start, end: Math.max(...onLine.map(({ end }) => end)) },
        statement: spanOf(at.statement),
        object: object && spanOf(object),
        migrated: seen.every(({ finding, activation }) => isMigrated(finding, activation)),
        why: { origin, owner, eventTypes, steps: stepsTo(best.activation, origin, callers, places) },
        sinks: [...reached.values()].slice(0, MOST_SINKS),
        entryPoints: entryPoints.reaching(seen.map(({ activation }) => activation)),
      },
    ];
  });
  return sites.sort((a, b) => (a.file === b.file ? a.name.start - b.name.start : a.file < b.file ? -1 : 1));
}

/** The calls from the function where the value entered to the one with the site. None if it came back as a result. */
function stepsTo(start: Activation, origin: Origin, callers: Callers, places: Places): Why['steps'] {
  const steps: Why['steps'] = [];
  for (let activation = start; steps.length <= MOST_STEPS; ) {
    const { definition, file } = activation;
    const lineOf = (offset: number) => places.of({ file, span: { start: offset, end: offset } }).line;
    const isOrigin =
      file === origin.file &&
      (!definition || (lineOf(definition.node.start) <= origin.line && origin.line <= lineOf(definition.node.end)));
    if (isOrigin) return steps;
    const call = callers.get(activation)?.[0];
    if (!call || call.edge.how === 'assumed') break;
    if (definition?.name) steps.unshift({ ...places.of(call.edge.at), callee: definition.name });
    activation = call.caller;
  }
  return [];
}
