// Whether `headwater.yaml` says that a finding is false. Pure.
import path from 'node:path';
import type { Dismissal } from '../schema/repository-config.ts';

/** What a formatter leaves of a line. */
const essenceOf = (code: string) => code.replace(/\s+/g, '').replace(/['`]/g, '"').replace(/[,;]$/, '');

/**
 * A line is known by its text and not by its number, so that it may move. With no `line`, the finding is a change
 * that could not be looked for, which only an entry that names no file dismisses.
 */
export function dismisses(entry: Dismissal, changeId: string, line?: { file: string; code: string }): boolean {
  if (entry.change !== changeId) return false;
  if (!entry.file) return !line;
  const file = path.posix.normalize(entry.file.replaceAll('\\', '/'));
  return file === line?.file && essenceOf(line.code).includes(essenceOf(entry.code ?? ''));
}
