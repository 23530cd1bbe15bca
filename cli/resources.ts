// What the commands that run a repository's code work with.

import type { Command } from 'commander';
import { createUpstreams } from '../net/upstreams.ts';
import { loadCatalog, providerFolders } from '../providers/catalog.ts';
import type { RepairHooks } from '../repair/hooks.ts';
import type { AssessOptions } from '../repository/pull/assess.ts';
import { utcDay } from '../text/day.ts';
import { oneLine } from '../text/markdown.ts';
import { cacheFolder, dataFolder } from './folders.ts';
import { wholeNumber } from './options.ts';
import { note } from './output.ts';

export interface RunFlags {
  allowUnisolated?: boolean;
  timeout?: number;
  scanOnly?: boolean;
}

export function addRunOptions(command: Command): Command {
  return command
    .argument('[dir]', 'the repository', '.')
    .option('--allow-unisolated', 'run even where this machine cannot isolate files or the network')
    .option('--timeout <seconds>', 'the limit for each run (default: 15)', wholeNumber(1, 600));
}

export async function withResources<Result>(
  flags: RunFlags,
  work: (options: AssessOptions & RepairHooks) => Promise<Result>,
): Promise<Result> {
  const { env } = process;
  const catalog = await loadCatalog({ folders: providerFolders(dataFolder()) });
  const upstreams = createUpstreams({ env, cacheFolder: cacheFolder() });
  const reasoning = env.HEADWATER_MODEL ? await import('../repair/model/hooks.ts') : undefined;
  return work({
    catalog,
    upstreams,
    cacheFolder: cacheFolder(),
    allowUnisolated: flags.allowUnisolated || env.HEADWATER_ALLOW_UNISOLATED === '1',
    seconds: flags.timeout,
    scanOnly: flags.scanOnly,
    today: utcDay(new Date()),
    progress: process.stderr.isTTY ? (message) => note(`${oneLine(message)}…`) : undefined,
    ...reasoning?.modelHooks(env, upstreams.http, note),
  }).finally(() => upstreams.close());
}
