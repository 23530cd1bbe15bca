import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { workingTree } from '../../checkout/working-tree.ts';
import { readInventory } from '../../inventory/read.ts';
import { languageOf } from '../../languages/languages.ts';
import { loadCatalog } from '../../providers/catalog.ts';
import { median, type Suite, times } from '../measure.ts';

const TARGET_SECONDS = 0.3;

async function secondsFor(work: () => unknown): Promise<number> {
  const runs: number[] = [];
  while (runs.length < 5) {
    const started = performance.now();
    await work();
    runs.push((performance.now() - started) / 1000);
  }
  return median(runs);
}

const suite: Suite = async function* ({ checkouts }) {
  const dir = path.join(checkouts ?? '', 'dubinc+dub');
  if (!checkouts || !existsSync(dir)) {
    console.error('inventory: skipped, since there is no checkout of dubinc/dub.');
    return;
  }
  const catalog = await loadCatalog();
  const code = workingTree(dir).paths.filter(languageOf);
  const floor = await secondsFor(() => code.map((file) => readFileSync(path.join(dir, file), 'utf8')));
  const seconds = await secondsFor(() => readInventory(dir, catalog));
  yield {
    name: `Inventory of dubinc/dub (${code.length} source files), in a warm process`,
    measured: `${seconds.toFixed(3)} s`,
    beside: `${floor.toFixed(3)} s to only read those files`,
    ratio: times(seconds / floor),
    target: `${TARGET_SECONDS} s`,
    met: seconds <= TARGET_SECONDS,
  };
};

export default suite;
