import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { Agent, request } from 'undici';
import { type Installation, openInstallation } from '../../api/installation.ts';
import { startCourier } from '../../notify/courier.ts';
import { draftSpec } from '../../specs/draft.ts';
import { prepareDraft } from '../../store/specs/add-revision.ts';
import { createStore, type Store } from '../../store/store.ts';
import { type BenchOptions, type Figure, median, times } from '../measure.ts';
import type { Expectation } from '../notify/receiver.ts';

const ENDPOINTS = 10_000;
const BARE_AT_ONCE = 64;
const ROUNDS = 5;
const act = { actor: 'bench' };

function subscribeAll({ database }: Installation, origin: string): Promise<void> {
  return database.write(async (transaction) => {
    const { subscriptions } = createStore({ ...database, write: (work) => work(transaction) });
    for (let index = 0; index < ENDPOINTS; index += 1) {
      const webhook = { url: `${origin}/${index}` };
      await subscriptions.create({ repository: `acme/${index}`, providers: ['acme'], webhook }, act);
    }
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

/** Uses an empty PostgreSQL database where BENCH_DATABASE_URL names one. */
export default async function* notify({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const receiver = fork(new URL('../notify/receiver.ts', import.meta.url));
  const origin = `http://127.0.0.1:${(await once(receiver, 'message'))[0]}`;
  const env = { HEADWATER_ALLOW_HOSTS: '127.0.0.1', HEADWATER_DATABASE_URL: process.env.BENCH_DATABASE_URL };
  const installation = await openInstallation({ dataFolder: scratch, env, log: pino({ level: 'error' }) });
  const { store } = installation;
  const stopCourier = startCourier({ ...installation, publicUrl: 'http://127.0.0.1:7411' });
  const dispatcher = new Agent();

  async function prepare(expectation: Expectation): Promise<void> {
    receiver.send(expectation);
    await once(receiver, 'message');
  }

  /** From the start of `send` until the receiver has answered all that it will. */
  async function round(send: () => Promise<unknown>, hanging = false): Promise<number> {
    await prepare({ answers: hanging ? ENDPOINTS * 0.9 : ENDPOINTS, hanging });
    const seconds = await secondsOf(() => Promise.all([once(receiver, 'message'), send()]));
    await prepare({ answers: 0, hanging: false });
    while ((await store.deliveries.list({ state: 'pending', limit: 1 })).items.length > 0) await sleep(100);
    return seconds;
  }

  try {
    await subscribeAll(installation, origin);
    const taken: Record<'ours' | 'bare' | 'hanging' | 'commit' | 'rare', number[]> = {
      ours: [],
      bare: [],
      hanging: [],
      commit: [],
      rare: [],
    };
    for (let index = 0; index < ROUNDS; index += 1) {
      const promote = await drafted(store, 'acme', index);
      taken.ours.push(await round(async () => taken.commit.push(await secondsOf(promote))));
      taken.bare.push(await round(() => sendBare(dispatcher, origin)));
      taken.rare.push(await secondsOf(await drafted(store, 'rare', index)));
    }
    // Last, since they leave a thousand more connections open.
    for (let index = 0; index < ROUNDS; index += 1) {
      taken.hanging.push(await round(await drafted(store, 'acme', ROUNDS + index), true));
    }
    const [ours, bare, hanging] = [median(taken.ours), median(taken.bare), median(taken.hanging)];
    const milliseconds = (values: number[]) => `${Math.round(median(values) * 1000)} ms`;
    yield {
      name: 'One promotion to 10,000 webhooks: stored, signed and answered',
      measured: `${ours.toFixed(2)} s`,
      beside: `bare undici: ${bare.toFixed(2)} s`,
      ratio: times(ours / bare),
      target: 'at most 2×',
      met: ours <= 2 * bare,
    };
    yield {
      name: 'The other 9,000, while 1,000 hang',
      measured: `${hanging.toFixed(2)} s`,
      beside: `none hanging: ${ours.toFixed(2)} s`,
      ratio: times(hanging / ours),
      target: 'at most 2×',
      met: hanging <= 2 * ours,
    };
    const share = median(taken.rare) / median(taken.commit);
    yield {
      name: "A promotion's transaction, for a provider that none of them follows",
      measured: milliseconds(taken.rare),
      beside: `with 10,000 deliveries: ${milliseconds(taken.commit)}`,
      ratio: times(share),
      target: 'at most 0.25×',
      met: share <= 0.25,
    };
  } finally {
    await stopCourier();
    await Promise.all([installation.close(), dispatcher.close()]);
    receiver.kill();
  }
}
