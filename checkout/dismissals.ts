// Whether `headwater.yaml` says that a finding is false. Pure but for reading the finding's file.
import path from 'node:path';
import type { Dismissal } from '../schema/repository-config.ts';
import type { FileSource } from './files.ts';

interface LineOfFile {
  file: string;
  line: number;
}

/** As much of a line as an entry quotes and compares: its first 160 characters that are not spaces. */
export const quotedCode = (line: string) => /^(?:\s*\S){0,160}/.exec(line.trim())?.[0] ?? '';

/** What a formatter leaves of a line. */
const essenceOf = (line: string) => quotedCode(line).replace(/\s+/g, '').replace(/['`]/g, '"').replace(/[,;]$/, '');

const linesIn = (source: FileSource, file: string) => (source.read(file) ?? '').split(/\r\n?|\n/);

/**
 * A line is known by its text and not by its number, so that it may move. An entry holds for one line, however many
 * read the same. With no `place`, the finding is a change that could not be looked for, which only an entry that
 * names no file dismisses.
 */
export function dismisses(entry: Dismissal, changeId: string, source: FileSource, place?: LineOfFile): boolean {
  if (entry.change !== changeId) return false;
  if (!entry.file) return !place;
  if (path.posix.normalize(entry.file.replaceAll('\\', '/')) !== place?.file) return false;
  if (!entry.code) return true;
  const lines = linesIn(source, place.file).map(essenceOf);
  const start = entry.below ? lines.indexOf(essenceOf(entry.below)) + 1 : 0;
  return (start > 0 || !entry.below) && lines.indexOf(essenceOf(entry.code), start) === place.line - 1;
}

/** How an entry names a line. Undefined where nothing tells it from an earlier line that reads the same. */
export function quoteLine(
  source: FileSource,
  { file, line }: LineOfFile,
): Pick<Dismissal, 'code' | 'below'> | undefined {
  const written = linesIn(source, file);
  const lines = written.map(essenceOf);
  const code = quotedCode(written[line - 1] ?? '');
  const twin = lines.slice(0, line - 1).lastIndexOf(essenceOf(code));
  if (twin < 0) return { code };
  const landmark = lines
    .slice(0, line - 1)
    .findLastIndex((text, index) => index > twin && /\w/.test(text) && lines.indexOf(text) === index);
  return landmark < 0 ? undefined : { code, below: quotedCode(written[landmark] ?? '') };
}
