// Colours and columns for a terminal.
import { stripVTControlCharacters, styleText } from 'node:util';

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
