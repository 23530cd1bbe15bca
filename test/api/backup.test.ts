import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { readArchive, writeArchive } from '../../api/backup/archive.ts';
import { exportBackup } from '../../api/backup/export.ts';
import { checkBackup, restoreBackup } from '../../api/backup/restore.ts';
import { hasValidSignature } from '../../specs/signature.ts';
import { tableShapes } from '../../store/database/bulk.ts';
import { fsck } from '../../watcher/fsck.ts';
import { headwater } from '../support/cli.ts';
import { databaseEnv } from '../support/database.ts';
import { temporaryFolder } from '../support/folders.ts';
import { testInstallation, testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';
import { apiUpstream } from '../support/upstream.ts';

const newFile = () => path.join(temporaryFolder(), 'backup.tar.gz');
const onSqlite = () => ({ place: { dataFolder: temporaryFolder(), database: {} } });
const envOf = ({ dataFolder, database }) => ({ HEADWATER_DATA: dataFolder, ...database });
const ODD_TEXT = 'a "quoted" \\ {brace}, NULL \u2028 line\r\n😀';

/** Every row, as sorted text. */
function contentsOf({ database }) {
  return database.bulk.snapshot(async (read) => {
    const all = [];
    for (const table of tableShapes())
      for await (const rows of read(table, 3)) all.push(...rows.map((row) => `${table.name} ${JSON.stringify(row)}`));
    return all.filter((row) => !row.startsWith('feed_heads ["restored')).sort();
  });
}

async function storedIn({ artifacts }) {
  const hashes = [];
  for await (const { sha256 } of artifacts.list()) hashes.push(sha256);
  return hashes;
}

async function busyService(settings = {}) {
  const service = await testService(settings);
  const upstream = await apiUpstream();
  const subscription = await service.subscribe();
  const source = await upstream.release(service, await upstream.watch(service));
  await service.promote((await service.admin.get('/v1/changespecs')).body.items[0]);
  await service.publish(draft({ changes: [change('odd', { summary: ODD_TEXT })] }));
  return { ...service, upstream, source, subscription };
}

async function backupOf(service) {
  const file = newFile();
  await exportBackup(service, file);
  return file;
}

async function rewritten(file, edit) {
  const copy = newFile();
  const entries = [];
  for await (const entry of readArchive(file)) entries.push(entry);
  await writeArchive(copy, entries.flatMap(edit));
  return copy;
}

it("moves a running SQLite installation to the suite's database, where cursors, tokens and signatures hold", async () => {
  const old = await busyService(onSqlite());
  const firstPage = (await old.subscription.api.get('/v1/feed?limit=1')).body;
  const file = newFile();
  expect((await headwater(['export', file, '--json'], { env: envOf(old.place) })).json).toMatchObject({ artifacts: 2 });
  expect(statSync(file).mode & 0o077).toBe(0);
  await old.stop();

  const place = { dataFolder: temporaryFolder(), database: await databaseEnv() };
  expect(await headwater(['restore', file], { env: envOf(place) })).toMatchObject({ code: 0, stderr: '' });
  const moved = await testService({ place });
  const reader = moved.as(old.subscription.token);
  const { events, cursor } = (await reader.get(`/v1/feed?cursor=${firstPage.cursor}`)).body;
  expect(events.map(({ spec }) => spec.changes[0].summary)).toEqual([ODD_TEXT]);

  expect(await old.upstream.release(moved, old.source)).toMatchObject({ health: 'healthy' });
  await moved.promote((await moved.admin.get('/v1/changespecs?status=draft')).body.items[0]);
  const [next] = (await reader.get(`/v1/feed?cursor=${cursor}`)).body.events;
  expect(next.spec).toMatchObject({ from: '1.0.0', to: '2.0.0' });
  expect(hasValidSignature(next.spec, await old.store.keys.list())).toBe(true);
  expect(await fsck(moved.store, moved.artifacts)).toMatchObject({ artifacts: 3, revisions: 3, damage: [] });
});

it('keeps every row as it was, there and back', async () => {
  const first = await busyService(onSqlite());
  await first.stop();
  const [second, third] = [await testInstallation(), await testInstallation(onSqlite())];
  await restoreBackup(second, await backupOf(first));
  await restoreBackup(third, await backupOf(second));
  expect(await contentsOf(second)).toEqual(await contentsOf(first));
  expect(await contentsOf(third)).toEqual(await contentsOf(first));
});

it('reads every table as of one moment', async () => {
  const service = await testService();
  await service.publish(draft());
  const counts = await service.database.bulk.snapshot(async (read) => {
    const counted = [];
    for (const table of tableShapes().filter(({ name }) => ['specs', 'revisions', 'contents'].includes(name))) {
      for await (const rows of read(table, 100)) counted.push(rows.length);
      await service.publish(draft({ name: table.name }));
    }
    return counted;
  });
  expect(counts).toEqual([1, 1, 1]);
});

it('skips nothing for a reader whose cursor is from after the backup', async () => {
  const lost = await testService();
  const { token, api } = await lost.subscribe();
  const file = await backupOf(lost);
  await lost.publish(draft({ name: 'lost' }));
  const { cursor } = (await api.get('/v1/feed')).body;

  const target = await testInstallation();
  await restoreBackup(target, file);
  const restored = await testService({ place: target.place });
  const { id } = await restored.publish(draft({ name: 'new' }));
  expect((await restored.as(token).get(`/v1/feed?cursor=${cursor}`)).body.events).toMatchObject([{ spec: { id } }]);
});

it('refuses an installation that is not empty, untouched', async () => {
  const file = await backupOf(await busyService());
  const target = await testService();
  await target.subscribe();
  const before = await contentsOf(target);
  await expect(restoreBackup(target, file)).rejects.toThrow('not empty');
  expect(await contentsOf(target)).toEqual(before);
  expect(await storedIn(target)).toEqual([]);
});

it('leaves nothing behind when a part proves to be missing', async () => {
  const file = await backupOf(await busyService());
  const partial = await rewritten(file, (entry) => (entry.name.startsWith('tables/audit/') ? [] : entry));
  const target = await testInstallation();
  await expect(restoreBackup(target, partial)).rejects.toThrow('lacks some of its parts');
  expect([await contentsOf(target), await storedIn(target)]).toEqual([[], []]);
  expect(await restoreBackup(target, file)).toMatchObject({ artifacts: 2 });
});

it('names what is wrong with a file that is no sound backup', async () => {
  const file = await backupOf(await busyService());
  const bytes = readFileSync(file);
  const holding = (content) => path.join(temporaryFolder({ backup: content }), 'backup');
  const editing = (name, edit) =>
    rewritten(file, (entry) =>
      entry.name.startsWith(name) ? { ...entry, bytes: Buffer.from(edit(String(entry.bytes))) } : entry,
    );
  const cases = [
    [holding(bytes.subarray(0, -4)), /is damaged/],
    [holding(bytes.map((byte, index) => (index === bytes.length - 6 ? byte ^ 1 : byte))), /damaged|not a whole/],
    [holding(''), /not a whole backup/],
    [holding('SQLite format 3'), /not a whole backup/],
    [newFile(), /no such file/],
    [await editing('artifacts/', (text) => `${text} `), /does not match its hash/],
    [await editing('headwater-backup', (text) => text.replace(/"format":\d+/, '"format":99')), /format 99/],
    [await rewritten(file, (entry) => (entry.name === 'totals.json' ? [] : entry)), /ends early/],
  ];
  for (const [candidate, message] of cases) await expect(checkBackup(candidate)).rejects.toThrow(message);
});

it('saves all the rest when an artifact is damaged, and says so', async () => {
  const service = await busyService();
  const [sha256] = await storedIn(service);
  writeFileSync(path.join(service.place.dataFolder, 'artifacts', sha256.slice(0, 2), `${sha256}.gz`), 'rot');
  const file = newFile();
  const { code, json } = await headwater(['export', file, '--json'], { env: envOf(service.place) });
  expect([code, json.artifacts, json.damage]).toMatchObject([1, 1, [{ problem: 'damaged', subject: sha256 }]]);
  expect((await headwater(['restore', file, '--check'])).code).toBe(0);
});

it('replaces no file unless told to, and leaves none when it fails', async () => {
  const installation = await testInstallation();
  const folder = temporaryFolder({ 'old.tar.gz': 'precious' });
  const run = (...args) => headwater(['export', ...args], { env: envOf(installation.place), cwd: folder });
  expect(await run('old.tar.gz')).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect((await run('absent/new.tar.gz')).stderr).toContain('its folder does not exist');

  const failing = { ...installation.artifacts, list: () => expect.unreachable('gone') };
  await expect(exportBackup({ ...installation, artifacts: failing }, path.join(folder, 'old.tar.gz'))).rejects.toThrow(
    'gone',
  );
  expect(readdirSync(folder)).toEqual(['old.tar.gz']);
  expect(readFileSync(path.join(folder, 'old.tar.gz'), 'utf8')).toBe('precious');
  expect((await run('old.tar.gz', '--force')).code).toBe(0);
});
