// Bundles the command and every `*.entry.ts` (workers and sandbox runners) into dist/.
import { chmodSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { compileCatalog } from '../providers/folder.ts';

/** Pure JavaScript on the start-up path of short commands: it loads several times faster bundled than file by file. */
const INLINED = new Set([
  '@exodus/bytes',
  'canonicalize',
  'commander',
  'env-paths',
  'fflate',
  'ignore',
  'js-yaml',
  'markdown-it',
  'semver',
  'smol-toml',
  'zod',
  'drizzle-orm',
]);
const SOURCE_FOLDERS = ['cli', 'diff', 'languages', 'watcher'];

function entryPoints(): Record<string, string> {
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => path.join(folder, file)),
  );
  const entries = files.filter((file) => file.endsWith('.entry.ts'));
  return Object.fromEntries(entries.map((file) => [path.basename(file, '.entry.ts'), file]));
}

/** Also vitest's global set-up, so that tests never run a stale build. */
export default async function buildAll(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  await build({
    entryPoints: entryPoints(),
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(manifest.dependencies).filter((name) => !INLINED.has(name)),
    // Inlined CommonJS packages require Node's own modules.
    banner: {
      js: "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);",
    },
    // For scripts/coverage.ts.
    sourcemap: process.env.COMMAND_COVERAGE ? 'external' : false,
    logLevel: 'warning',
  });
  await compileCatalog();
  chmodSync(manifest.bin.headwater, 0o755);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildAll();
