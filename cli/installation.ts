// For the commands that open the database themselves.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { type Installation, openInstallation } from '../api/installation.ts';
import { commandName } from '../platform/command-name.ts';
import { HeadwaterError } from '../platform/errors.ts';
import { sqliteFile } from '../store/database/open.ts';
import { explained } from '../store/database/outage.ts';
import { dataFolder } from './folders.ts';
import { createLog } from './log.ts';
import { wantsJson } from './output.ts';

/** Opens the installation for as long as `work` runs. With `existing`, refuses to make an empty one. */
export async function withInstallation<Result>(
  command: Command,
  work: (installation: Installation) => Promise<Result>,
  { existing = false } = {},
): Promise<Result> {
  if (existing && !process.env.HEADWATER_DATABASE_URL && !existsSync(sqliteFile(dataFolder()))) {
    throw new HeadwaterError(
      'input',
      `There is no database in ${dataFolder()}. Set HEADWATER_DATA or HEADWATER_DATABASE_URL.`,
    );
  }
  const log = createLog(wantsJson(command));
  const installation = await openInstallation({
    dataFolder: dataFolder(),
    env: process.env,
    log,
    commandName: commandName(),
  });
  try {
    return await work(installation);
  } catch (error) {
    throw explained(error);
  } finally {
    await installation.close();
  }
}

/** Resolves at the first SIGINT or SIGTERM. npm passes a terminal's signal on a second time, so later ones are ignored. */
export function stopRequested(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}
