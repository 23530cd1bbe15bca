// The first comparison of two releases: their downloads are cached, and nothing has been derived from them.
// Each release is downloaded once from the configured npm registry.
import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import {
  type BenchOptions,
  describeCost,
  type Figure,
  HEADWATER,
  type ProcessCost,
  runNode,
  timeNode,
  times,
} from '../measure.ts';

interface Step {
  name: string;
  versions: [string, string];
  runs: number;
  /** What is to be at most half of the baseline's. */
  halved: (keyof ProcessCost)[];
}

const STEPS: Step[] = [
  { name: 'stripe', versions: ['17.7.0', '18.0.0'], runs: 3, halved: ['seconds'] },
  { name: 'cloudflare', versions: ['6.5.0', '7.0.0'], runs: 1, halved: ['cpuSeconds', 'megabytes'] },
];
const MEASURES = { seconds: 'time', cpuSeconds: 'CPU', megabytes: 'memory' };

const describe = (cost: ProcessCost) => `${describeCost(cost)}, ${cost.cpuSeconds.toFixed(2)} s of CPU`;

function firstComparison(program: string, { name, versions, runs }: Step, cache: string): ProcessCost {
  const env = { ...process.env, HEADWATER_CACHE: cache };
  const [old = '', next = ''] = versions.map((version) => `npm:${name}@${version}`);
  const args = [program, 'diff', old, next, '--json'];
  const forgetDerived = () => {
    for (const folder of readdirSync(cache))
      if (folder !== 'downloads') rmSync(path.join(cache, folder), { recursive: true });
  };
  // Of the programs that share a cache, the first fills it.
  if (program === HEADWATER) runNode(args, { env });
  return timeNode(args, { runs, env, warmUp: false, beforeEach: forgetDerived });
}

export default async function* sdk({ scratch, baseline }: BenchOptions): AsyncIterable<Figure> {
  const compiler = timeNode(['-e', "require('typescript')"], { runs: 3 });
  for (const step of STEPS) {
    const cost = firstComparison(HEADWATER, step, scratch);
    const name = `First \`headwater diff\` of ${step.name} ${step.versions.join(' and ')}`;
    if (!baseline) {
      const beside = `loading the TypeScript compiler: ${describeCost(compiler)}`;
      const ratio = times(cost.seconds / compiler.seconds);
      yield { name, measured: describe(cost), beside, ratio, target: 'needs --baseline', met: true };
      continue;
    }
    const before = firstComparison(baseline, step, scratch);
    const ratioOf = (measure: keyof ProcessCost) => cost[measure] / before[measure];
    yield {
      name,
      measured: describe(cost),
      beside: `the baseline: ${describe(before)}`,
      ratio: (['seconds', 'cpuSeconds', 'megabytes'] as const)
        .map((measure) => `${times(ratioOf(measure))} the ${MEASURES[measure]}`)
        .join(', '),
      target: `half the ${step.halved.map((measure) => MEASURES[measure]).join(' and ')}`,
      met: step.halved.every((measure) => ratioOf(measure) <= 0.5),
    };
  }
}
