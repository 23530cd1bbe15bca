// Bundles the command and every `*.entry.ts` (workers and sandbox runners) into dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { sha256 } from '../platform/hash.ts';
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

const COMPILER_INPUTS = [
  'node_modules/typescript/package.json',
  'node_modules/@types/node/package.json',
  'scripts/build-compiler.ts',
  'scripts/global-declarations.ts',
  'platform/compiled-script.ts',
  'platform/short-run.ts',
];

/** It takes seconds and seldom changes, so it is kept. It sets V8's flags, so it has a process of its own. */
function buildCompiler(): void {
  const inputs = COMPILER_INPUTS.map((file) => readFileSync(file, 'utf8'));
  const stamp = `dist/compiler/${sha256([process.version, ...inputs].join()).slice(0, 16)}.stamp`;
  if (existsSync(stamp)) return;
  rmSync('dist/compiler', { recursive: true, force: true });
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-compiler.ts'], { stdio: 'inherit' });
  writeFileSync(stamp, '');
}

/** Also vitest's global set-up, so that tests never run a stale build. */
export default async function buildAll(): Promise<void> {
  mkdirSync('dist', { recursive: true });
  for (const name of readdirSync('dist')) if (name !== 'compiler') rmSync(`dist/${name}`, { recursive: true });
  buildCompiler();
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
