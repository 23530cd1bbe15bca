// Joins the source, and every package that is plain JavaScript, into the files that Node runs. Only the packages under
// `dependencies`, which have native code or WebAssembly, are installed beside them.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin, transform } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

/** Each is started as `dist/NAME.js`. */
const PROGRAMS = {
  headwater: 'cli/headwater.entry.ts',
  action: 'cli/github/action.entry.ts',
  compute: 'watcher/compute/compute.entry.ts',
};

const COMPILER = './compiler/typescript.js';

const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  metafile: true,
  logLevel: 'warning',
  external: [...Object.keys(manifest.dependencies), 'pg-native'],
} satisfies BuildOptions;

const trimmedPackages: Plugin = {
  name: 'trimmed-packages',
  setup(bundler) {
    // An `import` of it would copy its 2,000 exports.
    bundler.onResolve({ filter: /^typescript$/ }, () => ({ path: 'typescript', namespace: 'compiler' }));
    bundler.onLoad({ filter: /^/, namespace: 'compiler' }, () => ({
      contents: `export default require('${COMPILER}')`,
    }));
    bundler.onResolve({ filter: /^/, namespace: 'compiler' }, () => ({ path: COMPILER, external: true }));
    // commander loads this at once, for subcommands that are programs of their own. Headwater has none.
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      /node_modules[\\/]commander[\\/]/.test(importer) ? { path: 'child_process', namespace: 'unused' } : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: 'unused' }, () => ({ contents: '' }));
    // zod offers its messages in some fifty languages, which are most of its size.
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: 'export {}' }));
  },
};

const inputsOf = ({ metafile }: { metafile: Metafile }) => Object.keys(metafile.inputs);

/** The names of the shared files that are mostly Headwater's own code. */
function ownChunksOf({ metafile }: { metafile: Metafile }): string[] {
  return Object.entries(metafile.outputs).flatMap(([file, { bytes, inputs }]) => {
    const own = Object.entries(inputs).filter(([input]) => !input.includes('node_modules/'));
    const ownBytes = own.reduce((sum, [, { bytesInOutput }]) => sum + bytesInOutput, 0);
    return ownBytes > bytes / 2 && !file.endsWith('.entry.js') ? path.basename(file) : [];
  });
}

/** Writes a file in the form that the launcher takes, with no bytecode yet. */
export async function writeModule(file: string, text: string): Promise<void> {
  const { code, map } = await transform(text, {
    format: 'cjs',
    define: { 'import.meta.url': '__url' },
    // A script that is compiled by hand has `require`, but no `import()`.
    supported: { 'dynamic-import': false },
    legalComments: 'none',
    // Names stay, for stack traces and profiles.
    minifyWhitespace: true,
    // For scripts/coverage.ts.
    sourcemap: text.includes('sourceMappingURL=data:') && Boolean(process.env.COMMAND_COVERAGE),
  });
  writeFileSync(file, code);
  writeFileSync(`${file}.bytecode`, '');
  if (map) writeFileSync(`${file}.map`, map);
}

/** Gives the files that went into them. */
export async function bundlePrograms(): Promise<string[]> {
  const built = await build({
    ...FOR_NODE,
    entryPoints: PROGRAMS,
    outdir: 'dist',
    entryNames: '[name].entry',
    // What is kept in the cache folder is known by the name of the file that made it.
    chunkNames: '[name]-[hash]',
    // Only ES modules can be split, so that a command loads no more than it uses.
    format: 'esm',
    splitting: true,
    plugins: [trimmedPackages],
    sourcemap: process.env.COMMAND_COVERAGE ? 'inline' : false,
    write: false,
  });
  await Promise.all(built.outputFiles.map((file) => writeModule(file.path, file.text)));
  for (const name of Object.keys(PROGRAMS)) {
    const contents = `import { Launcher } from './cli/launcher.ts';
      new Launcher(__dirname, process.argv[2]).require('./${name}.entry.js');`;
    const banner = { js: '#!/usr/bin/env node' };
    await build({ ...FOR_NODE, stdin: { contents, resolveDir: '.' }, banner, outfile: `dist/${name}.js` });
  }
  // V8 counts only whole functions, not their branches, in code that it loads as bytecode.
  if (!process.env.COMMAND_COVERAGE) warmUp('programs', ...ownChunksOf(built));
  return inputsOf(built);
}

export function warmUp(what: 'programs' | 'compiler', ...files: string[]): void {
  const stdio = ['ignore', 'ignore', 'inherit'] as const;
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/warm-up.ts', what, ...files], { stdio: [...stdio] });
}

/** It runs in the sandbox, which is shown no other file of Headwater. */
export async function bundleRunner(): Promise<string[]> {
  const entryPoints = ['languages/javascript/runner/javascript-runner.entry.ts'];
  const built = await build({
    ...FOR_NODE,
    entryPoints,
    outfile: 'dist/runner/javascript.cjs',
    // Node starts a CommonJS file sooner than an ES module. `createRequire` takes a path as well as a URL.
    format: 'cjs',
    define: { 'import.meta.url': '__filename' },
  });
  return inputsOf(built);
}
