// Builds dist/.
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { fileURLToPath } from 'node:url';
import { sha256 } from '../platform/hash.ts';
import { compileCatalog } from '../providers/folder.ts';
import { bundlePrograms, bundleRunner } from './bundle.ts';
import { licencesOf } from './licences.ts';

const COMPILER_INPUTS = [
  'node_modules/typescript/package.json',
  'node_modules/@types/node/package.json',
  'scripts/build-compiler.ts',
  'scripts/global-declarations.ts',
  'scripts/bundle.ts',
  'scripts/warm-up.ts',
  'cli/launcher.ts',
];

/** The packages of which a file is copied into dist/, and not bundled. */
const COPIED = ['typescript', '@types/node', 'tree-sitter-python'];

/** It takes seconds and seldom changes, so it is kept. */
async function refreshCompiler(): Promise<void> {
  const inputs = COMPILER_INPUTS.map((file) => readFileSync(file, 'utf8'));
  const stamp = `dist/compiler/${sha256([process.version, ...inputs].join()).slice(0, 16)}.stamp`;
  if (existsSync(stamp)) return;
  rmSync('dist/compiler', { recursive: true, force: true });
  const { buildCompiler } = await import('./build-compiler.ts');
  await buildCompiler();
  writeFileSync(stamp, '');
}

export default async function buildAll(): Promise<void> {
  mkdirSync('dist', { recursive: true });
  for (const name of readdirSync('dist')) if (name !== 'compiler') rmSync(`dist/${name}`, { recursive: true });
  // Node starts a CommonJS file sooner than an ES module.
  writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
  copyFileSync('node_modules/tree-sitter-python/tree-sitter-python.wasm', 'dist/tree-sitter-python.wasm');
  await refreshCompiler();
  await compileCatalog();
  const bundled = await Promise.all([bundlePrograms(), bundleRunner()]);
  chmodSync('dist/headwater.js', 0o755);
  writeFileSync('dist/LICENSES.txt', licencesOf([...bundled.flat(), ...COPIED.map((name) => `node_modules/${name}/`)]));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildAll();
