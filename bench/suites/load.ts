// The feed, with a million events and ten thousand subscriptions, beside bare Hono.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { newBenchDatabase } from '../database.ts';
import { openConnections, requestFor } from '../load/connection.ts';
import {
  latenciesDuring,
  percentile,
  type Rate,
  residentMegabytes,
  saturate,
  type Target,
  type Traffic,
} from '../load/drive.ts';
import { BUSY, EVENTS, RARE, seed, tokenOf } from '../load/seed.ts';
import { alternatingSource, idlePolls, pageAt, publish, scattered, scatteredPages } from '../load/traffic.ts';
import { type BenchOptions, type Figure, times } from '../measure.ts';
import { type BenchServer, startServer } from '../server.ts';

const [ROUNDS, ROUND_SECONDS] = [3, 2];
const LONG_POLLS = 5000;
const STEADY_RATE = 500;
const DIFFS = 4;
const STRIPE_PAIRS = { 'stripe-2020-08-27': 'json', 'stripe-2022-11-15': 'yaml' };

type Contender = [Target, Traffic];
type Comparison = { name: string; ours: Contender; peer: string; theirs: Contender; least: number };

const describeRate = ({ perSecond, microseconds }: Rate) =>
  `${Math.round(perSecond)}/s, ${Math.round(microseconds)} µs of CPU each`;
const repeating = (request: string, status = 200): Traffic => ({ request: () => request, status });

/** In turns, so that both meet the same noise. The best round of each counts. */
async function compare({ name, ours, peer, theirs, least }: Comparison): Promise<Figure> {
  const rounds: [Rate, Rate][] = [];
  while (rounds.length < ROUNDS)
    rounds.push([await saturate(...ours, ROUND_SECONDS), await saturate(...theirs, ROUND_SECONDS)]);
  const best = (side: 0 | 1) =>
    rounds.map((round) => round[side]).reduce((a, b) => (b.perSecond > a.perSecond ? b : a));
  const ratio = best(0).perSecond / best(1).perSecond;
  return {
    name: best(0).bytes > 0 ? `${name} (${Math.round(best(0).bytes / 1000)} KB)` : name,
    measured: describeRate(best(0)),
    beside: `${peer} ${describeRate(best(1))}`,
    ratio: times(ratio),
    target: `at least ${times(least)}`,
    met: ratio >= least,
  };
}

async function* rates(server: BenchServer, scratch: string, databaseUrl?: string): AsyncIterable<Figure> {
  const page = await fetch(server.url + pageAt(0), { headers: { authorization: `Bearer ${tokenOf(BUSY)}` } });
  writeFileSync(path.join(scratch, 'page.json'), await page.text());
  const child = fork(new URL('../load/bare.ts', import.meta.url), [path.join(scratch, 'page.json')]);
  try {
    const bare = { url: String(await once(child, 'message').then(([url]) => url)), pid: child.pid ?? 0 };
    const besideBare = (name: string, traffic: Traffic, route: string, least = 1 / 3) => {
      const theirs: Contender = [bare, repeating(requestFor(route, tokenOf(BUSY)), traffic.status)];
      return compare({ name, ours: [server, traffic], peer: 'bare Hono', theirs, least });
    };
    yield besideBare('A poll with nothing new', await idlePolls(server), '/unchanged');
    yield besideBare('A page that was read before', repeating(requestFor(pageAt(0), tokenOf(BUSY))), '/page');
    yield besideBare('A page from the database', scatteredPages, '/page', databaseUrl ? 1 / 4 : 1 / 3);
  } finally {
    child.kill();
  }
  const pagesOf = (subscription: number): Contender => [
    server,
    { request: (nth) => requestFor(pageAt(scattered(nth, EVENTS * 0.45)), tokenOf(subscription)), status: 200 },
  ];
  yield compare({
    name: "A rare provider's page",
    ours: pagesOf(RARE),
    peer: 'a busy provider',
    theirs: pagesOf(BUSY),
    least: 0.9,
  });
}

async function* whileDiffing(server: BenchServer, corpus: string): AsyncIterable<Figure> {
  const describe = (latencies: number[]) =>
    `p99 ${percentile(latencies, 0.99).toFixed(1)} ms, most ${percentile(latencies, 1).toFixed(1)} ms`;
  // A new server's code is not yet compiled, which is not what is measured here.
  await saturate(server, scatteredPages, ROUND_SECONDS);
  const quiet = await latenciesDuring(server, scatteredPages, STEADY_RATE, () => sleep(3000));
  for (const [pair, extension] of Object.entries(STRIPE_PAIRS)) {
    const read = (side: string) =>
      gunzipSync(readFileSync(path.join(corpus, 'openapi', pair, `${side}.${extension}.gz`)));
    const capture = await alternatingSource(server, [read('old'), read('new')]);
    const busy = await latenciesDuring(server, scatteredPages, STEADY_RATE, async () => {
      for (let done = 0; done < DIFFS; done++) await capture();
    });
    yield {
      name: `${STEADY_RATE} pages a second while ${pair} is captured and compared`,
      measured: describe(busy),
      beside: `with no capture ${describe(quiet)}`,
      ratio: times(percentile(busy, 0.99) / percentile(quiet, 0.99)),
      target: 'p99 under 50 ms',
      met: percentile(busy, 0.99) < 50,
    };
  }
}

async function longPolls(server: BenchServer): Promise<Figure> {
  const before = residentMegabytes(server.pid);
  const connections = await openConnections(server.url, LONG_POLLS);
  let [answered, lastAnswerAt] = [0, 0];
  for (const [index, connection] of connections.entries()) {
    void connection.ask(requestFor(`${pageAt(EVENTS)}&wait=60`, tokenOf(index))).then(() => {
      [answered, lastAnswerAt] = [answered + 1, performance.now()];
    });
  }
  await sleep(8000);
  const megabytes = residentMegabytes(server.pid);
  if (answered > 0) throw new Error('A long poll was answered with nothing new.');
  const publishedAt = performance.now();
  await publish(server, 0);
  await sleep(2000);
  for (const connection of connections) connection.close();
  return {
    name: `${LONG_POLLS} idle long polls`,
    measured: `${Math.round(megabytes)} MB; a new spec reached its ${answered} in ${Math.round(lastAnswerAt - publishedAt)} ms`,
    beside: `${Math.round(before)} MB with none`,
    ratio: times(megabytes / before),
    target: 'under 300 MB',
    met: megabytes < 300,
  };
}

export default async function* load({ corpus, scratch }: BenchOptions): AsyncIterable<Figure> {
  const folder = path.join(scratch, 'data');
  const databaseUrl = await newBenchDatabase();
  async function* served(measure: (server: BenchServer) => AsyncIterable<Figure> | Promise<Figure>[]) {
    // One token asks for more than any client would. The limit stays on, so its cost is measured.
    const server = await startServer(folder, {
      HEADWATER_DATABASE_URL: databaseUrl,
      HEADWATER_RATE_LIMIT: '100000000',
    });
    try {
      yield* measure(server);
    } finally {
      await server.stop();
    }
  }

  await seed(folder, databaseUrl);
  yield* served((server) => rates(server, scratch, databaseUrl));
  if (corpus) yield* served((server) => whileDiffing(server, corpus));
  else console.log('Skipped the latency during a diff: it needs --corpus.');
  yield* served((server) => [longPolls(server)]);
}
