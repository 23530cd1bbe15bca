// npm run bench -- [SUITE...] [--corpus DIR] [--checkouts DIR] [--pairs DIR] [--baseline FILE]
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { dropBenchDatabases } from './database.ts';
import { startDeadEnd } from './dead-end.ts';
import type { Suite } from './measure.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: 'string', default: '../shared/corpus' },
    checkouts: { type: 'string' },
    pairs: { type: 'string' },
    baseline: { type: 'string' },
  },
});
const { checkouts, pairs, baseline } = values;
const corpus = existsSync(values.corpus) ? path.resolve(values.corpus) : undefined;
/** These take too long to run unless they are named. */
const ONLY_BY_NAME = new Set(['soak']);
const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => path.basename(file, '.ts'));
const unknown = positionals.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${suites.join(', ')}.`);
  process.exit(2);
}

await startDeadEnd();
console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.cpus()[0]?.model}`);
for (const name of positionals.length > 0 ? positionals : suites.filter((each) => !ONLY_BY_NAME.has(each))) {
  const module: { default: Suite } = await import(`./suites/${name}.ts`);
  const scratch = mkdtempSync(path.join(os.tmpdir(), 'headwater-bench-'));
  console.log(`\n## ${name}\n\n| What | Measured | Beside | Ratio | Target |\n|---|---|---|---|---|`);
  const started = performance.now();
  try {
    for await (const figure of module.default({ corpus, checkouts, pairs, baseline, scratch })) {
      const target = figure.met ? figure.target : `${figure.target} (missed)`;
      console.log(`| ${figure.name} | ${figure.measured} | ${figure.beside} | ${figure.ratio} | ${target} |`);
    }
    console.log(`\nThe suite took ${Math.round((performance.now() - started) / 1000)} s.`);
  } catch (error) {
    console.error(`The ${name} suite failed:`, error);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
    await dropBenchDatabases();
  }
}
