import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { postgresDatabase } from '../support/database.ts';
import { temporaryFolder } from '../support/folders.ts';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

export const DATABASES = ['SQLite', 'PostgreSQL'];

/** The settings of an empty installation. */
export async function emptyPlace(database) {
  const url = database === 'PostgreSQL' && { HEADWATER_DATABASE_URL: await postgresDatabase() };
  return { HEADWATER_DATA: temporaryFolder(), ...url };
}

/** A folder on a small disk of its own, or undefined where this user cannot mount one. */
export function smallDisk(megabytes) {
  const folder = temporaryFolder();
  try {
    execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder], { stdio: 'ignore' });
  } catch {
    return undefined;
  }
  onTestFinished(() => void execFileSync('umount', ['--lazy', folder]));
  return folder;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A PostgreSQL server that this test alone uses, and so may stop. */
export async function ownPostgres(folder = temporaryFolder()) {
  const newest = Math.max(...readdirSync(DEBIAN_POSTGRES).map(Number));
  // PostgreSQL refuses to run as root.
  const asOwner = process.getuid() === 0 ? ['runuser', '-u', 'postgres', '--'] : [];
  const run = (program, ...args) => {
    const [command, ...rest] = [...asOwner, path.join(DEBIAN_POSTGRES, `${newest}`, 'bin', program), ...args];
    execFileSync(command, rest, { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
  };
  const port = await freePort();
  let running = false;
  const server = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start() {
      run('pg_ctl', '-D', 'data', '-l', 'log', '-t', '240', '-o', `-h 127.0.0.1 -p ${port} -k ''`, 'start');
      running = true;
    },
    /** `immediate` is a crash: the next start recovers from the log. */
    stop(mode) {
      running = false;
      run('pg_ctl', '-D', 'data', '-t', '240', '-m', mode, 'stop');
    },
  };
  chmodSync(folder, 0o777);
  run('initdb', '-A', 'trust', '-U', 'postgres', '-E', 'UTF8', '--no-sync', '-D', 'data');
  onTestFinished(() => void (running && server.stop('immediate')));
  server.start();
  return server;
}
