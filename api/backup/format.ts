// A backup's entries, in order: the manifest, `tables/NAME/N.json` in the order of `tableShapes`, `artifacts/SHA256`
// and the totals.
import { z } from 'zod';

export const BACKUP_MANIFEST = 'headwater-backup.json';
export const TOTALS = 'totals.json';

export const manifestSchema = z.object({
  /** The database's format. */
  format: z.int(),
  release: z.string(),
  takenAt: z.string(),
  /** The columns of each table. */
  tables: z.record(z.string(), z.array(z.string())),
});

export type BackupManifest = z.infer<typeof manifestSchema>;

export interface Totals {
  rows: number;
  artifacts: number;
}
