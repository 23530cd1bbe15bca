import type { Command } from 'commander';
import { plain } from '../text/markdown.ts';

/** Prints `data` under `--json`, and otherwise what `render` makes of it. */
export function print<Data>(command: Command, data: Data, render: (data: Data) => string): void {
  const text = wantsJson(command) ? JSON.stringify(data, null, process.stdout.isTTY ? 2 : 0) : render(data);
  process.stdout.write(`${text}\n`);
}

export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals().json === true;
}

/** Progress and hints go to standard error, so that standard output holds only the result. */
export function note(message: string): void {
  process.stderr.write(`${plain(message)}\n`);
}
