// Once for a run of the tests: builds dist/, so that no test runs a stale build, and makes the run's folder.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import buildAll from '../../scripts/build.ts';

export default async function setUp() {
  await buildAll();
  const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'headwater-tests-')));
  process.env.TEST_RUN_FOLDER = folder;
  await build({
    entryPoints: [path.join(import.meta.dirname, 'warm-process.entry.ts')],
    outfile: path.join(folder, 'warm-process.cjs'),
    bundle: true,
    platform: 'node',
  });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
