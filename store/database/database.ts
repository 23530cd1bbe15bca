import type { Column, SQL } from 'drizzle-orm';
import type { BaseSQLiteDatabase } from 'drizzle-orm/sqlite-core';
import type { Tables } from '../../schema/tables/tables.ts';
import type { Bulk } from './bulk.ts';
import type { Signals, SignalTopic } from './signals.ts';

/** The query builders that behave alike on both databases when they are awaited. */
export type Queries = Pick<BaseSQLiteDatabase<'async', unknown>, 'select' | 'selectDistinct'>;

export interface Transaction
  extends Queries,
    Pick<BaseSQLiteDatabase<'async', unknown>, 'insert' | 'update' | 'delete'> {
  /** Waits for other transactions that took this lock, in any process. To avoid deadlock, take them in `LOCKS` order. */
  lock(name: LockName): Promise<void>;
  /** Tells every process about the topic, once this has committed. */
  signal(topic: SignalTopic): void;
}

export const LOCKS = ['migrations', 'access', 'jobs', 'feed', 'deliveries', 'artifacts'] as const;
export type LockName = (typeof LOCKS)[number];

export interface Database {
  dialect: 'sqlite' | 'postgresql';
  tables: Tables;
  /** Sees only what is committed. */
  read: Queries;
  /**
   * Commits durably if `work` resolves, and otherwise rolls back. Other writes may be waiting, so `work` awaits nothing
   * but its own queries and `giveWay`.
   */
  write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  /** For a prepared query: the column is among the integers of the placeholder `list`, which are joined with commas. */
  isListed(column: Column): SQL;
  signals: Pick<Signals, 'on'>;
  bulk: Bulk;
  close(): Promise<void>;
}

/** What each part of the store is made from. */
export interface StoreContext extends Pick<Database, 'dialect' | 'tables' | 'read' | 'write' | 'isListed' | 'signals'> {
  now(): Date;
}

/** Who does something, and why. */
export interface Attribution {
  actor: string;
  reason?: string;
}

/** Both databases limit the values in one statement. */
export function* batches<Item>(items: readonly Item[], size = 500): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
