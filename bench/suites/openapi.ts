import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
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
const LEAST_MEAN = 5;

interface Pair {
  id: string;
  files: string[];
}

function corpusPairs(corpus: string, scratch: string): Pair[] {
  const manifest: Manifest = JSON.parse(readFileSync(path.join(corpus, 'openapi/manifest.json'), 'utf8'));
  return manifest.pairs.map((pair) => ({
    id: pair.id,
    files: [pair.old, pair.new].map(({ file }) => unpack(path.join(corpus, 'openapi', file), scratch)),
  }));
}

function pairsIn(folder: string): Pair[] {
  return readdirSync(folder).flatMap((name) => {
    const [, id, extension] = /^(.+)\.old\.(json|ya?ml)$/.exec(name) ?? [];
    return id ? { id, files: [name, `${id}.new.${extension}`].map((file) => path.resolve(folder, file)) } : [];
  });
}

export default async function* openapi({ corpus, pairs: folder, scratch }: BenchOptions): AsyncIterable<Figure> {
  const pairs = folder ? pairsIn(folder) : corpus ? corpusPairs(corpus, scratch) : [];
  if (pairs.length === 0) return console.log('Skipped: needs --corpus, or --pairs with NAME.old.EXT and NAME.new.EXT.');
  symlinkSync(packagePath('node_modules'), path.join(scratch, 'node_modules'));
  const [peer, floor] = [compile('api-smart-diff', scratch), compile('floor', scratch)];

  const ratios: number[] = [];
  for (const { id, files } of pairs) {
    const ours = timeNode([HEADWATER, 'diff', ...files]);
    // Where the peer takes seconds, its runs differ little.
    const once = timeNode([peer, ...files], { runs: 1, warmUp: false });
    const theirs = once.seconds > 1.5 ? once : timeNode([peer, ...files], { runs: 3, warmUp: false });
    const ratio = theirs.seconds / ours.seconds;
    const least = id === STRIPE_JSON ? 8 : 0;
    ratios.push(ratio);
    yield {
      name: id,
      measured: `${describeCost(ours)}; with \`--json\` ${describeCost(timeNode([HEADWATER, 'diff', ...files, '--json'], { runs: 3, warmUp: false }))}`,
      beside: `api-smart-diff ${describeCost(theirs)}; floor ${describeCost(timeNode([floor, ...files], { runs: 3, warmUp: false }))}`,
      ratio: times(ratio),
      target: `under ${MOST_MEGABYTES} MB${least ? `, at least ${least}×` : ''}`,
      met: ours.megabytes < MOST_MEGABYTES && ratio >= least,
    };
    if (id === LARGEST && !folder) yield tenfold(files, ours.seconds);
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  yield {
    name: 'Geometric mean',
    measured: `${ratios.length} pairs`,
    beside: 'api-smart-diff',
    ratio: times(mean),
    target: `at least ${LEAST_MEAN}×`,
    met: mean >= LEAST_MEAN,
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

function tenfold(files: string[], seconds: number): Figure {
  for (const file of files) writeFileSync(file, enlarge(readFileSync(file, 'utf8'), 10));
  const cost = timeNode([HEADWATER, 'diff', ...files], { runs: 1, warmUp: false });
  return {
    name: `${LARGEST}, ten times over`,
    measured: describeCost(cost),
    beside: `once: ${seconds.toFixed(3)} s`,
    ratio: times(cost.seconds / seconds),
    target: 'at most 12× the time',
    met: cost.seconds / seconds <= 12,
  };
}
