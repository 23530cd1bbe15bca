import type { ChangeSpec } from '../changespec.ts';
import type { EventType, Status } from '../vocabulary.ts';
import type { Columns } from './columns.ts';

/** A spec without its large parts. */
export type SpecHead = Omit<ChangeSpec, 'changes' | 'reach'>;

export function specTables({ table, text, json, integer, boolean, serial, index, primaryKey }: Columns) {
  const specs = table(
    'specs',
    {
      id: text().primaryKey(),
      provider: text().notNull(),
      /** Null for an imported spec. The source may since have been removed. */
      sourceId: text(),
      /** What its collector last drafted, so that drafting the same again does not undo a reviewer's edit. */
      collectedDigest: text(),
      /** Shared by the specs that tell of one upstream release: the id of one of them. */
      releaseId: text().notNull(),
    },
    (row) => [index('specs_by_release').on(row.releaseId)],
  );
  const specId = () =>
    text()
      .notNull()
      .references(() => specs.id);

  const revisions = table(
    'revisions',
    {
      /** The feed position of the event that drafted it. */
      position: integer().primaryKey(),
      specId: specId(),
      revision: integer().notNull(),
      provider: text().notNull(),
      status: text().$type<Status>().notNull(),
      latest: boolean().notNull(),
      /** The one verified revision that subscribers act on. */
      inForce: boolean().notNull(),
      /** The rank of its strongest change. */
      rank: integer().notNull(),
      breaking: integer().notNull(),
      risky: integer().notNull(),
      info: integer().notNull(),
      headline: text().notNull(),
      /** The day of the release, or else of the draft. */
      datedOn: text().notNull(),
      lastSunsetOn: text(),
      createdAt: text().notNull(),
      /** Only its review state ever changes. */
      head: json().$type<SpecHead>().notNull(),
    },
    (row) => [
      index('revisions_by_spec').on(row.specId, row.revision),
      index('revisions_by_date').on(row.datedOn, row.position),
      index('revisions_by_status').on(row.status, row.position),
      index('revisions_by_provider').on(row.provider, row.status, row.position),
    ],
  );

  /** The large, immutable parts of a revision, as JSON text that is served without being parsed. */
  const contents = table('contents', {
    position: integer()
      .primaryKey()
      .references(() => revisions.position),
    bytes: integer().notNull(),
    changes: text().notNull(),
    reach: text(),
  });

  const citations = table(
    'citations',
    {
      sha256: text().notNull(),
      specId: specId(),
      /** False where an imported spec cites bytes that this installation was never given. */
      held: boolean().notNull(),
    },
    (row) => [primaryKey({ columns: [row.sha256, row.specId] })],
  );

  /** Specs that share a clue may tell of the same release. */
  const clues = table('clues', { provider: text().notNull(), clue: text().notNull(), specId: specId() }, (row) => [
    primaryKey({ columns: [row.provider, row.clue, row.specId] }),
  ]);

  const events = table(
    'events',
    {
      /** Assigned under a lock, so events commit in this order and without gaps. */
      position: integer().primaryKey(),
      type: text().$type<EventType>().notNull(),
      provider: text().notNull(),
      specId: specId(),
      contentPosition: integer().notNull(),
      /** The severity rank by which subscriptions with and without drafts filter it; see `audienceOf`. */
      draftRank: integer().notNull(),
      verifiedRank: integer().notNull(),
      at: text().notNull(),
      reason: text(),
      /** The revision as it then was. */
      head: json().$type<SpecHead>().notNull(),
    },
    (row) => [
      index('events_by_provider').on(row.provider, row.position, row.verifiedRank, row.draftRank),
      index('events_by_spec').on(row.specId),
    ],
  );

  /** Each provider's last event, so that a poll with nothing new needs no search. */
  const feedHeads = table('feed_heads', {
    provider: text().primaryKey(),
    position: integer().notNull(),
    /** The last that is not about a draft. */
    verifiedPosition: integer().notNull(),
  });

  /** Append-only. */
  const audit = table(
    'audit',
    {
      id: serial(),
      at: text().notNull(),
      actor: text().notNull(),
      action: text().notNull(),
      subject: text().notNull(),
      reason: text(),
      detail: json().$type<Record<string, unknown>>().notNull(),
    },
    (row) => [index('audit_by_subject').on(row.subject, row.id)],
  );

  return { specs, revisions, contents, citations, clues, events, feedHeads, audit };
}
