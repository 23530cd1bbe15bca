// The options, set-up and output that `pull` and `check` share.
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Command, Option } from 'commander';
import { createUpstreams } from '../../net/upstreams.ts';
import { loadCatalog, providerFolders } from '../../providers/catalog.ts';
import { HeadwaterError, messageOf } from '../../schema/errors.ts';
import type { AssessOptions } from '../../verifier/pull/assess.ts';
import type { Verified } from '../../verifier/pull/pull.ts';
import { VERDICT_EXIT } from '../exit-codes.ts';
import { cacheFolder, dataFolder } from '../folders.ts';
import { wholeNumber } from '../options.ts';
import { note, oneLine, print } from '../output.ts';
import { FORMATS } from '../render/findings.ts';

export interface VerifyingFlags {
  format: keyof typeof FORMATS;
  output?: string;
  saveSpecs?: string;
  scanOnly?: boolean;
  allowUnisolated?: boolean;
  timeout?: number;
}

export function addVerifyingOptions(command: Command): Command {
  const format = new Option('--format <name>', 'how to print the result').choices(Object.keys(FORMATS));
  return command
    .argument('[dir]', 'the repository', '.')
    .addOption(format.default('text').conflicts('json'))
    .option('--output <file>', 'also write the result to this file, as JSON')
    .option('--save-specs <dir>', 'write the spec of each finding to DIR/ID.json')
    .option('--scan-only', 'find the affected lines, and run nothing')
    .option('--allow-unisolated', 'run even where this machine cannot isolate files or the network')
    .option('--timeout <seconds>', 'the limit for each run (default: 15)', wholeNumber(1, 600));
}

export async function withResources<Result>(
  flags: VerifyingFlags,
  work: (options: AssessOptions) => Promise<Result>,
): Promise<Result> {
  const catalog = await loadCatalog({ folders: providerFolders(dataFolder()) });
  const upstreams = createUpstreams({ env: process.env, cacheFolder: cacheFolder() });
  return work({
    catalog,
    upstreams,
    cacheFolder: cacheFolder(),
    allowUnisolated: flags.allowUnisolated || process.env.HEADWATER_ALLOW_UNISOLATED === '1',
    seconds: flags.timeout,
    scanOnly: flags.scanOnly,
    today: new Date().toISOString().slice(0, 10),
    progress: process.stderr.isTTY ? (message) => note(`${oneLine(message)}…`) : undefined,
  }).finally(() => upstreams.close());
}

export async function writeJsonFile(file: string, data: unknown): Promise<string> {
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, `${JSON.stringify(data)}\n`);
    return file;
  } catch (cause) {
    throw new HeadwaterError('input', `Cannot write ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** Prints the result, writes the files that were asked for, and sets the exit code. */
export async function deliver(command: Command, { outcome, specs }: Verified, flags: VerifyingFlags): Promise<void> {
  print(command, outcome, FORMATS[flags.format]);
  process.exitCode = VERDICT_EXIT[outcome.verdict];
  if (flags.output) await writeJsonFile(flags.output, outcome);
  if (!flags.saveSpecs) return;
  for (const spec of specs.filter(({ id }) => outcome.findings.some((finding) => finding.spec.id === id)))
    await writeJsonFile(path.join(flags.saveSpecs, `${spec.id}.json`), spec);
}
