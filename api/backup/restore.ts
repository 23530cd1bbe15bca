import { isDeepStrictEqual } from 'node:util';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { type Loader, type TableShape, tableShapes } from '../../store/database/bulk.ts';
import { currentFormat } from '../../store/database/migrations.ts';
import { decodeText } from '../../text/decode.ts';
import type { Installation } from '../installation.ts';
import { type ArchiveEntry, readArchive } from './archive.ts';
import { BACKUP_MANIFEST, type BackupManifest, manifestSchema, TOTALS, type Totals } from './format.ts';

const jsonOf = ({ bytes }: ArchiveEntry) => JSON.parse(decodeText(bytes));
const namesOf = ({ columns }: TableShape) => columns.map(({ name }) => name);

function requireKnownFormat({ format, release, tables }: BackupManifest): void {
  const known = new Map(tableShapes().map((table) => [table.name, namesOf(table)]));
  const fits = Object.entries(tables).every(([name, columns]) => isDeepStrictEqual(known.get(name), columns));
  // An earlier format loads as it is where later ones have only added tables.
  if (format <= currentFormat() && fits) return;
  const advice = `Restore it with Headwater ${release}, which wrote it; a later release upgrades the database at its start.`;
  throw new HeadwaterError('input', `The backup's tables (format ${format}) are not this release's. ${advice}`);
}

/** Reads the whole file, and throws unless it is a sound backup that this release can load. */
export async function checkBackup(file: string): Promise<BackupManifest> {
  let manifest: BackupManifest | undefined;
  let whole = false;
  try {
    for await (const entry of readArchive(file)) {
      if (!manifest) {
        if (entry.name !== BACKUP_MANIFEST) break;
        manifest = manifestSchema.parse(jsonOf(entry));
        requireKnownFormat(manifest);
      }
      if (entry.name.startsWith('artifacts/') && entry.name !== `artifacts/${sha256(entry.bytes)}`) {
        throw new Error(`${entry.name} does not match its hash`);
      }
      whole = entry.name === TOTALS;
    }
    if (manifest && !whole) throw new Error('it ends early');
  } catch (cause) {
    if (cause instanceof HeadwaterError) throw cause;
    const { syscall, code } = cause as NodeJS.ErrnoException;
    const why = code === 'ENOENT' ? 'there is no such file' : messageOf(cause);
    if (syscall) throw new HeadwaterError('input', `Cannot read ${file}: ${why}.`, { cause });
    if (manifest)
      throw new HeadwaterError('input', `The backup ${file} is damaged: ${why}. Use another copy.`, { cause });
  }
  if (manifest) return manifest;
  throw new HeadwaterError('input', `${file} is not a whole backup as "headwater export" writes it.`);
}

async function requireEmpty(loader: Loader): Promise<void> {
  for (const table of tableShapes()) {
    if (await loader.isEmpty(table)) continue;
    throw new HeadwaterError(
      'conflict',
      `The installation is not empty (it has ${table.name}), and was left untouched. Restore into a new data folder ` +
        'or PostgreSQL database, before any server is started on it.',
    );
  }
}

/**
 * Readers may hold cursors from after the backup was taken. If new events took those positions again, such a reader
 * would skip them, so the feed goes on from the clock's milliseconds, which are beyond any position given out. The
 * row belongs to no provider, and its name is new at each restore.
 */
async function passLostPositions(loader: Loader, feedHeads: TableShape | undefined, now: Date): Promise<void> {
  if (feedHeads) await loader.insert(feedHeads, [[`restored ${now.toISOString()}`, now.getTime(), 0]]);
}

/** Loads a backup that `checkBackup` has passed into an empty installation: all of it, or nothing. */
export async function restoreBackup({ database, store, artifacts }: Installation, file: string): Promise<Totals> {
  const tables = new Map(tableShapes().map((table) => [table.name, table]));
  const added: string[] = [];

  async function load(loader: Loader): Promise<Totals> {
    await requireEmpty(loader);
    const totals: Totals = { rows: 0, artifacts: 0 };
    let stated: unknown;
    for await (const entry of readArchive(file)) {
      const [kind, name = ''] = entry.name.split('/');
      const table = kind === 'tables' && tables.get(name);
      if (table) {
        const rows = jsonOf(entry);
        await loader.insert(table, rows);
        totals.rows += rows.length;
      } else if (kind === 'artifacts') {
        if (!(await artifacts.has(name))) added.push(name);
        await artifacts.put(entry.bytes);
        totals.artifacts += 1;
      } else if (kind === TOTALS) stated = jsonOf(entry);
    }
    if (!isDeepStrictEqual(stated, totals))
      throw new HeadwaterError('input', `The backup ${file} lacks some of its parts.`);
    await passLostPositions(loader, tables.get('feed_heads'), store.now());
    return totals;
  }

  // Only a failure before the commit is undone here: one at the commit may have gone through.
  return database.bulk.load((loader) =>
    load(loader).catch(async (error) => {
      for (const sha256 of added) await artifacts.delete(sha256).catch(() => {});
      throw error;
    }),
  );
}
