// The longest that a request waits while the server captures something large, beside the same with no capture.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Source } from '../../schema/resources/sources.ts';
import type { IssuedSubscription } from '../../schema/resources/subscriptions.ts';
import { utcDay } from '../../text/day.ts';
import { newBenchDatabase } from '../database.ts';
import { requestFor } from '../load/connection.ts';
import { latenciesDuring, percentile, saturate, type Traffic } from '../load/drive.ts';
import { busyProvider } from '../load/seed.ts';
import { publish, settled } from '../load/traffic.ts';
import { type BenchOptions, type Figure, times } from '../measure.ts';
import { startServer } from '../server.ts';

const RELEASES = 3000;
const RESOURCES = 2000;
const FIELDS = 30;
const REQUESTS_A_SECOND = 200;
const QUIET_MS = 3000;
const BOUND_MS = 100;

function changelog(): Buffer {
  const releases = Array.from({ length: RELEASES }, (_, index) => {
    const day = utcDay(Date.UTC(2015, 0, 1 + index));
    return `## 1.${index + 1}.0 - ${day}\n\n- Removed \`Account.field${index}\`.\n- Added \`Account.other${index}\`.\n`;
  });
  return Buffer.from(`# Changelog\n\n${releases.reverse().join('\n')}`);
}

/** Each later version has one field fewer in every resource. */
function apiDocument(version: number): Buffer {
  const [paths, schemas]: [Record<string, object>, Record<string, object>] = [{}, {}];
  for (let resource = 0; resource < RESOURCES; resource++) {
    const fields = Array.from({ length: FIELDS - version }, (_, field) => [
      `field_${resource}_${field}`,
      { type: 'string', description: `Field ${field} of resource ${resource}, as it was when it was last changed.` },
    ]);
    schemas[`Resource${resource}`] = { type: 'object', properties: Object.fromEntries(fields) };
    const content = { 'application/json': { schema: { $ref: `#/components/schemas/Resource${resource}` } } };
    paths[`/v1/resources-${resource}`] = { get: { responses: { 200: { description: 'Found', content } } } };
  }
  const info = { title: 'Large', version: String(version) };
  return Buffer.from(JSON.stringify({ openapi: '3.0.3', info, paths, components: { schemas } }));
}

const describeWaits = (sorted: number[]) =>
  `${percentile(sorted, 1).toFixed(1)} ms (p99 ${percentile(sorted, 0.99).toFixed(1)} ms)`;

export default async function* stall({ scratch }: BenchOptions): AsyncIterable<Figure> {
  // Made beforehand, since this process also times the requests.
  const [notes, oldDocument, newDocument] = [changelog(), apiDocument(1), apiDocument(2)];
  let served = notes;
  const upstream = createServer((_request, response) => response.end(served)).listen(0, '127.0.0.1');
  await once(upstream, 'listening');
  const origin = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}`;
  const settings = { HEADWATER_DATABASE_URL: await newBenchDatabase(), HEADWATER_RATE_LIMIT: '100000000' };
  const server = await startServer(path.join(scratch, 'data'), settings);
  const { admin } = server;

  async function watch(source: object): Promise<string> {
    const { id } = await admin.post<Source>('/v1/sources', { provider: 'large', schedule: '0 0 1 1 *', ...source });
    await settled(server, id);
    return id;
  }

  /** Throws unless the source's captures drafted at least so many specs: a capture that did nothing stalls nothing. */
  async function requireDrafts(id: string, least: number): Promise<void> {
    const { attempts } = await admin.get<{ attempts: { drafted: number }[] }>(`/v1/sources/${id}`);
    const drafted = attempts.reduce((total, attempt) => total + attempt.drafted, 0);
    if (drafted < least) throw new Error(`The capture drafted ${drafted} specs, not ${least}.`);
  }

  async function captureDocument(): Promise<void> {
    served = oldDocument;
    const id = await watch({ kind: 'openapi', location: `${origin}/openapi.json` });
    served = newDocument;
    await admin.post(`/v1/sources/${id}/collect`);
    await settled(server, id);
    await requireDrafts(id, 1);
  }

  async function captureChangelog(): Promise<void> {
    served = notes;
    await requireDrafts(await watch({ kind: 'notes', location: `${origin}/CHANGELOG.md`, since: '1.0.0' }), RELEASES);
  }

  try {
    await publish(server, 0);
    const subscription = { repository: 'acme/shop', providers: [busyProvider(0)] };
    const { token } = await admin.post<IssuedSubscription>('/v1/subscriptions', subscription);
    // This one is never answered from memory.
    const traffic: Traffic = { request: () => requestFor('/v1/feed/drafts', token), status: 200 };
    await saturate(server, traffic, 1);
    const quiet = await latenciesDuring(server, traffic, REQUESTS_A_SECOND, () => sleep(QUIET_MS));
    const megabytes = Math.round(oldDocument.length / 1e6);
    const captures = {
      'a changelog of 3,000 releases is captured and drafted': captureChangelog,
      [`an OpenAPI document of ${megabytes} MB is captured twice, with 2,000 changes`]: captureDocument,
    };
    for (const [name, capture] of Object.entries(captures)) {
      const waits = await latenciesDuring(server, traffic, REQUESTS_A_SECOND, capture);
      yield {
        name: `The longest wait while ${name}`,
        measured: `${describeWaits(waits)} of ${waits.length} requests`,
        beside: `with no capture: ${describeWaits(quiet)}`,
        ratio: times(percentile(waits, 1) / percentile(quiet, 1)),
        target: `under ${BOUND_MS} ms`,
        met: percentile(waits, 1) < BOUND_MS,
      };
    }
  } finally {
    await server.stop();
    upstream.close();
  }
}
