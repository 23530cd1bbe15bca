// Gauges of the whole installation, read from the database at each scrape. Every process gives the same values.
import { Gauge, Registry } from 'prom-client';
import { type Source, sourceSchema } from '../../schema/resources/sources.ts';
import { SOURCE_KINDS } from '../../schema/vocabulary.ts';
import type { Store } from '../../store/store.ts';
import { answeredWithin } from '../patience.ts';

/** Half of Prometheus's default timeout, so that it hears of a database that hangs. */
const READ_WITHIN_MS = 5000;

/** A value, or one for each value of a label. */
type Reading = number | [label: string, values: Record<string, number>];

function byLabel<Value extends string>(
  label: string,
  values: readonly Value[],
  read: (value: Value) => number,
): Reading {
  return [label, Object.fromEntries(values.map((value) => [value, read(value)]))];
}

async function readings(store: Store): Promise<Record<string, [help: string, reading: Reading]>> {
  const [sources, queues, webhooks] = await Promise.all([
    store.sources.list(),
    store.vitals.queues(),
    store.vitals.webhooks(),
  ]);
  const age = (time: string | null) => (time ? Math.max(store.now().getTime() - Date.parse(time), 0) / 1000 : 0);
  const staleness = (most: number, source: Source) =>
    source.paused ? most : Math.max(most, age(source.lastSuccessAt ?? source.createdAt));
  const queueNames = ['captures', 'deliveries'] as const;
  return {
    sources: [
      'Sources, by health.',
      byLabel(
        'health',
        sourceSchema.shape.health.options,
        (health) => sources.filter((one) => one.health === health).length,
      ),
    ],
    source_staleness_seconds: [
      'The longest that a source has gone without a good capture, paused ones aside.',
      byLabel('kind', SOURCE_KINDS, (kind) => sources.filter((one) => one.kind === kind).reduce(staleness, 0)),
    ],
    queue_due: [
      'Work that is due and that no worker has taken.',
      byLabel('queue', queueNames, (name) => queues[name].due),
    ],
    queue_age_seconds: [
      'How long the oldest of it has been due.',
      byLabel('queue', queueNames, (name) => age(queues[name].since)),
    ],
    deliveries_retrying: ['Deliveries that have failed and will be tried again.', webhooks.retrying],
    webhooks_failing: ['Webhooks whose last attempt failed.', webhooks.failing],
    webhooks_disabled: ['Webhooks whose deliveries are held.', webhooks.disabled],
  };
}

export async function installationMetrics(store: Store): Promise<string> {
  const registry = new Registry();
  const read = await answeredWithin(READ_WITHIN_MS, readings(store)).catch(() => undefined);
  const up: [string, Reading] = ['Whether the database answered this scrape.', read ? 1 : 0];
  for (const [name, [help, reading]] of Object.entries({ database_up: up, ...read })) {
    const gauge = { name: `headwater_${name}`, help, registers: [registry] };
    if (typeof reading === 'number') {
      new Gauge(gauge).set(reading);
      continue;
    }
    const labelled = new Gauge({ ...gauge, labelNames: [reading[0]] });
    for (const [label, value] of Object.entries(reading[1])) labelled.labels(label).set(value);
  }
  return registry.metrics();
}
