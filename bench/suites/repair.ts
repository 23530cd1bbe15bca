import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { diff } from '../accuracy/bench.ts';
import { type BenchOptions, describeCost, type Figure, HEADWATER, timeNode, times } from '../measure.ts';

const APPLICATIONS = ['vercel+nextjs-subscription-payments', 'dubinc+dub'];
/** The floor is two verifications, one before the patch and one after it. The replays get as much as one more. */
const MOST_VERIFICATIONS = 3;

export default async function* repair({ checkouts = '', scratch }: BenchOptions): AsyncIterable<Figure> {
  const present = APPLICATIONS.filter((folder) => checkouts && existsSync(path.join(checkouts, folder)));
  if (present.length === 0) return console.error('repair: skipped, as it needs --checkouts.');
  const spec = path.join(scratch, 'spec.json');
  writeFileSync(spec, JSON.stringify(diff('npm:stripe@17.7.0', 'npm:stripe@18.0.0')));
  for (const folder of present) {
    const costOf = (command: string) =>
      timeNode([HEADWATER, command, path.join(checkouts, folder), '--spec', spec, '--allow-draft'], {
        runs: 3,
        exitCodes: [0, 1],
      });
    const [cost, verifying] = [costOf('repair'), costOf('verify')];
    const ratio = cost.seconds / verifying.seconds;
    yield {
      name: `\`repair\` of ${folder}, warm`,
      measured: describeCost(cost),
      beside: `\`verify\` alone: ${describeCost(verifying)}`,
      ratio: times(ratio),
      target: `at most ${MOST_VERIFICATIONS}×`,
      met: ratio <= MOST_VERIFICATIONS,
    };
  }
}
