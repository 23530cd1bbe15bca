// Ten minutes of pages, long polls that end in every way, promotions and captures. Memory must not creep.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newBenchDatabase } from '../database.ts';
import { openConnections, requestFor } from '../load/connection.ts';
import { latenciesDuring, percentile, residentMegabytes } from '../load/drive.ts';
import { SUBSCRIPTIONS, seed, tokenOf } from '../load/seed.ts';
import { alternatingSource, publish, scatteredPages } from '../load/traffic.ts';
import { type BenchOptions, type Figure, median, times } from '../measure.ts';
import { type BenchServer, startServer } from '../server.ts';

const SECONDS = Number(process.env.SOAK_SECONDS ?? 600);
const PAGES_A_SECOND = 1000;
const POLLS_A_ROUND = 200;
const MOST_GROWTH = 1.1;

function documentWith(paths: number): Uint8Array {
  const operation = { get: { responses: { 200: { description: 'Found' } } } };
  const entries = Array.from({ length: paths }, (_, index) => [`/things-${index}`, operation]);
  return Buffer.from(
    JSON.stringify({ openapi: '3.0.3', info: { title: 'Soak', version: '1' }, paths: Object.fromEntries(entries) }),
  );
}

/** Of the long polls, some get the news, some run out of time, and the rest are hung up on. */
async function round(server: BenchServer, nth: number, capture: () => Promise<void>): Promise<void> {
  const current = await fetch(`${server.url}/v1/feed/current`, { headers: { authorization: `Bearer ${tokenOf(0)}` } });
  const { cursor } = (await current.json()) as { cursor: string };
  const connections = await openConnections(server.url, POLLS_A_ROUND);
  for (const [index, connection] of connections.entries()) {
    const token = tokenOf((nth * POLLS_A_ROUND + index) % SUBSCRIPTIONS);
    void connection.ask(requestFor(`/v1/feed?cursor=${cursor}&wait=${index % 2 ? 60 : 0.5}`, token));
  }
  await Promise.all([publish(server, nth), capture(), server.admin.request('GET', '/metrics'), sleep(1000)]);
  for (const connection of connections) connection.close();
}

export default async function* soak({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const databaseUrl = await newBenchDatabase();
  await seed(path.join(scratch, 'data'), databaseUrl);
  const server = await startServer(path.join(scratch, 'data'), { HEADWATER_DATABASE_URL: databaseUrl });
  try {
    const capture = await alternatingSource(server, [documentWith(2000), documentWith(1990)]);
    const sizes: number[] = [];
    const latencies = await latenciesDuring(server, scatteredPages, PAGES_A_SECOND, async () => {
      for (const end = performance.now() + SECONDS * 1000; performance.now() < end; ) {
        await round(server, sizes.length, capture);
        sizes.push(residentMegabytes(server.pid));
      }
    });
    // The first fifth fills the caches.
    const fifth = (nth: number) => median(sizes.slice((sizes.length * (nth - 1)) / 5, (sizes.length * nth) / 5));
    yield {
      name: `Memory over ${SECONDS} s: ${latencies.length} pages, ${sizes.length * POLLS_A_ROUND} long polls, ${sizes.length} promotions and captures`,
      measured: `${Math.round(fifth(5))} MB in the last fifth; p99 ${percentile(latencies, 0.99).toFixed(1)} ms`,
      beside: `${Math.round(fifth(2))} MB in the second`,
      ratio: times(fifth(5) / fifth(2)),
      target: `under ${times(MOST_GROWTH)}`,
      met: fifth(5) / fifth(2) < MOST_GROWTH,
    };
  } finally {
    await server.stop();
  }
}
