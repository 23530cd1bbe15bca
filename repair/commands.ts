// The repository's own checks: the commands that its config permits, run in the sandbox with no shell.
import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Language } from '../languages/language.ts';
import { LANGUAGES } from '../languages/languages.ts';
import { groupsOf } from '../platform/groups.ts';
import { openSandbox } from '../sandbox/sandbox.ts';
import { installationOf } from '../sandbox/view.ts';
import type { Check, CommandRun } from '../schema/repair.ts';
import { plural } from '../text/words.ts';
import type { LocalRepository, Resources } from '../verify/run/plan.ts';
import { checkOf } from './guards.ts';
import type { FileText } from './hooks.ts';
import { Worktree } from './worktree.ts';

const LIMITS = { seconds: 600, megabytes: 4096 };
const KEPT_OUTPUT = 4000;

/** A folder that packages are installed in, relative to the repository. */
interface Installation {
  language: Language;
  folder: string;
  /** Its folder of programs. */
  programs: string;
}

function installedIn({ root, inventory }: LocalRepository): Installation[] {
  const workspaces = new Set(['.', ...inventory.packages.map(({ workspace }) => workspace)]);
  const kinds = LANGUAGES.flatMap((language) =>
    Object.entries(language.packages.installFolders ?? {}).map(([name, programs]) => ({ language, name, programs })),
  );
  return [...workspaces]
    .flatMap((workspace) => kinds.map(({ name, ...kind }) => ({ ...kind, folder: path.join(workspace, name) })))
    .filter(({ folder }) => existsSync(path.join(root, folder)));
}

/** What the installed programs need from outside the repository, such as an interpreter. */
async function interpretersOf(root: string, installed: Installation[]): Promise<string[]> {
  const paths: string[] = [];
  for (const [language, own] of groupsOf(installed, ({ language }) => language)) {
    const executor = await language.loadExecutor?.();
    const workspaces = own.map(({ folder }) => path.dirname(folder));
    paths.push(...((await executor?.programsFor?.(root, workspaces)) ?? []));
  }
  return paths;
}

/** Each command gets a copy of its own, since it may write. What is installed is shared, and read-only. */
async function run(
  argv: string[],
  repository: LocalRepository,
  files: FileText[],
  resources: Resources,
): Promise<CommandRun> {
  const { allowUnisolated: consent, requireOperatingSystem } = resources;
  const sandbox = await openSandbox({ runtime: 'other', consent, requireOperatingSystem });
  const tree = new Worktree(repository, { withMedia: true });
  try {
    tree.hold(files);
    const installed = installedIn(repository).filter(({ folder }) => !existsSync(path.join(tree.root, folder)));
    const interpreters = await interpretersOf(repository.root, installed);
    for (const { folder } of installed)
      symlinkSync(path.join(repository.root, folder), path.join(tree.root, folder), 'junction');
    const own = installed.map(({ folder, programs }) => path.join(tree.root, folder, programs));
    const node = path.dirname(process.execPath);
    const { code, stdout, stderr, exceeded } = await sandbox.run({
      argv,
      cwd: tree.root,
      writable: [tree.root],
      readable: [repository.root],
      programs: [node, ...installationOf(process.execPath), ...interpreters],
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
  repository: LocalRepository,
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
