import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type BenchOptions, describeCost, type Figure, HEADWATER, timeNode, times } from '../measure.ts';

/** The floor: a Markdown parse of the same file, with nothing read from it. */
const PARSE_ONLY = `new (require('markdown-it'))().parse(require('node:fs').readFileSync(process.argv[1], 'utf8'), {})`;

export default async function* notes({ corpus, scratch }: BenchOptions): AsyncIterable<Figure> {
  if (!corpus) {
    console.error('Skipped: the notes suite needs --corpus.');
    return;
  }
  const folder = path.join(corpus, 'release-notes');
  const [largest = ''] = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => path.join(folder, file))
    .sort((a, b) => statSync(b).size - statSync(a).size);
  const tenfold = path.join(scratch, 'tenfold.md');
  writeFileSync(tenfold, `${readFileSync(largest, 'utf8')}\n`.repeat(10));

  const once = timeNode([HEADWATER, 'notes', largest, '--json']);
  const floor = timeNode(['-e', PARSE_ONLY, largest]);
  yield {
    name: `\`notes\` on ${path.relative(folder, largest)} (${Math.round(statSync(largest).size / 1000)} kB)`,
    measured: describeCost(once),
    beside: `markdown-it alone: ${describeCost(floor)}`,
    ratio: times(once.seconds / floor.seconds),
    target: 'under 1 s',
    met: once.seconds < 1,
  };

  const tenTimes = timeNode([HEADWATER, 'notes', tenfold, '--json'], { runs: 3 });
  yield {
    name: 'The same, ten times as long',
    measured: describeCost(tenTimes),
    beside: `once: ${describeCost(once)}`,
    ratio: times(tenTimes.seconds / once.seconds),
    target: 'at most 10×',
    met: tenTimes.seconds <= 10 * once.seconds,
  };
}
