// What every area of the accuracy run works with: the corpus, and the built command as a user runs it.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { HEADWATER } from '../measure.ts';

/** One labelled fact, and whether Headwater agrees with it. */
export type Finding = [measure: string, agrees: boolean, fact: string];

export interface Bench {
  corpus: string;
  /** The applications of `consumers.json`, each in a folder named OWNER+NAME. */
  checkouts?: string;
  /** Unpacked Python packages, each in a folder named NAME-VERSION. */
  pythonSdks?: string;
  scratch: string;
  /** Says what could not be measured. */
  skip(what: string): void;
}

export type Area = (bench: Bench) => Iterable<Finding>;

export function labels<Content>({ corpus }: Bench, ...file: string[]): Content {
  return JSON.parse(readFileSync(path.join(corpus, ...file), 'utf8'));
}

/** A command that gives no result ends the run: counting it as "nothing found" would flatter some measures. */
export function headwater<Result>(...args: string[]): Result {
  const { stdout, stderr, status } = spawnSync(process.execPath, [HEADWATER, ...args, '--json'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  if (status === null || status === 2 || status === 5)
    throw new Error(`headwater ${args.join(' ')} failed: ${stderr.trim()}`);
  return JSON.parse(stdout);
}

export const diff = (old: string, next: string) => headwater<ChangeSpec>('diff', old, next);

export const isRemoval = ({ action }: { action: string }) => action === 'removed' || action === 'moved';
export const isWarning = ({ severity }: { severity: string }) => severity !== 'info';
