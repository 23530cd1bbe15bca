import { cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../platform/package-path.ts';
import { type BenchOptions, describeCost, type Figure, HEADWATER, timeNode, times } from '../measure.ts';

/** A copy of the build whose bytecode files are empty, so that V8 compiles every file. */
function withoutBytecode(scratch: string): string {
  const dist = path.join(scratch, 'dist');
  cpSync(packagePath('dist'), dist, { recursive: true });
  for (const name of readdirSync(dist)) if (name.endsWith('.bytecode')) writeFileSync(path.join(dist, name), '');
  for (const name of ['package.json', 'node_modules']) symlinkSync(packagePath(name), path.join(scratch, name));
  return path.join(dist, path.basename(HEADWATER));
}

function savedBytecode(scratch: string): Figure {
  const args = ['notes', packagePath('CHANGELOG.md')];
  const saved = timeNode([HEADWATER, ...args], { runs: 21 });
  const compiled = timeNode([withoutBytecode(scratch), ...args], { runs: 21 });
  const gain = compiled.seconds / saved.seconds;
  return {
    name: '`headwater notes CHANGELOG.md`, from saved bytecode',
    measured: describeCost(saved),
    beside: `compiled at the start: ${describeCost(compiled)}`,
    ratio: times(gain),
    target: 'at least 1.1× as fast',
    met: gain >= 1.1,
  };
}

export default async function* startup({ scratch }: BenchOptions): AsyncIterable<Figure> {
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
  yield savedBytecode(scratch);
}
