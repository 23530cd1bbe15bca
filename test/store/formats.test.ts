// Every format that was ever released must open. The fixtures are made by scripts/format-fixture.ts.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { extract } from 'tar';
import { expect, it } from 'vitest';
import { exportBackup } from '../../api/backup/export.ts';
import { checkBackup, restoreBackup } from '../../api/backup/restore.ts';
import { currentFormat } from '../../store/database/migrations.ts';
import { fsck } from '../../watcher/fsck.ts';
import { databaseEnv, onPostgres } from '../support/database.ts';
import { temporaryFolder } from '../support/folders.ts';
import { testInstallation, testService } from '../support/service.ts';

const formats = Array.from({ length: currentFormat() }, (_, index) => index + 1);

it.each(formats)('opens an installation of format %i, and goes on where it stopped', async (format) => {
  const place = { dataFolder: temporaryFolder(), database: await databaseEnv() };
  const read = (name) => readFileSync(path.join(place.dataFolder, name), 'utf8');
  await extract({ file: `test/formats/format-${format}.tar.gz`, cwd: place.dataFolder });
  if (onPostgres) {
    const client = new pg.Client(place.database.HEADWATER_DATABASE_URL);
    await client.connect();
    await client.query(read('postgresql.sql')).finally(() => client.end());
  }

  const service = await testService({ place, workers: false });
  const { token, feed, keys } = JSON.parse(read('told.json'));
  expect((await service.as(token).get('/v1/feed')).body).toMatchObject(feed);
  expect((await service.admin.get('/v1/keys')).body).toMatchObject(keys);
  const { id } = await service.promote((await service.admin.get('/v1/changespecs?status=draft')).body.items[0]);
  expect((await service.as(token).get(`/v1/feed?cursor=${feed.cursor}`)).body.events).toMatchObject([{ spec: { id } }]);
  expect(await fsck(service.store, service.artifacts)).toMatchObject({ artifacts: 3, revisions: 2, damage: [] });
  // A backup reads every column of every table.
  expect(await exportBackup(service, path.join(place.dataFolder, 'backup'))).toMatchObject({ artifacts: 3 });
});

it('restores a backup that release 0.1.0 wrote, whole', async () => {
  const file = 'test/formats/backup-1.tar.gz';
  const installation = await testInstallation();
  expect(await checkBackup(file)).toMatchObject({ format: 1, release: '0.1.0' });
  expect(await restoreBackup(installation, file)).toMatchObject({ artifacts: 3 });
  expect(await fsck(installation.store, installation.artifacts)).toMatchObject({ revisions: 2, damage: [] });
  expect(await installation.store.subscriptions.all()).toMatchObject([{ repository: 'acme/shop' }]);
});
