// Downloads two releases of the Stripe SDK from the configured npm registry, once.
import { type BenchOptions, describeCost, type Figure, HEADWATER, timeNode, times } from '../measure.ts';

const RELEASES = ['npm:stripe@17.7.0', 'npm:stripe@18.0.0'];
const TARGET = { seconds: 5, megabytes: 600 };

export default async function* sdk({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const env = { ...process.env, HEADWATER_CACHE: scratch };
  const diff = timeNode([HEADWATER, 'diff', ...RELEASES, '--json'], { runs: 3, env });
  const compiler = timeNode(['-e', "require('typescript')"], { runs: 3 });
  yield {
    name: '`headwater diff` of stripe 17.7.0 and 18.0.0, downloads cached',
    measured: describeCost(diff),
    beside: `loading the TypeScript compiler: ${describeCost(compiler)}`,
    ratio: times(diff.seconds / compiler.seconds),
    target: `at most ${TARGET.seconds} s and ${TARGET.megabytes} MB`,
    met: diff.seconds <= TARGET.seconds && diff.megabytes <= TARGET.megabytes,
  };
}
