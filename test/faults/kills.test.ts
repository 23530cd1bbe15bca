import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LEASE_MS } from '../../store/watching/jobs.ts';
import { clockAheadEnv, serverProcess, workerProcess } from '../support/server-process.ts';
import { openLedger } from './ledger.ts';
import { DATABASES, emptyPlace } from './places.ts';

const SEED = Number(process.env.FAULT_SEED ?? 20_260_101);
/** Each kills a server and a worker, on each database. */
const ROUNDS = 50;
const PUBLISHED_A_ROUND = 8;

const logs = (word) => (_ledger, processes) =>
  new Promise((resolve) => {
    for (const { lines } of processes) lines.on('line', (line) => line.includes(word) && resolve());
  });
const emits = (name) => (ledger) => once(ledger.moments, name);

/** Where a kill is aimed, and how many milliseconds later it may fall. */
const MOMENTS = {
  download: { comes: emits('fetch'), within: 20 },
  comparison: { comes: logs(': reading '), within: 60 },
  draft: { comes: logs(': drafted '), within: 5 },
  promotion: { comes: emits('promotion'), within: 12 },
  delivery: { comes: emits('delivery'), within: 12 },
};

const share = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
const plan = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...Object.keys(MOMENTS)), share, share)), {
  seed: SEED,
  numRuns: ROUNDS,
});

it.each(DATABASES)(
  `loses nothing to ${2 * ROUNDS} kills on %s (seed ${SEED})`,
  { timeout: 1_800_000 },
  async (database) => {
    const place = await emptyPlace(database);
    // Each generation starts when the leases of the last have run out.
    const envOf = (generation) => ({
      ...place,
      ...clockAheadEnv(generation * (LEASE_MS + 1000)),
    });
    const first = await serverProcess({ env: envOf(0) });
    const ledger = await openLedger(first);
    await first.stop();

    for (const [round, [moment, ...shares]] of plan.entries()) {
      const env = envOf(round + 1);
      const processes = await Promise.all([serverProcess({ env }), workerProcess({ env })]);
      const [server] = processes;
      const { comes, within } = MOMENTS[moment];
      const aimed = comes(ledger, processes);
      const kill = async ({ stop }, index) => {
        await aimed;
        await sleep(shares[index] * within);
        expect(await stop('SIGKILL'), 'the exit code of a process that should have run until it was killed').toBeNull();
      };
      const publish = async () => {
        for (let count = 0; count < PUBLISHED_A_ROUND && (await ledger.publish(server)); count++);
      };
      const follow = async () => {
        while (await ledger.follow(server, 30));
      };
      await Promise.all([...processes.map(kill), ledger.release(server), publish(), follow()]);
      const errors = processes.flatMap(({ logged }) => logged.filter(({ level }) => level === 'error'));
      expect(errors, `round ${round}, aimed at a ${moment}`).toEqual([]);
    }

    const last = await serverProcess({ env: envOf(ROUNDS + 1) });
    const { events } = await ledger.audit(last);
    expect(events).toBeGreaterThan(ROUNDS);
    const { attempts } = (await last.admin.get(`/v1/sources/${ledger.sources[0].id}`)).body;
    expect(attempts.map(({ outcome }) => outcome)).toContain('interrupted');
  },
);
