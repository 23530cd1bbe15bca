import { asc, gt } from 'drizzle-orm';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { StoreContext } from './database/database.ts';
import type { Contents } from './revisions/contents.ts';
import { leftArtifacts } from './watching/predecessors.ts';

const REVISIONS_AT_ONCE = 20;

export interface CitationUse {
  /** As in "spec 1a2b" or "source src_3c4d". */
  by: string[];
  /** False where only imported specs cite it, and its bytes were never given to this installation. */
  held: boolean;
}

/** What checking and retention need to know. */
export function citationStore(context: StoreContext, contents: Contents) {
  const { tables, read } = context;
  const { citations, baselines, revisions } = tables;
  return {
    /** Every artifact that a spec or a baseline cites. */
    async all(): Promise<Map<string, CitationUse>> {
      const cited = new Map<string, CitationUse>();
      const add = (sha256: string, by: string, held: boolean) => {
        const citing = cited.get(sha256) ?? { by: [], held };
        citing.by.push(by);
        citing.held ||= held;
        cited.set(sha256, citing);
      };
      // Baselines first: an artifact passes from a baseline to a spec, never back.
      for (const row of await read.select({ id: baselines.sourceId, artifacts: baselines.artifacts }).from(baselines)) {
        for (const sha256 of row.artifacts) add(sha256, `source ${row.id}`, true);
      }
      for (const sha256 of await leftArtifacts(context, read)) add(sha256, 'a removed source', true);
      for (const row of await read.select().from(citations)) add(row.sha256, `spec ${row.specId}`, row.held);
      return cited;
    },

    /** Every revision of every spec, oldest first. */
    async *revisions(): AsyncIterable<ChangeSpec> {
      for (let after: number | undefined = 0; after !== undefined; ) {
        const rows: Parameters<Contents['specTexts']>[0] = await read
          .select({ position: revisions.position, head: revisions.head })
          .from(revisions)
          .where(gt(revisions.position, after))
          .orderBy(asc(revisions.position))
          .limit(REVISIONS_AT_ONCE);
        for (const text of await contents.specTexts(rows)) yield JSON.parse(text);
        after = rows.at(-1)?.position;
      }
    },
  };
}
