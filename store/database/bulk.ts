// Whole tables in and out, in a form that both databases share.
import { toSnakeCase } from 'drizzle-orm/casing';
import { getTableConfig, type SQLiteTable } from 'drizzle-orm/sqlite-core';
import { sqliteColumns } from '../../schema/tables/columns.ts';
import { defineTables } from '../../schema/tables/tables.ts';

export interface TableShape {
  name: string;
  columns: { name: string; type: 'text' | 'bigint' | 'boolean'; serial: boolean }[];
}

/** Each row's values in the order of its table's columns. JSON is text, and a boolean is 0 or 1. */
export type Rows = (string | number | null)[][];

export interface Loader {
  isEmpty(table: TableShape): Promise<boolean>;
  insert(table: TableShape, rows: Rows): Promise<void>;
}

export type ReadTable = (table: TableShape, rowsAtOnce: number) => AsyncIterable<Rows>;

export interface Bulk {
  /** Every table is read as it stood at one moment, and writers go on meanwhile. */
  snapshot<Result>(work: (read: ReadTable) => Promise<Result>): Promise<Result>;
  /** One transaction, which keeps all other writers out. */
  load<Result>(work: (loader: Loader) => Promise<Result>): Promise<Result>;
}

const TYPES: Record<string, 'bigint' | 'boolean'> = { number: 'bigint', boolean: 'boolean' };

/** Every table, each after those that it refers to. */
export function tableShapes(): TableShape[] {
  const shapes = new Map<string, TableShape>();
  function add(table: SQLiteTable): void {
    const { name, columns, foreignKeys } = getTableConfig(table);
    if (shapes.has(name)) return;
    for (const key of foreignKeys) if (key.reference().foreignTable !== table) add(key.reference().foreignTable);
    shapes.set(name, {
      name,
      columns: columns.map((column) => ({
        name: toSnakeCase(column.name),
        type: TYPES[column.dataType] ?? 'text',
        serial: 'autoIncrement' in column && column.autoIncrement === true,
      })),
    });
  }
  Object.values(defineTables(sqliteColumns)).forEach(add);
  return [...shapes.values()];
}

export const columnList = ({ columns }: TableShape) => columns.map(({ name }) => `"${name}"`).join();
