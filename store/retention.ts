// The database's side of removing artifacts while captures run.
import { and, eq, gte, min } from 'drizzle-orm';
import type { StoreContext } from './database/database.ts';

export function retentionStore({ tables: { attempts, captures, citations, jobs }, read, write }: StoreContext) {
  return {
    hasCaptured: async () => (await read.select({ id: captures.id }).from(captures).limit(1)).length > 0,

    /** When the longest-running capture began. What it has stored since is not cited yet. */
    async capturingSince(): Promise<string | undefined> {
      const [oldest] = await read
        .select({ startedAt: min(attempts.startedAt) })
        .from(jobs)
        .innerJoin(attempts, eq(attempts.id, jobs.attemptId));
      return oldest?.startedAt ?? undefined;
    },

    /**
     * Calls `remove`, unless the artifact has been cited, or captured since `before`, and forgets its captures if that
     * gives true. No capture is recorded meanwhile: one that comes later finds the artifact gone, and puts it again.
     */
    release: (sha256: string, before: Date, remove: () => Promise<boolean>) =>
      write(async (transaction) => {
        await transaction.lock('artifacts');
        const ofArtifact = eq(captures.sha256, sha256);
        const recent = and(ofArtifact, gte(captures.capturedAt, before.toISOString()));
        const captured = await transaction.select().from(captures).where(recent).limit(1);
        const cited = await transaction.select().from(citations).where(eq(citations.sha256, sha256)).limit(1);
        if (captured.length + cited.length > 0 || !(await remove())) return false;
        await transaction.delete(captures).where(ofArtifact);
        return true;
      }),
  };
}
