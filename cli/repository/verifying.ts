// The options and output that `pull` and `check` share.

import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { type Command, Option } from 'commander';
import { readRepositoryConfig } from '../../checkout/config.ts';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { replaceFile } from '../../platform/replace-file.ts';
import { FORMATS } from '../../report/findings-text.ts';
import type { Verified } from '../../repository/pull/pull.ts';
import { VERDICT_EXIT } from '../exit-codes.ts';
import { print } from '../output.ts';
import { addRunOptions, type RunFlags } from '../resources.ts';
import { rememberPrinted } from './printed-findings.ts';

export interface VerifyingFlags extends RunFlags {
  format: keyof typeof FORMATS;
  base?: string;
  details?: boolean;
  output?: string;
  saveSpecs?: string;
}

export function addVerifyingOptions(command: Command): Command {
  const format = new Option('--format <name>', 'how to print the result').choices(Object.keys(FORMATS));
  return addRunOptions(command)
    .addOption(format.default('text').conflicts('json'))
    .option('--details', 'print every line with its evidence, and all that was checked')
    .option('--output <file>', 'also write the result to this file, as JSON')
    .option('--save-specs <dir>', 'write the spec of each finding to DIR/ID.json')
    .option('--scan-only', 'find the affected lines, and run nothing');
}

export async function writeJsonFile(file: string, data: unknown): Promise<string> {
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await replaceFile(file, `${JSON.stringify(data)}\n`);
    return file;
  } catch (cause) {
    throw new HeadwaterError('input', `Cannot write ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** Prints the result, writes the files that were asked for, and sets the exit code. */
export async function deliver(
  command: Command,
  dir: string,
  { outcome, specs }: Verified,
  flags: VerifyingFlags,
): Promise<void> {
  const isSubscribed = Boolean((await readRepositoryConfig(dir)).subscription);
  const invocation = { dir, base: flags.base, details: flags.details, isSubscribed };
  print(command, outcome, () => FORMATS[flags.format](outcome, invocation));
  process.exitCode = VERDICT_EXIT[outcome.verdict];
  if (flags.output) await writeJsonFile(flags.output, outcome);
  const shown = specs.filter(({ id }) => outcome.findings.some((finding) => finding.spec.id === id));
  await rememberPrinted(dir, outcome, shown);
  if (!flags.saveSpecs) return;
  for (const spec of shown) await writeJsonFile(path.join(flags.saveSpecs, `${spec.id}.json`), spec);
}
