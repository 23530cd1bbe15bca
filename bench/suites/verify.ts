import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type BenchOptions, describeCost, type Figure, HEADWATER, IS_TRIAL, timeNode, times } from '../measure.ts';

const REPEATS = IS_TRIAL ? 1 : 10;
/** Both break on the upgrade. `seconds` is the target. */
const APPLICATIONS = [
  { folder: 'vercel+nextjs-subscription-payments', seconds: 5 },
  { folder: 'dubinc+dub', seconds: 15 },
];

function output(args: string[]): string {
  return spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout;
}

export default async function* verify({ checkouts, scratch }: BenchOptions): AsyncIterable<Figure> {
  const present = APPLICATIONS.filter(({ folder }) => checkouts && existsSync(path.join(checkouts, folder)));
  if (!checkouts || present.length === 0) return console.error('verify: skipped, as it needs --checkouts.');
  const spec = path.join(scratch, 'spec.json');
  writeFileSync(spec, output([HEADWATER, 'diff', 'npm:stripe@17.7.0', 'npm:stripe@18.0.0', '--json']));
  for (const { folder, seconds } of present) {
    const command = (name: string) => [HEADWATER, name, path.join(checkouts, folder), '--spec', spec, '--json'];
    const verifying = [...command('verify'), '--allow-draft'];
    const cost = timeNode(verifying, { runs: 3, exitCodes: [1] });
    const scan = timeNode(command('scan'), { runs: 3, exitCodes: [0, 1] });
    yield {
      name: `\`verify\` of ${folder}, warm`,
      measured: describeCost(cost),
      beside: `\`scan\` alone: ${describeCost(scan)}`,
      ratio: times(cost.seconds / scan.seconds),
      target: `at most ${seconds} s`,
      met: cost.seconds <= seconds,
    };
    const distinct = new Set(Array.from({ length: REPEATS }, () => output(verifying))).size;
    yield {
      name: `Distinct reports for ${folder}`,
      measured: String(distinct),
      beside: `${REPEATS} runs`,
      ratio: '',
      target: '1',
      met: distinct === 1,
    };
  }
}
