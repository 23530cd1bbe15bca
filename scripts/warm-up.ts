// Saves V8's bytecode beside the built files. V8 compiles a function when it is first called, so they are run first.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type TypeScript from 'typescript';
import { Launcher } from '../cli/launcher.ts';

const [what, ...ownFiles] = process.argv.slice(2);
const launcher = new Launcher(path.resolve('dist'));

async function diffSamples({ require }: Launcher): Promise<void> {
  process.argv.splice(2, Number.POSITIVE_INFINITY, 'diff', 'scripts/sample/old.yaml', 'scripts/sample/new.json');
  require('./headwater.entry.js');
  await once(process, 'beforeExit');
}

if (what === 'compiler') {
  const ts = launcher.require('./compiler/typescript.js') as typeof TypeScript;
  const roots = ['dist/compiler/es2020.d.ts', 'platform/replace-file.ts', 'text/words.ts', 'specs/draft.ts'];
  const options = { noLib: true, strict: true, skipLibCheck: true, types: [], allowImportingTsExtensions: true };
  ts.createProgram(roots, options).getSemanticDiagnostics();
  launcher.saveBytecode();
} else {
  // The command whose time is mostly start-up.
  await diffSamples(launcher);
  // Coverage is counted by file.
  if (!process.env.COMMAND_COVERAGE) launcher.savePack('diff');
  // Of the libraries, what runs as they load. Most of Headwater's own functions run whenever their file is in use.
  const libraries = readdirSync('dist').filter((name) => /-\w{8}\.js$/.test(name) && !ownFiles.includes(name));
  setFlagsFromString('--no-lazy');
  for (const name of ownFiles) launcher.compile(`./${name}`);
  setFlagsFromString('--lazy');
  for (const name of [...libraries, ...ownFiles]) launcher.require(`./${name}`);
  launcher.saveBytecode();

  const packed = new Launcher(path.resolve('dist'), 'diff');
  await diffSamples(packed);
  packed.saveBytecode();
}
