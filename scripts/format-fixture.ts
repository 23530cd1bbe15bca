// npx tsx scripts/format-fixture.ts: keeps a small installation of today's format in test/formats/, on both databases,
// for every later release to open. Run it once for each format, with the build made and TEST_POSTGRES_URL set.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ArchiveEntry, writeArchive } from '../api/backup/archive.ts';
import { HEADWATER } from '../bench/measure.ts';
import { type BenchServer, startServer } from '../bench/server.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { Page } from '../schema/resources/fields.ts';
import type { Source } from '../schema/resources/sources.ts';
import type { IssuedSubscription } from '../schema/resources/subscriptions.ts';
import { currentFormat } from '../store/database/migrations.ts';

const PATHS = ['/accounts', '/cards', '/invoices', '/refunds', '/transfers', '/payouts'];
const SCRATCH_DATABASE = `headwater_fixture_${process.pid}`;
const postgres = process.env.TEST_POSTGRES_URL;
if (!postgres) throw new Error('Set TEST_POSTGRES_URL to a server where a database may be created.');

let version = 0;
const outside = createServer((_request, response) => {
  const paths = PATHS.slice(version).map((route) => [route, { get: { responses: { 200: { description: 'Found' } } } }]);
  const info = { title: 'Acme', version: `${version}.0.0` };
  response.end(JSON.stringify({ openapi: '3.0.3', info, paths: Object.fromEntries(paths) }));
}).listen(0, '127.0.0.1');
await once(outside.unref(), 'listening');
const origin = `http://127.0.0.1:${(outside.address() as AddressInfo).port}`;

/** One spec that is verified and one draft. Gives what a subscriber was told. */
async function use({ admin, url }: BenchServer): Promise<object> {
  const subscription = { repository: 'acme/shop', providers: ['acme'], webhook: { url: `${origin}/hook` } };
  const { token } = await admin.post<IssuedSubscription>('/v1/subscriptions', subscription);
  const source = { provider: 'acme', kind: 'openapi', location: `${origin}/openapi.json` };
  const { id } = await admin.post<Source>('/v1/sources', source);
  for (; version < 3; version++) {
    await admin.post(`/v1/sources/${id}/collect`);
    while ((await admin.get<Source>(`/v1/sources/${id}`)).capturing) await sleep(50);
  }
  const [spec] = (await admin.get<Page<ChangeSpec>>('/v1/changespecs')).items;
  await admin.post(`/v1/changespecs/${spec?.id}/promote`, { digest: spec?.digest });
  await admin.post('/v1/keys', {});
  const feed = await fetch(`${url}/v1/feed`, { headers: { authorization: `Bearer ${token}` } });
  return { token, feed: await feed.json(), keys: await admin.get('/v1/keys') };
}

/** The same rows, by way of a backup. */
function postgresDump(server: string, folder: string): Buffer {
  const database = Object.assign(new URL(server), { pathname: SCRATCH_DATABASE }).href;
  const run = (command: string, env = {}) =>
    execFileSync(process.execPath, [HEADWATER, command, path.join(folder, 'backup')], {
      env: { HEADWATER_DATA: folder, ...env },
    });
  execFileSync('psql', [server, '-c', `CREATE DATABASE ${SCRATCH_DATABASE}`]);
  try {
    run('export');
    run('restore', { HEADWATER_DATABASE_URL: database });
    const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', database], { encoding: 'utf8' });
    // Only psql reads the lines with a backslash, and settings differ from one PostgreSQL to the next.
    return Buffer.from(dump.replace(/^(\\|SET ).*\n/gm, ''));
  } finally {
    execFileSync('psql', [server, '-c', `DROP DATABASE ${SCRATCH_DATABASE}`]);
  }
}

async function* entries(server: string, folder: string): AsyncIterable<ArchiveEntry> {
  const service = await startServer(folder);
  const told = await use(service).finally(service.stop);
  yield { name: 'told.json', bytes: Buffer.from(JSON.stringify(told)) };
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (/^headwater\.db$|\.gz$/.test(name)) yield { name, bytes: readFileSync(path.join(folder, name)) };
  }
  yield { name: 'postgresql.sql', bytes: postgresDump(server, folder) };
}

const folder = mkdtempSync(path.join(os.tmpdir(), 'headwater-fixture-'));
const file = `test/formats/format-${currentFormat()}.tar.gz`;
mkdirSync(path.dirname(file), { recursive: true });
await writeArchive(file, entries(postgres, folder)).finally(() => rmSync(folder, { recursive: true }));
console.log(`Wrote ${file}`);
