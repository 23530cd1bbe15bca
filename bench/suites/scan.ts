// `headwater scan` on a large application, beside merely parsing it, and with twenty specs beside one.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { workingTree } from '../../checkout/working-tree.ts';
import { describeCost, HEADWATER, type Suite, timeNode, times } from '../measure.ts';

const APPLICATION = 'dubinc+dub';
const RELEASES = ['npm:stripe@17.7.0', 'npm:stripe@18.0.0'];
const MANY = 20;

const PARSE_ALL = `
  import { readFileSync } from 'node:fs';
  import { parseSync } from 'oxc-parser';
  for (const file of JSON.parse(readFileSync(process.argv[1], 'utf8'))) parseSync(file, readFileSync(file, 'utf8')).program;
`;

const scan: Suite = async function* ({ checkouts, scratch }) {
  const dir = checkouts && path.join(checkouts, APPLICATION);
  if (!dir || !existsSync(dir)) {
    console.error(`scan: skipped, as it needs ${APPLICATION} among the checkouts.`);
    return;
  }
  const spec = JSON.parse(
    execFileSync(process.execPath, [HEADWATER, 'diff', ...RELEASES, '--json'], {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    }),
  );
  // Copies are the hardest case: each one applies, and has the same sites.
  const specs = Array.from({ length: MANY }, (_, index) => {
    const file = path.join(scratch, `spec-${index}.json`);
    writeFileSync(file, JSON.stringify({ ...spec, id: `copy-${index}` }));
    return ['--spec', file];
  });
  const files = workingTree(dir).paths.filter((file) => /\.tsx?$/.test(file));
  const list = path.join(scratch, 'files.json');
  writeFileSync(list, JSON.stringify(files.map((file) => path.join(dir, file))));

  const timeScan = (count: number) =>
    timeNode([HEADWATER, 'scan', dir, '--json', ...specs.slice(0, count).flat()], { runs: 3 });
  const [one, many] = [timeScan(1), timeScan(MANY)];
  const parsing = timeNode(['--input-type=module', '--eval', PARSE_ALL, list], { runs: 3 });
  yield {
    name: `scan dub, ${files.length} TypeScript files`,
    measured: describeCost(one),
    beside: `parsing them all: ${describeCost(parsing)}`,
    ratio: times(one.seconds / parsing.seconds),
    target: 'at most 2 s and 500 MB',
    met: one.seconds <= 2 && one.megabytes <= 500,
  };
  yield {
    name: `scan dub with ${MANY} specs`,
    measured: describeCost(many),
    beside: `one spec: ${describeCost(one)}`,
    ratio: times(many.seconds / one.seconds),
    target: 'at most twice one spec',
    met: many.seconds <= 2 * one.seconds,
  };
};

export default scan;
