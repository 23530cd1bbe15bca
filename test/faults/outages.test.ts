import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { serverProcess, workerProcess } from '../support/server-process.ts';
import { openLedger, PATIENCE } from './ledger.ts';
import { DATABASES, emptyPlace, ownPostgres, smallDisk } from './places.ts';

const options = { timeout: 900_000 };
const statusOf = (server, route) => async () => (await server.admin.get(route)).status;

function fill(folder) {
  const file = path.join(folder, 'filler');
  expect(() => writeFileSync(file, Buffer.alloc(128 * 1024 * 1024))).toThrow('ENOSPC');
  return () => rmSync(file);
}

/** Pages that were allocated earlier take a few writes more. */
async function publishUntilRefused(ledger, server) {
  await expect.poll(() => ledger.publish(server), { ...PATIENCE, interval: 1 }).toBe(false);
}

async function failedCapture(ledger, server) {
  await ledger.release(server);
  const lastError = async () => (await server.admin.get(`/v1/sources/${ledger.sources[0].id}`)).body.lastError;
  await expect.poll(lastError, PATIENCE).not.toBeNull();
  return lastError();
}

it('rides out restarts and a crash of PostgreSQL, and answers 503 meanwhile', options, async () => {
  const postgres = await ownPostgres();
  const env = { HEADWATER_DATA: temporaryFolder(), HEADWATER_DATABASE_URL: postgres.url };
  const [writer, reader, worker] = await Promise.all([
    serverProcess({ env }),
    serverProcess({ env }),
    workerProcess({ env }),
  ]);
  const ledger = await openLedger(writer);

  for (const mode of ['fast', 'immediate']) {
    await ledger.release(writer);
    ledger.moments.once('promotion', () => setTimeout(postgres.stop, 2, mode));
    await publishUntilRefused(ledger, writer);
    const routes = ['/healthz', '/readyz', '/v1/changespecs', '/v1/sources', '/v1/keys'];
    expect(await Promise.all(routes.map((route) => statusOf(reader, route)()))).toEqual([200, 503, 503, 503, 503]);
    expect((await reader.admin.get('/metrics')).body).toContain('headwater_database_up 0');
    expect((await reader.admin.get('/v1/sources')).body.detail).not.toContain('127.0.0.1');

    postgres.start();
    for (const server of [writer, reader]) await expect.poll(statusOf(server, '/readyz'), PATIENCE).toBe(200);
    await expect.poll(async () => (await ledger.follow(reader))?.more, PATIENCE).toBe(false);
    const waiting = ledger.follow(reader, 60);
    await expect.poll(() => ledger.publish(writer), PATIENCE).toBe(true);
    expect((await waiting).events).not.toEqual([]);
  }
  await ledger.audit(reader);
  expect(await Promise.all([writer.stop(), reader.stop(), worker.stop()])).toEqual([0, 0, 0]);
});

describe('a full disk', options, () => {
  it.each(DATABASES)('as a limit on the size of files, on %s', async (database) => {
    const server = await serverProcess({ env: await emptyPlace(database) });
    const ledger = await openLedger(server);
    const limit = (bytes) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
    await ledger.publish(server);

    limit(100);
    if (database === 'SQLite') await publishUntilRefused(ledger, server);
    else expect(await failedCapture(ledger, server)).toContain('Cannot store an artifact');
    expect((await ledger.follow(server)).events).not.toEqual([]);
    limit('unlimited');
    await ledger.release(server);
    await ledger.audit(server);
  });

  it('under SQLite and the artifacts, with a crash on top', async ({ skip }) => {
    const disk = smallDisk(32) ?? skip('needs the right to mount a tmpfs');
    const server = await serverProcess({ env: { HEADWATER_DATA: disk } });
    const ledger = await openLedger(server);
    await ledger.publish(server);
    await ledger.release(server);

    const free = fill(disk);
    await publishUntilRefused(ledger, server);
    const refusal = async () =>
      (await server.admin.post('/v1/subscriptions', { repository: `a/${crypto.randomUUID()}`, providers: ['b'] })).body;
    await expect
      .poll(refusal, PATIENCE)
      .toMatchObject({ status: 503, detail: expect.stringContaining('disk is full') });
    expect((await ledger.follow(server)).events).not.toEqual([]);
    await server.stop('SIGKILL');
    free();
    await ledger.audit(await serverProcess({ env: server.env }));
  });

  it('under PostgreSQL', async ({ skip }) => {
    const disk = smallDisk(96) ?? skip('needs the right to mount a tmpfs');
    const server = await serverProcess({ env: { HEADWATER_DATABASE_URL: (await ownPostgres(disk)).url } });
    const ledger = await openLedger(server);
    await ledger.release(server);

    const free = fill(disk);
    await publishUntilRefused(ledger, server);
    free();
    await ledger.audit(server);
  });
});
