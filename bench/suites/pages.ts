// Every web page and service command on a large installation, beside the same on a small one.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { MEBIBYTE } from '../../net/body.ts';
import { feedCursor } from '../../store/feed/feed.ts';
import { newBenchDatabase } from '../database.ts';
import { busyProvider, SUBSCRIPTIONS, tokenOf } from '../load/seed.ts';
import { webhookIdOf } from '../load/seed-webhooks.ts';
import { type BenchOptions, type Figure, HEADWATER, median, times } from '../measure.ts';
import { type InstallationSize, providerReport, seedInstallation } from '../pages/seed.ts';
import { ADMIN_TOKEN, startServer } from '../server.ts';

const SMALL: InstallationSize = { subscriptions: 10, providers: 4, verified: 20, drafts: 12 };
const LARGE: InstallationSize = { subscriptions: SUBSCRIPTIONS, providers: 40, verified: 5000, drafts: 3000 };
const PROVIDER = busyProvider(0);

/** `DRAFT` stands for a draft's id, and `CHANGE` for that of its first change. */
const PAGES = [
  '/',
  '/?show=all',
  '/specs/DRAFT',
  '/specs/DRAFT/evidence?change=CHANGE',
  '/promotion-rule',
  '/search?q=balance',
  '/search?q=nowhere',
  '/sunsets',
  '/providers',
  `/providers/${PROVIDER}`,
  '/sources',
  '/sources/src_0',
  '/findings',
  '/findings?status=draft',
  '/fleet',
  '/subscriptions',
  '/subscriptions/sub_0',
  '/webhooks',
  `/webhooks/${webhookIdOf(0)}`,
  '/tokens',
  '/audit',
  '/v1/findings',
  '/metrics',
];
/** A report outdates what the server keeps in memory for these. */
const PAGES_AFTER_A_REPORT = ['/', '/fleet', '/audit'];
const COMMANDS = [
  'specs',
  'specs --status verified',
  'show DRAFT',
  'findings',
  'sources',
  'feed',
  'feed --current',
  'audit',
  'webhooks log',
  'keys',
  'rule',
  'prune',
];
/** These give or read all there is, so they grow with it. */
const WHOLE_COMMANDS = ['fleet', 'subscriptions', 'webhooks', 'tokens', 'export backup.tar.gz --force', 'fsck'];

/** The most milliseconds that each kind may take on the large installation. */
const [PAGE_MS, COMMAND_MS, WHOLE_MS] = [250, 1000, 5000];

type Served = Awaited<ReturnType<typeof serve>>;
type Timed = (installation: Served) => Promise<number>;

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function serve(folder: string, size: InstallationSize) {
  const settings = { HEADWATER_DATABASE_URL: await newBenchDatabase(), HEADWATER_RATE_LIMIT: '100000000' };
  const { draft, feedEnd } = await seedInstallation(folder, settings, size);
  const { url, env, stop } = await startServer(folder, settings);
  const body = new URLSearchParams({ token: ADMIN_TOKEN });
  const signedIn = await fetch(`${url}/sign-in`, { method: 'POST', body, redirect: 'manual' });
  const cookie = signedIn.headers.getSetCookie().map((each) => each.split(';')[0]);

  async function ask(target: string, token: string, init: RequestInit = {}): Promise<void> {
    const headers = { cookie: cookie.join('; '), authorization: `Bearer ${token}` };
    const filled = target.replace('DRAFT', draft.specId).replace('CHANGE', draft.changes[0]?.id ?? '');
    const response = await fetch(url + filled, { ...init, headers, redirect: 'manual' });
    const bytes = await response.arrayBuffer();
    if (!response.ok) throw new Error(`${target} answered ${response.status}: ${Buffer.from(bytes).subarray(0, 500)}`);
  }

  const report = JSON.stringify({ cursor: feedCursor(feedEnd), providers: [providerReport(PROVIDER, 0)], cleared: [] });
  return {
    stop,
    page: (target: string) => millisecondsOf(() => ask(target, ADMIN_TOKEN)),
    report: () =>
      millisecondsOf(() => ask('/v1/subscriptions/self/report', tokenOf(0), { method: 'PUT', body: report })),
    command(line: string) {
      const args = line.replace('DRAFT', draft.specId).split(' ');
      const access = { HEADWATER_URL: url, HEADWATER_TOKEN: args[0] === 'feed' ? tokenOf(0) : ADMIN_TOKEN };
      const options = { cwd: folder, env: { ...env, ...access }, maxBuffer: 256 * MEBIBYTE };
      return millisecondsOf(() => promisify(execFile)(process.execPath, [HEADWATER, ...args], options));
    },
  };
}

export default async function* pages({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const running: Served[] = [];

  /** In turns, so that both meet the same noise. The median counts. */
  async function compare(name: string, timed: Timed, runs: number, mostMs: number): Promise<Figure> {
    const taken = running.map((): number[] => []);
    for (let run = 0; run < runs; run++) {
      for (const [index, installation] of running.entries()) taken[index]?.push(await timed(installation));
    }
    const [small = 0, large = 0] = taken.map(median);
    return {
      name,
      measured: `${large.toFixed(0)} ms`,
      beside: `small: ${small.toFixed(0)} ms`,
      ratio: times(large / small),
      target: `under ${mostMs} ms`,
      met: large < mostMs,
    };
  }

  try {
    running.push(await serve(path.join(scratch, 'small'), SMALL));
    running.push(await serve(path.join(scratch, 'large'), LARGE));
    for (const target of PAGES) yield compare(`\`${target}\``, ({ page }) => page(target), 3, PAGE_MS);
    yield compare('`/fleet.html`', ({ page }) => page('/fleet.html'), 1, WHOLE_MS);
    yield compare("A repository's report", ({ report }) => report(), 3, PAGE_MS);
    for (const target of PAGES_AFTER_A_REPORT) {
      yield compare(
        `\`${target}\` after a report`,
        ({ report, page }) => report().then(() => page(target)),
        3,
        PAGE_MS,
      );
    }
    for (const line of COMMANDS) yield compare(`\`${line}\``, ({ command }) => command(line), 1, COMMAND_MS);
    for (const line of WHOLE_COMMANDS) yield compare(`\`${line}\``, ({ command }) => command(line), 1, WHOLE_MS);
  } finally {
    await Promise.all(running.map(({ stop }) => stop()));
  }
}
