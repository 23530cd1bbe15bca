import { inspect } from 'node:util';
import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { HeadwaterError } from '../platform/errors.ts';
import { inertInLog } from '../text/ci-log.ts';
import { plain } from '../text/markdown.ts';
import { COMMAND_GROUPS } from './command-table.ts';
import { EXIT } from './exit-codes.ts';

/** What each file in `commands/` exports by default: it adds its arguments, options and action. */
type DefineCommand = (command: Command) => void;

export async function run(args: string[]): Promise<void> {
  process.on('uncaughtException', (error) => process.exit(explain(error)));
  const program = new Command('headwater').version(manifest.version).enablePositionalOptions().exitOverride();
  try {
    for (const [name, summary] of Object.values(COMMAND_GROUPS).flatMap(Object.entries<string>)) {
      const command = program.command(name).description(summary);
      if (name === args[0]) await loadCommand(command);
    }
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = explain(error);
  }
}

/** Gives a command that has only its name the arguments, options and action of its file. */
export async function loadCommand(command: Command): Promise<void> {
  const module: { default: DefineCommand } = await import(`./commands/${command.name()}.ts`);
  module.default(command);
  addJsonOption(command);
}

function addJsonOption(command: Command): void {
  command.option('--json', 'print only JSON on standard output');
  command.commands.forEach(addJsonOption);
}

/** Says what went wrong on standard error, and gives the exit code. */
export function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.badInput;
  if (error instanceof HeadwaterError) {
    console.error(`headwater: ${inertInLog(plain(error.message))}`);
    return error.kind === 'unavailable' ? EXIT.unable : EXIT.badInput;
  }
  console.error(`headwater: unexpected failure: ${inertInLog(plain(inspect(error)))}`);
  return EXIT.unable;
}
