import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { HeadwaterError } from '../platform/errors.ts';

/** Opens the text in the user's editor, and gives the file that it was saved in. */
export function editInEditor(name: string, text: string): string {
  const editor = process.env.VISUAL || process.env.EDITOR;
  if (!editor) throw new HeadwaterError('input', 'Set EDITOR, or say what to change with options. See --help.');
  const file = path.join(mkdtempSync(path.join(os.tmpdir(), 'headwater-')), name);
  writeFileSync(file, text);
  // EDITOR is a shell command, as for git. The file goes in as an argument, so its name stays text.
  const { status } = spawnSync('sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio: 'inherit' });
  if (status !== 0) throw new HeadwaterError('input', `The editor ended with status ${status}. Nothing was changed.`);
  return file;
}
