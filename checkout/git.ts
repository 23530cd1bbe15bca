import { spawnSync } from 'node:child_process';
import { decodeText } from '../text/decode.ts';

export type GitResult = { output: Buffer } | { failure: string };

/** Runs one of git's read-only commands in `dir`. */
export function git(dir: string, args: string[], input?: string): GitResult {
  // A repository's own configuration may name a file-system monitor, which is a program that git would start.
  const run = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], { cwd: dir, input, maxBuffer: 2 ** 31 - 1 });
  if (run.status === 0) return { output: run.stdout };
  return { failure: run.error?.message ?? (decodeText(run.stderr).trim().split('\n')[0] || 'git failed') };
}

/** The records of a command run with `-z`. */
export function records(output: Buffer): string[] {
  return decodeText(output).split('\0').slice(0, -1);
}
