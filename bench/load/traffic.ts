// What subscribers and providers do to the seeded installation.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Source } from '../../schema/resources/sources.ts';
import { feedCursor } from '../../store/feed/feed.ts';
import type { BenchServer } from '../server.ts';
import { openConnection, requestFor } from './connection.ts';
import type { Traffic } from './drive.ts';
import { busyProvider, EVENTS, SUBSCRIPTIONS, sampleDraft, tokenOf } from './seed.ts';

/** Ten events are 20 KB. */
export const pageAt = (position: number) => `/v1/feed?limit=10&cursor=${feedCursor(position)}`;
/** Visits every number below `range` before it repeats one, in no useful order. */
export const scattered = (nth: number, range: number) => (nth * 104_729) % range;

/** Every subscription in turn, at the end of its feed and with its ETag. */
export async function idlePolls({ url }: BenchServer): Promise<Traffic> {
  const connection = await openConnection(url);
  const requests: string[] = [];
  for (let index = 0; index < SUBSCRIPTIONS; index++) {
    const { head } = await connection.ask(requestFor(pageAt(EVENTS), tokenOf(index)));
    requests.push(requestFor(pageAt(EVENTS), tokenOf(index), /etag: (\S+)/i.exec(head)?.[1]));
  }
  connection.close();
  return { request: (nth) => requests[nth % SUBSCRIPTIONS] ?? '', status: 304 };
}

/** Every subscription in turn, each time at another place, so that no page is asked for twice. */
export const scatteredPages: Traffic = {
  request: (nth) => requestFor(pageAt(scattered(nth, EVENTS * 0.45)), tokenOf(nth % SUBSCRIPTIONS)),
  status: 200,
};

/** Verifies a new spec of the nth busy provider. */
export async function publish({ admin }: BenchServer, nth: number): Promise<void> {
  const { id, digest } = await admin.post<{ id: string; digest: string }>(
    '/v1/changespecs',
    sampleDraft(busyProvider(nth), `3.${nth}.0`),
  );
  await admin.post(`/v1/changespecs/${id}/promote`, { digest });
}

/** Waits until the source is not being captured. */
export async function settled(server: BenchServer, id: string): Promise<void> {
  const { capturing, lastError } = await server.admin.get<Source>(`/v1/sources/${id}`);
  if (lastError) throw new Error(lastError);
  if (capturing) await sleep(100).then(() => settled(server, id));
}

/** A watched document that turns into the other of the two at each `capture`. */
export async function alternatingSource(server: BenchServer, documents: Uint8Array[]) {
  const { admin } = server;
  let turn = 0;
  const upstream = createServer((_request, response) => response.end(documents[turn % 2])).listen(0, '127.0.0.1');
  await once(upstream.unref(), 'listening');
  const location = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}/openapi`;
  const { id } = await admin.post<Source>('/v1/sources', {
    provider: 'large',
    kind: 'openapi',
    location,
    schedule: '0 0 1 1 *',
  });

  await settled(server, id);
  return async function capture(): Promise<void> {
    turn += 1;
    await admin.post(`/v1/sources/${id}/collect`);
    await settled(server, id);
  };
}
