// Keeps the result of comparing and verifying, for as long as the code and the sources stay as they are.

import { createHash } from 'node:crypto';
import { type BigIntStats, statSync } from 'node:fs';
import path from 'node:path';
import { derivedFile } from '../../artifacts/derived.ts';
import { foldersAbove, importableFiles } from '../../checkout/files.ts';
import type { PackageIndex } from '../../net/package-index.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { type SourceReadings, type SurveyOptions, sdkStepsOf } from './sources.ts';

/** Where the types of installed packages are read from. An install changes the folder's own time. */
const INSTALL_FOLDERS = ['node_modules', '.venv', 'venv'];

interface Fingerprint {
  digest: string;
  /** When the last of the files changed, in milliseconds. */
  changedAt: number;
}

/** Of each file's size and times, as git's index has it. The time of the last status change cannot be set back. */
function fingerprintOf({ root, source, inventory, config }: LocalRepository): Fingerprint {
  const workspaces = new Set(inventory.packages.flatMap(({ file }) => foldersAbove(file)));
  const installs = [...workspaces].flatMap((folder) => INSTALL_FOLDERS.map((name) => `${folder}/${name}`));
  // Git may ignore these, so that they are not among the repository's files.
  const named = [...Object.values(config.standIns ?? {}), ...(config.recordings ?? []).map(({ file }) => file)];
  const hash = createHash('sha256');
  let changedAt = 0;
  for (const file of [...importableFiles(source), ...installs, ...named]) {
    const { size, mtimeNs, ctimeNs, ctimeMs = 0 } = statusOf(path.join(root, file));
    hash.update(`${file}\0${size} ${mtimeNs} ${ctimeNs}\0`);
    changedAt = Math.max(changedAt, Number(ctimeMs));
  }
  return { digest: hash.digest('hex'), changedAt };
}

function statusOf(file: string): Partial<BigIntStats> {
  try {
    return statSync(file, { bigint: true });
  } catch {
    return {};
  }
}

/** The same upstreams, which call `onOutage` when a registry cannot be reached. */
function noticingOutages(upstreams: Upstreams, onOutage: () => void): Upstreams {
  const noticed = (error: unknown): never => {
    if (!(error instanceof HeadwaterError) || error.kind === 'unavailable') onOutage();
    throw error;
  };
  const watched = (index: PackageIndex): PackageIndex => ({
    originOf: index.originOf,
    list: (...args) => index.list(...args).catch(noticed),
    resolve: (...args) => index.resolve(...args).catch(noticed),
    download: (...args) => index.download(...args).catch(noticed),
    fetch: (...args) => index.fetch(...args).catch(noticed),
  });
  return { ...upstreams, npm: watched(upstreams.npm), pypi: watched(upstreams.pypi) };
}

/**
 * One result is kept for each repository. None is kept after a failure that may pass, such as an outage, or where a file
 * has changed since `openedAt`, when the reading of the repository began: the result may be that of its earlier text.
 */
export async function keptResult<Result>(
  repository: LocalRepository,
  { notices, sdks }: SourceReadings,
  options: SurveyOptions & { openedAt: number },
  work: (options: SurveyOptions) => Promise<Result>,
): Promise<Result> {
  const { cacheFolder, today, scanOnly, allowUnisolated, seconds, judge, refresh } = options;
  const { inventory } = repository;
  const { digest, changedAt } = fingerprintOf(repository);
  const file = derivedFile<{ inputs: string; result: Result }>({
    folder: path.join(cacheFolder, 'surveys'),
    madeBy: import.meta.url,
    inputs: [repository.root],
  });
  const inputs = createHash('sha256')
    .update(
      JSON.stringify([
        [today, scanOnly, allowUnisolated, seconds, Boolean(judge), process.version],
        [digest, repository.config, inventory.providers, inventory.packages],
        notices.map(({ content }) => content?.specs.map((spec) => spec.digest)),
        sdks.map((reading) => [reading.origin, sdkStepsOf(reading)]),
      ]),
    )
    .digest('hex');
  const kept = refresh ? undefined : await file.read();
  if (kept?.inputs === inputs) return kept.result;

  let isFinal = changedAt <= options.openedAt;
  const onFailure = () => {
    isFinal = false;
  };
  const upstreams = noticingOutages(options.upstreams, onFailure);
  const result = await work({ ...options, upstreams, onRunFailure: onFailure });
  if (isFinal) await file.write({ inputs, result });
  return result;
}
