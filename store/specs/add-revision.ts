import { eq } from 'drizzle-orm';
import { giveWay } from '../../platform/give-way.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { cluesOf } from '../../specs/correlation.ts';
import { countBySeverity, severityRank } from '../../specs/severity.ts';
import { announcedSunset } from '../../specs/sunsets.ts';
import { truncate } from '../../text/words.ts';
import { batches, type StoreContext, type Transaction } from '../database/database.ts';
import { appendEvent, nextPosition } from './append-event.ts';
import { joinRelease } from './join-release.ts';

const LARGE_CONTENT_BYTES = 1024 * 1024;

/** A draft in the form that is stored. Making it is the costly part, and needs no database. */
export type PreparedDraft = ReturnType<typeof prepareDraft>;

export function prepareDraft(draft: ChangeSpec) {
  const { changes, reach, ...head } = draft;
  const counts = countBySeverity(changes);
  const content = { changes: JSON.stringify(changes), reach: reach ? JSON.stringify(reach) : null };
  const strongest = counts.breaking > 0 ? 'breaking' : counts.risky > 0 ? 'risky' : 'info';
  const sunsets = changes.flatMap((change) => announcedSunset(change) ?? []).sort();
  return {
    head,
    clues: cluesOf(draft),
    content: { ...content, bytes: Buffer.byteLength(JSON.stringify(head) + content.changes + (content.reach ?? '')) },
    outline: {
      ...counts,
      rank: severityRank(strongest),
      headline: truncate(changes.find(({ severity }) => severity === strongest)?.summary ?? 'No changes.', 300),
      lastSunsetOn: sunsets.at(-1) ?? null,
    },
  };
}

export interface Addition {
  draft: PreparedDraft;
  /** Set when a collector drafted it. */
  sourceId?: string;
  /** Cited artifacts that the store does not hold. */
  absent?: ReadonlySet<string>;
}

/** Adds the next revision of a spec, or its first. A verified revision stays in force. The caller holds the `feed` lock. */
export async function addRevision(
  context: StoreContext,
  transaction: Transaction,
  { draft, sourceId, absent }: Addition,
): Promise<Row<'revisions'>> {
  const { specs, revisions, contents, citations } = context.tables;
  const { id: specId, provider, digest, provenance } = draft.head;
  const collected = sourceId ? { sourceId, collectedDigest: digest } : {};
  await transaction
    .insert(specs)
    .values({ id: specId, provider, releaseId: specId, ...collected })
    .onConflictDoUpdate({ target: specs.id, set: { provider, ...collected } });

  const earlier = await transaction
    .update(revisions)
    .set({ latest: false })
    .where(eq(revisions.specId, specId))
    .returning({ revision: revisions.revision });
  const revision = earlier.length + 1;
  const createdAt = context.now().toISOString();
  const row = {
    position: await nextPosition(context, transaction),
    specId,
    revision,
    provider,
    status: 'draft' as const,
    latest: true,
    inForce: false,
    ...draft.outline,
    datedOn: draft.head.releasedOn ?? createdAt.slice(0, 10),
    createdAt,
    head: { ...draft.head, revision },
  };
  await transaction.insert(revisions).values(row);
  // Writing megabytes takes a turn of its own, apart from the commit that makes them durable.
  const isLarge = draft.content.bytes > LARGE_CONTENT_BYTES;
  if (isLarge) await giveWay();
  await transaction.insert(contents).values({ position: row.position, ...draft.content });
  if (isLarge) await giveWay();
  for (const batch of batches(provenance.artifacts)) {
    const cited = batch.map(({ sha256 }) => ({ sha256, specId, held: !absent?.has(sha256) }));
    await transaction.insert(citations).values(cited).onConflictDoNothing();
  }
  await joinRelease(context, transaction, row.head, draft.clues);
  await appendEvent(context, transaction, 'changespec.drafted', row);
  return row;
}
