import { stripVTControlCharacters, styleText } from 'node:util';
import type { Command } from 'commander';
import { plain } from '../text/markdown.ts';

export { oneLine, plain } from '../text/markdown.ts';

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

const colours = process.stdout.isTTY === true && process.stdout.hasColors();

export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return colours ? styleText(style, text) : text;
}

/** Aligned columns under a heading. Cells may be painted; others' text must have been through `plain`. */
export function table(heading: string[], rows: string[][]): string {
  const lines = [heading.map((cell) => paint('dim', cell)), ...rows];
  const length = (cell = '') => stripVTControlCharacters(cell).length;
  const widths = heading.map((_, column) => lines.reduce((most, line) => Math.max(most, length(line[column])), 0));
  const pad = (cell: string, column: number) => cell + ' '.repeat((widths[column] ?? 0) - length(cell));
  return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n');
}
