import { stat } from 'node:fs/promises';
import project from '../../package.json' with { type: 'json' };
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { type ReadTable, tableShapes } from '../../store/database/bulk.ts';
import { currentFormat } from '../../store/database/migrations.ts';
import { checkedArtifacts, type Damage } from '../../watcher/fsck.ts';
import type { Installation } from '../installation.ts';
import { type ArchiveEntry, writeArchive } from './archive.ts';
import { BACKUP_MANIFEST, type BackupManifest, TOTALS, type Totals } from './format.ts';

const ROWS_AT_ONCE = 2000;
/** A row of these tables may have megabytes. */
const LARGE_ROWS = new Set(['contents', 'baselines']);
const LARGE_ROWS_AT_ONCE = 20;
/** A restore signs every browser out. */
const LEFT_OUT = new Set(['passes']);

export interface ExportReport extends Totals {
  file: string;
  bytes: number;
  /** Artifacts that the backup lacks, because the installation does. */
  damage: Damage[];
}

const jsonEntry = (name: string, value: object): ArchiveEntry => ({ name, bytes: Buffer.from(JSON.stringify(value)) });

/** Writes the installation as it stood at one moment. It may run beside the service. */
export async function exportBackup(
  { database, store, artifacts }: Installation,
  file: string,
  { withArtifacts = true } = {},
): Promise<ExportReport> {
  const tables = tableShapes().filter(({ name }) => !LEFT_OUT.has(name));
  const totals: Totals = { rows: 0, artifacts: 0 };
  const damage: Damage[] = [];
  const manifest: BackupManifest = {
    format: currentFormat(),
    release: project.version,
    takenAt: store.now().toISOString(),
    tables: Object.fromEntries(tables.map(({ name, columns }) => [name, columns.map((column) => column.name)])),
  };

  async function* entries(read: ReadTable): AsyncIterable<ArchiveEntry> {
    const cited = withArtifacts ? await store.citations.all() : undefined;
    yield jsonEntry(BACKUP_MANIFEST, manifest);
    for (const table of tables) {
      let part = 0;
      for await (const rows of read(table, LARGE_ROWS.has(table.name) ? LARGE_ROWS_AT_ONCE : ROWS_AT_ONCE)) {
        totals.rows += rows.length;
        yield jsonEntry(`tables/${table.name}/${++part}.json`, rows);
      }
    }
    // After the tables: whatever they cite was stored before them.
    for await (const artifact of cited ? checkedArtifacts(cited, artifacts) : []) {
      if (artifact.damage) damage.push(artifact.damage);
      if (!artifact.bytes) continue;
      totals.artifacts += 1;
      yield { name: `artifacts/${artifact.sha256}`, bytes: artifact.bytes };
    }
    yield jsonEntry(TOTALS, totals);
  }

  await database.bulk.snapshot((read) =>
    writeArchive(file, entries(read)).catch((cause: NodeJS.ErrnoException) => {
      if (cause instanceof HeadwaterError || !cause.syscall) throw cause;
      if (cause.code === 'ENOENT')
        throw new HeadwaterError('input', `Cannot write ${file}: its folder does not exist.`);
      throw new HeadwaterError('unavailable', `Cannot write ${file}: ${messageOf(cause)}.`, { cause });
    }),
  );
  return { file, bytes: (await stat(file)).size, ...totals, damage };
}
