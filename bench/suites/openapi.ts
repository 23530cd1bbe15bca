import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { packagePath } from '../../platform/package-path.ts';
import { type BenchOptions, describeCost, type Figure, HEADWATER, timeNode, times } from '../measure.ts';
import { enlarge } from '../openapi/enlarge.ts';

interface Manifest {
  pairs: { id: string; old: { file: string }; new: { file: string } }[];
}

const MOST_MEGABYTES = 400;
const STRIPE_JSON = 'stripe-2020-08-27';
const LARGEST = 'github-octokit-18-22';
const PEER_SECONDS = 20;

export default async function* openapi({ corpus, scratch }: BenchOptions): AsyncIterable<Figure> {
  if (!corpus) return console.log('Skipped: needs --corpus.');
  symlinkSync(packagePath('node_modules'), path.join(scratch, 'node_modules'));
  const [peer, floor] = [compile('api-smart-diff', scratch), compile('floor', scratch)];
  const manifest: Manifest = JSON.parse(readFileSync(path.join(corpus, 'openapi/manifest.json'), 'utf8'));

  const ratios: number[] = [];
  for (const pair of manifest.pairs) {
    const files = [pair.old, pair.new].map(({ file }) => unpack(path.join(corpus, 'openapi', file), scratch));
    const ours = timeNode([HEADWATER, 'diff', ...files]);
    const theirs = timeNode([peer, ...files], { runs: 3 });
    const ratio = theirs.seconds / ours.seconds;
    const least = pair.id === STRIPE_JSON ? 8 : 0;
    ratios.push(ratio);
    yield {
      name: pair.id,
      measured: `${describeCost(ours)}; with \`--json\` ${describeCost(timeNode([HEADWATER, 'diff', ...files, '--json'], { runs: 3 }))}`,
      beside: `api-smart-diff ${describeCost(theirs)}; openapi-diff ${openApiDiff(files)}; floor ${describeCost(timeNode([floor, ...files]))}`,
      ratio: times(ratio),
      target: `under ${MOST_MEGABYTES} MB${least ? `, at least ${least}×` : ''}`,
      met: ours.megabytes < MOST_MEGABYTES && ratio >= least,
    };
    if (pair.id === LARGEST) yield tenfold(files, ours.seconds);
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  yield {
    name: 'Geometric mean',
    measured: `${ratios.length} pairs`,
    beside: 'api-smart-diff',
    ratio: times(mean),
    target: 'at least 3×',
    met: mean >= 3,
  };
}

/** Compiled ahead, so that no runner pays for TypeScript. */
function compile(runner: string, scratch: string): string {
  const outfile = path.join(scratch, `${runner}.mjs`);
  const entryPoints = [packagePath('bench/openapi', `${runner}.ts`)];
  buildSync({ entryPoints, outfile, bundle: true, packages: 'external', format: 'esm', platform: 'node' });
  return outfile;
}

function unpack(archive: string, scratch: string): string {
  const file = path.join(scratch, path.basename(archive, '.gz'));
  writeFileSync(file, gunzipSync(readFileSync(archive)));
  return file;
}

/** One run, since it is slow where it finishes at all. */
function openApiDiff(files: string[]): string {
  const started = performance.now();
  const run = spawnSync(process.execPath, [packagePath('node_modules/openapi-diff/bin/openapi-diff'), ...files], {
    timeout: PEER_SECONDS * 1000,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 29,
    encoding: 'utf8',
  });
  if (run.error) return `over ${PEER_SECONDS} s`;
  const finished = /changes found between the two specifications/i.test(run.stdout);
  return finished ? `${((performance.now() - started) / 1000).toFixed(2)} s` : 'fails';
}

function tenfold(files: string[], seconds: number): Figure {
  for (const file of files) writeFileSync(file, enlarge(readFileSync(file, 'utf8'), 10));
  const cost = timeNode([HEADWATER, 'diff', ...files], { runs: 1 });
  return {
    name: `${LARGEST}, ten times over`,
    measured: describeCost(cost),
    beside: `once: ${seconds.toFixed(3)} s`,
    ratio: times(cost.seconds / seconds),
    target: 'at most 12× the time',
    met: cost.seconds / seconds <= 12,
  };
}
