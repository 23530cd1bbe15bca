// An admin who finds a document gone often watches its new address as a new source, before or after removing the old
// one. The new source then starts from the old one's baseline, so that what changed in the move is not lost.

import { and, eq, gt, isNotNull, like } from 'drizzle-orm';
import type { Row } from '../../schema/tables/tables.ts';
import type { Queries, StoreContext, Transaction } from '../database/database.ts';
import { readSetting, writeSetting } from '../settings.ts';

type SourceRow = Pick<Row<'sources'>, 'id' | 'provider' | 'kind'>;
type Baseline = Omit<Row<'baselines'>, 'sourceId'>;
type LeftBaseline = Baseline & { until: number };

/** After this, a newly watched document is not taken for one that was removed. */
const KEPT_MS = 30 * 86_400_000;

const settingFor = ({ provider, kind }: SourceRow) => `left-baseline ${provider} ${kind}` as const;

/** Keeps the baseline of a source that is being removed. One is kept for each provider and kind. */
export async function leaveBaseline(context: StoreContext, transaction: Transaction, source: SourceRow): Promise<void> {
  const { baselines } = context.tables;
  const [row] = await transaction.select().from(baselines).where(eq(baselines.sourceId, source.id));
  if (!row?.state) return;
  const left: LeftBaseline = { state: row.state, artifacts: row.artifacts, until: context.now().getTime() + KEPT_MS };
  await writeSetting(context, transaction, settingFor(source), JSON.stringify(left));
}

/** The artifacts that the baselines of removed sources need. */
export async function leftArtifacts({ tables: { settings }, now }: StoreContext, queries: Queries): Promise<string[]> {
  const rows = await queries.select().from(settings).where(like(settings.name, 'left-baseline %'));
  const left = rows.map(({ value }): LeftBaseline => JSON.parse(value));
  return left.flatMap(({ artifacts, until }) => (until > now().getTime() ? artifacts : []));
}

/** That of the provider's one failing source of this kind, or else of the one that was removed last. */
async function predecessorOf(
  context: StoreContext,
  queries: Queries,
  source: SourceRow,
): Promise<Baseline | undefined> {
  const { sources, baselines } = context.tables;
  // One that has never been captured, as at a mistyped address, has only a baseline that it inherited.
  const hasStopped = and(gt(sources.failures, 0), isNotNull(sources.lastSuccessAt));
  const failing = await queries
    .select({ state: baselines.state, artifacts: baselines.artifacts })
    .from(baselines)
    .innerJoin(sources, eq(sources.id, baselines.sourceId))
    .where(and(eq(sources.provider, source.provider), eq(sources.kind, source.kind), hasStopped));
  if (failing.length === 1) return failing[0];
  const left: LeftBaseline | null = JSON.parse((await readSetting(context, queries, settingFor(source))) ?? 'null');
  return left && left.until > context.now().getTime() ? left : undefined;
}

/** `inherit` gives the collector's state as the new source is to have it. The caller holds the `jobs` lock. */
export async function inheritBaseline(
  context: StoreContext,
  transaction: Transaction,
  source: SourceRow,
  inherit: (state: unknown) => unknown,
): Promise<void> {
  const found = await predecessorOf(context, transaction, source);
  if (!found?.state) return;
  await transaction
    .insert(context.tables.baselines)
    .values({ sourceId: source.id, state: inherit(found.state), artifacts: found.artifacts });
}
