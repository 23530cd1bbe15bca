import os from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';
import type { FixedAdmin } from '../../api/auth.ts';
import { requireStrongAdminToken } from '../../api/guesses.ts';
import type { Installation } from '../../api/installation.ts';
import { startService } from '../../api/service.ts';
import { createSessions, LINK_MINUTES } from '../../api/sessions.ts';
import { parseInput } from '../../platform/validate.ts';
import { watchRequestSchema } from '../../schema/resources/sources.ts';
import { newSecret } from '../../store/access/tokens.ts';
import { plural } from '../../text/words.ts';
import { sourcesOf } from '../../watcher/targets.ts';
import { watchAll } from '../../watcher/watch.ts';
import { announceLocalServer } from '../announce-server.ts';
import { dataFolder } from '../folders.ts';
import { stopRequested, withInstallation } from '../installation.ts';
import { writeSecretFile } from '../local-server.ts';
import { repeated, wholeNumber } from '../options.ts';

interface Options {
  port: number;
  host: string;
  watch?: string[];
  workers: boolean;
}

export default function (command: Command): void {
  command
    .option('--port <number>', 'the port; 0 for any that is free', wholeNumber(0, 65_535), 7411)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--watch <target>', 'also watch this; may be repeated', repeated)
    .option('--no-workers', 'leave captures and deliveries to `headwater worker`')
    .action((options: Options) => withInstallation(command, (installation) => serve(installation, options)));
}

/** The admin of `HEADWATER_ADMIN_TOKEN`; without it, the first start makes a stored one. */
async function configuredAdmins({ store, log }: Installation): Promise<FixedAdmin[]> {
  const token = process.env.HEADWATER_ADMIN_TOKEN?.trim();
  if (token) {
    requireStrongAdminToken(token);
    return [{ name: 'admin', token }];
  }
  const file = path.join(dataFolder(), 'admin-token');
  const made = await store.tokens.createFirstAdmin((secret) => writeSecretFile(file, `${secret}\n`));
  if (made) log.info(`Made an admin token for the API, in ${file}`);
  return [];
}

/** A container may run as a user that has no entry in the system's list. */
function userName(): string {
  try {
    return os.userInfo().username;
  } catch {
    return 'local';
  }
}

/**
 * A terminal is the user's own.
 * Other output may be collected, so there a link is given only if no other machine could use it.
 */
async function inviteToSignIn(
  { store, log, publicUrl, commandName }: Installation,
  admin: FixedAdmin,
  url: string,
  host: string,
) {
  const isPrivate = !publicUrl && /^(127\.[\d.]+|::1|localhost)$/.test(host);
  if (!process.stdout.isTTY && !isPrivate)
    return log.info(`For a link that signs you in, run here: ${commandName} login`);
  const link = await createSessions({ store, admins: [admin] }).linkFor(admin.token, publicUrl ?? url);
  log.info({ signIn: link.url }, `Sign in with this link, which works once, for ${LINK_MINUTES} minutes: ${link.url}`);
}

async function serve(installation: Installation, { watch = [], ...settings }: Options): Promise<void> {
  const { store, log, commandName } = installation;
  const stopping = stopRequested();
  const local = { name: userName(), token: newSecret() };
  const configured = await configuredAdmins(installation);
  const catalog = await installation.catalog();
  const sources = watch.flatMap((target) => sourcesOf(parseInput(watchRequestSchema, { target }, '--watch'), catalog));
  await watchAll(installation, sources, { actor: local.name });

  const service = await startService(installation, { ...settings, admins: [local, ...configured] });
  let withdraw: (() => Promise<void>) | undefined;
  try {
    withdraw = await announceLocalServer({ url: service.url, token: local.token }, (error) =>
      log.error({ error }, 'The server could not make itself known to commands on this machine'),
    );
    log.info({ url: service.url }, `Headwater is listening on ${service.url}, with its data in ${dataFolder()}`);
    // A session of the configured admin outlives this run, and holds on every server of the installation.
    await inviteToSignIn(installation, configured[0] ?? local, service.url, settings.host);
    const watched = (await store.sources.list()).length;
    if (watched === 0) log.info(`Nothing is watched yet. Next, in another terminal: ${commandName} watch npm:stripe`);
    else
      log.info(`Watching ${plural(watched, 'source')}. In another terminal, see their health: ${commandName} sources`);
    await stopping;
    log.info('Shutting down');
  } finally {
    await withdraw?.();
    await service.close();
  }
}
