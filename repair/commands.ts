// The repository's own checks: the commands that its config permits, run in the sandbox with no shell.
import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { findInterpreter } from '../languages/python/run/interpreter.ts';
import { openSandbox } from '../sandbox/sandbox.ts';
import { installationOf } from '../sandbox/view.ts';
import type { Check, CommandRun } from '../schema/repair.ts';
import { plural } from '../text/words.ts';
import type { Repository, Resources } from '../verify/run/plan.ts';
import { checkOf } from './guards.ts';
import type { FileText } from './hooks.ts';
import { Worktree } from './worktree.ts';

const LIMITS = { seconds: 600, megabytes: 4096 };
const KEPT_OUTPUT = 4000;
/** Folders of installed packages, each with its folder of programs. */
const INSTALLED = { node_modules: '.bin', '.venv': 'bin', venv: 'bin' };

function installedIn({ root, inventory }: Repository): { folder: string; programs: string }[] {
  const workspaces = new Set(['.', ...inventory.packages.map(({ workspace }) => workspace)]);
  return [...workspaces]
    .flatMap((workspace) =>
      Object.entries(INSTALLED).map(([name, programs]) => ({ folder: path.join(workspace, name), programs })),
    )
    .filter(({ folder }) => existsSync(path.join(root, folder)));
}

/** A virtual environment only links to its Python, which may be installed anywhere. */
async function pythonOf(root: string, folders: string[]): Promise<string[]> {
  const workspaces = folders.filter((folder) => folder.endsWith('venv')).map(path.dirname);
  if (workspaces.length === 0) return [];
  const { executable, folders: libraries } = await findInterpreter(root, workspaces);
  return [executable, ...libraries];
}

/** Each command gets a copy of its own, since it may write. What is installed is shared, and read-only. */
async function run(
  argv: string[],
  repository: Repository,
  files: FileText[],
  resources: Resources,
): Promise<CommandRun> {
  const { allowUnisolated: consent, requireOperatingSystem } = resources;
  const sandbox = await openSandbox({ language: 'other', consent, requireOperatingSystem });
  const tree = new Worktree(repository, { withMedia: true });
  try {
    tree.hold(files);
    const installed = installedIn(repository).filter(({ folder }) => !existsSync(path.join(tree.root, folder)));
    const python = await pythonOf(
      repository.root,
      installed.map(({ folder }) => folder),
    );
    for (const { folder } of installed)
      symlinkSync(path.join(repository.root, folder), path.join(tree.root, folder), 'junction');
    const own = installed.map(({ folder, programs }) => path.join(tree.root, folder, programs));
    const node = path.dirname(process.execPath);
    const { code, stdout, stderr, exceeded } = await sandbox.run({
      argv,
      cwd: tree.root,
      writable: [tree.root],
      readable: [repository.root],
      programs: [node, ...installationOf(process.execPath), ...python],
      env: {
        ...repository.config.env,
        CI: 'true',
        PATH: [...own, node, '/usr/local/bin', '/usr/bin', '/bin'].join(path.delimiter),
      },
      limits: LIMITS,
    });
    const printed = stripVTControlCharacters(stdout + stderr).replaceAll(tree.root, '.');
    const output = `${printed}${exceeded ? `\nStopped at the ${exceeded} limit.` : ''}`.trim().slice(-KEPT_OUTPUT);
    return { argv, exitCode: code, output };
  } finally {
    tree.remove();
  }
}

/** A command that fails without the patch too can neither reject it nor speak for it. */
export async function checkCommands(
  repository: Repository,
  { earlier, files }: { earlier: FileText[]; files: FileText[] },
  resources: Resources,
): Promise<{ checks: Check[]; commands: CommandRun[]; uncertain: string[] }> {
  const commands: CommandRun[] = [];
  const uncertain: string[] = [];
  for (const argv of repository.config.checks ?? []) {
    const result = await run(argv, repository, [...earlier, ...files], resources);
    commands.push(result);
    if (result.exitCode === 0) continue;
    const name = `\`${argv.join(' ')}\``;
    if ((await run(argv, repository, earlier, resources)).exitCode === 0) {
      return {
        checks: [checkOf('commands', `${name} passes without the patch and fails with it.`, '')],
        commands,
        uncertain,
      };
    }
    uncertain.push(`${name} fails with and without the patch, so it says nothing about it.`);
  }
  const passed = commands.length - uncertain.length;
  const checks =
    passed > 0 ? [checkOf('commands', undefined, `${plural(passed, 'command')} of the repository passed.`)] : [];
  return { checks, commands, uncertain };
}
