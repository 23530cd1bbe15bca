import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { Agent, request } from 'undici';
import { type Installation, openInstallation } from '../../api/installation.ts';
import { startCourier } from '../../notify/courier.ts';
import { draftSpec } from '../../specs/draft.ts';
import { prepareDraft } from '../../store/specs/add-revision.ts';
import type { Store } from '../../store/store.ts';
import { databaseStopwatch, newBenchDatabase } from '../database.ts';
import { fill } from '../load/fill.ts';
import { fillWebhooks } from '../load/seed-webhooks.ts';
import { type BenchOptions, type Figure, median, processorTime, times } from '../measure.ts';
import type { Expectation } from '../notify/receiver.ts';

const ENDPOINTS = 10_000;
const BARE_AT_ONCE = 64;
const ROUNDS = 5;
const act = { actor: 'bench' };

interface Round {
  seconds: number;
  cpuSeconds: number;
}

const medianRound = (rounds: Round[]): Round => ({
  seconds: median(rounds.map(({ seconds }) => seconds)),
  cpuSeconds: median(rounds.map(({ cpuSeconds }) => cpuSeconds)),
});
const describeRound = ({ seconds, cpuSeconds }: Round) => `${seconds.toFixed(2)} s, ${cpuSeconds.toFixed(2)} s of CPU`;

function subscribeAll({ database, store }: Installation, origin: string): Promise<void> {
  const followed = Array.from({ length: ENDPOINTS }, () => ['acme']);
  const createdAt = store.now().toISOString();
  return database.bulk.load(async (loader) => {
    await fill(loader, 'subscriptions', ENDPOINTS, (index) => {
      const filter = { providers: followed[index], minSeverity: 'info', includeDrafts: false };
      return { id: `sub_${index}`, repository: `acme/${index}`, ...filter, createdAt };
    });
    await fillWebhooks(loader, origin, followed, createdAt);
  });
}

/** Drafts a release, and gives the function that promotes it. */
async function drafted({ review }: Store, provider: string, major: number) {
  const target = { kind: 'property' as const, owners: ['Account'], name: `field${major}` };
  const change = { rule: 'response-property-removed', target, summary: 'A field was removed.', evidence: [] };
  const spec = draftSpec(
    { provider, kind: 'npm', location: provider },
    {
      name: provider,
      from: `${major}.0.0`,
      to: `${major + 1}.0.0`,
      artifacts: [],
      changes: [{ ...change, severity: 'breaking', action: 'removed' }],
    },
  );
  await review.submit(prepareDraft(spec), act, {});
  return () => review.decide('promote', [spec], act);
}

async function sendBare(dispatcher: Agent, origin: string): Promise<void> {
  const body = JSON.stringify({ data: 'x'.repeat(700) });
  let next = 0;
  const sender = async () => {
    while (next < ENDPOINTS)
      await (await request(`${origin}/${next++}`, { dispatcher, method: 'POST', body })).body.text();
  };
  await Promise.all(Array.from({ length: BARE_AT_ONCE }, sender));
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export default async function* notify({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const receiver = fork(new URL('../notify/receiver.ts', import.meta.url));
  const origin = `http://127.0.0.1:${(await once(receiver, 'message'))[0]}`;
  const env = { HEADWATER_ALLOW_HOSTS: '127.0.0.1', HEADWATER_DATABASE_URL: await newBenchDatabase() };
  const installation = await openInstallation({ dataFolder: scratch, env, log: pino({ level: 'error' }) });
  const { store } = installation;
  const stopCourier = startCourier({ ...installation, publicUrl: 'http://127.0.0.1:7411' });
  const dispatcher = new Agent();

  async function prepare(expectation: Expectation): Promise<void> {
    receiver.send(expectation);
    await once(receiver, 'message');
  }

  /** From the start of `send` until the receiver has answered all that it will. CPU is ours and the database's. */
  async function round(send: () => Promise<unknown>, hanging = false): Promise<Round> {
    await prepare({ answers: hanging ? ENDPOINTS * 0.9 : ENDPOINTS, hanging });
    const [databaseTime, spent] = [await databaseStopwatch(), processorTime(process.pid)];
    const seconds = await secondsOf(() => Promise.all([once(receiver, 'message'), send()]));
    const cpuSeconds = (processorTime(process.pid) - spent + (await databaseTime())) / 1e6;
    await prepare({ answers: 0, hanging: false });
    while ((await store.deliveries.list({ state: 'pending', limit: 1 })).items.length > 0) await sleep(100);
    return { seconds, cpuSeconds };
  }

  try {
    await subscribeAll(installation, origin);
    const taken: Record<'ours' | 'bare' | 'hanging', Round[]> = { ours: [], bare: [], hanging: [] };
    const commits: Record<'followed' | 'rare', number[]> = { followed: [], rare: [] };
    for (let index = 0; index < ROUNDS; index += 1) {
      const promote = await drafted(store, 'acme', index);
      taken.ours.push(await round(async () => commits.followed.push(await secondsOf(promote))));
      taken.bare.push(await round(() => sendBare(dispatcher, origin)));
      commits.rare.push(await secondsOf(await drafted(store, 'rare', index)));
    }
    // Last, since they leave a thousand more connections open.
    for (let index = 0; index < ROUNDS; index += 1) {
      taken.hanging.push(await round(await drafted(store, 'acme', ROUNDS + index), true));
    }
    const [ours, bare, hanging] = [medianRound(taken.ours), medianRound(taken.bare), medianRound(taken.hanging)];
    const milliseconds = (values: number[]) => `${Math.round(median(values) * 1000)} ms`;
    yield {
      name: 'One promotion to 10,000 webhooks: stored, signed and answered',
      measured: describeRound(ours),
      beside: `bare undici: ${describeRound(bare)}`,
      ratio: times(ours.seconds / bare.seconds),
      target: 'at most 2×',
      met: ours.seconds <= 2 * bare.seconds,
    };
    yield {
      name: 'The other 9,000, while 1,000 hang',
      measured: describeRound(hanging),
      beside: `none hanging: ${describeRound(ours)}`,
      ratio: times(hanging.seconds / ours.seconds),
      target: 'at most 2×',
      met: hanging.seconds <= 2 * ours.seconds,
    };
    const growth = median(commits.followed) / median(commits.rare);
    yield {
      name: "A promotion's transaction, with 10,000 webhooks to tell",
      measured: milliseconds(commits.followed),
      beside: `for a provider that none follows: ${milliseconds(commits.rare)}`,
      ratio: times(growth),
      target: 'at most 5×',
      met: growth <= 5,
    };
  } finally {
    await stopCourier();
    await Promise.all([installation.close(), dispatcher.close()]);
    receiver.kill();
  }
}
