import { spawnSync } from 'node:child_process';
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
  /** An empty folder, removed afterwards. */
  scratch: string;
}

/** What each file in `suites/` exports by default. */
export type Suite = (options: BenchOptions) => AsyncIterable<Figure>;

export interface ProcessCost {
  seconds: number;
  megabytes: number;
}

export const HEADWATER = entryPath('headwater');

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** The median wall time and the highest peak memory of `node ARGS`, after one run that warms caches. Needs GNU time. */
export function timeNode(args: string[], { runs = 5, exitCodes = [0], env = process.env } = {}): ProcessCost {
  const costs = Array.from({ length: runs + 1 }, () => {
    const started = performance.now();
    const run = spawnSync('time', ['-q', '-f', '%M', process.execPath, ...args], {
      env,
      stdio: ['ignore', 'ignore', 'pipe'],
      encoding: 'utf8',
    });
    const seconds = (performance.now() - started) / 1000;
    if (run.error) throw new Error('The benchmarks need GNU time on the PATH.', { cause: run.error });
    if (!exitCodes.includes(run.status ?? -1)) throw new Error(`node ${args.join(' ')} failed: ${run.stderr}`);
    return { seconds, megabytes: Number(run.stderr.trim().split('\n').at(-1)) / 1024 };
  }).slice(1);
  return { seconds: median(costs.map((cost) => cost.seconds)), megabytes: Math.max(...costs.map((c) => c.megabytes)) };
}

export function describeCost({ seconds, megabytes }: ProcessCost): string {
  return `${seconds.toFixed(seconds < 1 ? 3 : 2)} s, ${Math.round(megabytes)} MB`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(2)}×`;
}
