// What is known of each repository, kept in memory. In a large fleet reports arrive all day, and each changes one.
import { asc, eq } from 'drizzle-orm';
import { giveWay } from '../../platform/give-way.ts';
import { batches, type StoreContext } from '../database/database.ts';
import { keptUntilSignal, type SignalTopic } from '../database/signals.ts';

const REPOSITORIES_AT_ONCE = 1000;

/** By the subscription's id. A repository of which there is nothing to say may be left out. */
export type ByRepository<Value> = ReadonlyMap<string, Value>;

/**
 * Gives what `readSome` gives for every subscription. After a `fleet` signal it reads only those that are new or have
 * reported since, and after one of `topics` all of them, with other requests answered in between.
 */
export function keptByRepository<Value>(
  { tables: { subscriptions, reports }, read, signals }: StoreContext,
  topics: readonly SignalTopic[],
  readSome: (subscriptionIds: string[]) => Promise<ByRepository<Value>>,
): () => Promise<ByRepository<Value>> {
  const nothing = () => ({ values: new Map<string, Value>(), reportTimes: new Map<string, string | null>() });
  let kept = nothing();
  for (const topic of topics) {
    signals.on(topic, () => {
      kept = nothing();
    });
  }

  return keptUntilSignal(signals, ['fleet', ...topics], async () => {
    const [before, after] = [kept, nothing()];
    // The times are read first, so that a value is never older than the time that it is kept under.
    const current = await read
      .select({ id: subscriptions.id, reportedAt: reports.reportedAt })
      .from(subscriptions)
      .leftJoin(reports, eq(reports.subscriptionId, subscriptions.id))
      .orderBy(asc(subscriptions.id));
    const changed: string[] = [];
    for (const { id, reportedAt } of current) {
      after.reportTimes.set(id, reportedAt);
      const value = before.values.get(id);
      if (before.reportTimes.get(id) !== reportedAt) changed.push(id);
      else if (value !== undefined) after.values.set(id, value);
    }
    for (const some of batches(changed, REPOSITORIES_AT_ONCE)) {
      for (const [id, value] of await readSome(some)) after.values.set(id, value);
      if (some.length === REPOSITORIES_AT_ONCE) await giveWay();
    }
    if (kept === before) kept = after;
    return after.values;
  });
}
