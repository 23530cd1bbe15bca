import { describeCost, type Figure, HEADWATER, timeNode, times } from '../measure.ts';

export default async function* startup(): AsyncIterable<Figure> {
  const bare = timeNode(['-e', '0'], { runs: 21 });
  const help = timeNode([HEADWATER, '--help'], { runs: 21 });
  const ratio = help.seconds / bare.seconds;
  yield {
    name: '`headwater --help`',
    measured: describeCost(help),
    beside: `\`node -e 0\`: ${describeCost(bare)}`,
    ratio: times(ratio),
    target: 'at most 2×',
    met: ratio <= 2,
  };
}
