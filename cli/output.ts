import type { Command } from 'commander';
import { inertInLog, inertJsonInLog } from '../text/ci-log.ts';
import { plain } from '../text/markdown.ts';

/** How each `--format` stays harmless in a CI log. That of `github` consists of commands, which escape their text. */
const INERT_BY_FORMAT: Record<string, (text: string) => string> = {
  json: inertJsonInLog,
  sarif: inertJsonInLog,
  github: (commands) => commands,
};

/** Prints `data` under `--json`, and otherwise what `render` makes of it. `inert` is for a text that has a syntax. */
export function print<Data>(
  command: Command,
  data: Data,
  render: (data: Data) => string,
  inert = INERT_BY_FORMAT[command.opts().format] ?? inertInLog,
): void {
  const text = wantsJson(command)
    ? inertJsonInLog(JSON.stringify(data, null, process.stdout.isTTY ? 2 : 0))
    : inert(render(data));
  process.stdout.write(`${text}\n`);
}

export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals().json === true;
}

/** Progress and hints go to standard error, so that standard output holds only the result. */
export function note(message: string): void {
  process.stderr.write(`${inertInLog(plain(message))}\n`);
}
