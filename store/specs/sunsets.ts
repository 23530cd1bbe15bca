import { and, desc, eq, gte, or } from 'drizzle-orm';
import type { Change } from '../../schema/changespec.ts';
import { factKeys } from '../../schema/facts.ts';
import type { SpecHead } from '../../schema/tables/specs.ts';
import type { StoreContext } from '../database/database.ts';
import type { Contents } from './contents.ts';

export interface Sunset {
  on: string;
  head: SpecHead;
  change: Change;
}

export function sunsetStore({ tables: { revisions }, read, now }: StoreContext, contents: Contents) {
  /**
   * What stops working today or later, soonest first.
   * Each fact comes once, from a verified spec where there is one.
   */
  return async function upcomingSunsets(): Promise<Sunset[]> {
    const today = now().toISOString().slice(0, 10);
    const waiting = and(eq(revisions.latest, true), eq(revisions.status, 'draft'));
    const rows = await read
      .select({ position: revisions.position, head: revisions.head })
      .from(revisions)
      .where(and(gte(revisions.lastSunsetOn, today), or(eq(revisions.inForce, true), waiting)))
      .orderBy(desc(revisions.inForce), desc(revisions.position));
    const sunsets = new Map<string, Sunset>();
    for (const { position, head } of rows) {
      for (const change of await contents.changesOf(position)) {
        const on = change.sunsetOn;
        if (!on || on < today) continue;
        const key = `${on} ${head.provider} ${factKeys(change, head)[0]}`;
        if (!sunsets.has(key)) sunsets.set(key, { on, head, change });
      }
    }
    return [...sunsets].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, sunset]) => sunset);
  };
}
