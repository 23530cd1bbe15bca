import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { entryPath } from '../platform/package-path.ts';

/** One line of the report: a measurement beside what it is compared with, taken in the same run. */
export interface Figure {
  name: string;
  measured: string;
  beside: string;
  ratio: string;
  target: string;
  met: boolean;
}

export interface BenchOptions {
  /** Real providers' documents and changelogs. Suites that need it say so and skip when it is absent. */
  corpus: string | undefined;
  /** Real applications, each in a folder named OWNER+NAME. */
  checkouts: string | undefined;
  /** OpenAPI documents to compare in place of the corpus's, named NAME.old.EXT and NAME.new.EXT. */
  pairs: string | undefined;
  /** The dist/headwater.js of another build, to compare this one with. */
  baseline: string | undefined;
  /** An empty folder, removed afterwards. */
  scratch: string;
}

/** What each file in `suites/` exports by default. */
export type Suite = (options: BenchOptions) => AsyncIterable<Figure>;

export interface ProcessCost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

export const HEADWATER = entryPath('headwater');

/** Each command runs once, which shows that a suite works and gives no figure to trust. */
export const IS_TRIAL = Boolean(process.env.BENCH_TRIAL);

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

interface RunOptions {
  exitCodes?: number[];
  env?: NodeJS.ProcessEnv;
}

/** The cost of one run of `node ARGS`. Needs GNU time. */
export function runNode(args: string[], { exitCodes = [0], env = process.env }: RunOptions = {}): ProcessCost {
  const started = performance.now();
  const run = spawnSync('time', ['-q', '-f', '\\n%U %S %M', process.execPath, ...args], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - started) / 1000;
  if (run.error) throw new Error('The benchmarks need GNU time on the PATH.', { cause: run.error });
  const command = `node ${args.join(' ')}`;
  if (run.status === null) throw new Error(`${command} was stopped from outside, by ${run.signal}.`);
  if (!exitCodes.includes(run.status)) throw new Error(`${command} exited with ${run.status}: ${run.stderr}`);
  const [user = 0, system = 0, kilobytes = 0] = run.stderr.trim().split('\n').at(-1)?.split(' ').map(Number) ?? [];
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024 };
}

interface TimingOptions extends RunOptions {
  runs?: number;
  /** Whether one run that warms caches comes first, and is not counted. */
  warmUp?: boolean;
  beforeEach?(): void;
}

/** The median times and the highest peak memory of `node ARGS`. */
export function timeNode(
  args: string[],
  { runs = 5, warmUp = true, beforeEach, ...options }: TimingOptions = {},
): ProcessCost {
  // Node reads these certificates as it starts, which adds tens of milliseconds to every program alike.
  const { NODE_EXTRA_CA_CERTS, ...env } = options.env ?? process.env;
  if (warmUp && !IS_TRIAL) runNode(args, options);
  const costs = Array.from({ length: IS_TRIAL ? 1 : runs }, () => {
    beforeEach?.();
    return runNode(args, { ...options, env });
  });
  return {
    seconds: median(costs.map((cost) => cost.seconds)),
    cpuSeconds: median(costs.map((cost) => cost.cpuSeconds)),
    megabytes: Math.max(...costs.map((cost) => cost.megabytes)),
  };
}

const MICROSECONDS_A_TICK = 10_000;

/** The microseconds of CPU that a process has used. It needs Linux. */
export function processorTime(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * MICROSECONDS_A_TICK;
}

export function describeCost({ seconds, megabytes }: ProcessCost): string {
  return `${seconds.toFixed(seconds < 1 ? 3 : 2)} s, ${Math.round(megabytes)} MB`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(2)}×`;
}
