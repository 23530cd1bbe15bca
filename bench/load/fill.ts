import { toSnakeCase } from 'drizzle-orm/casing';
import { type Loader, tableShapes } from '../../store/database/bulk.ts';

const ROWS_AT_ONCE = 2000;

function cellOf(value: unknown): string | number | null {
  if (value === undefined || value === null) return null;
  if (typeof value === 'object') return JSON.stringify(value);
  return typeof value === 'string' ? value : Number(value);
}

/** Loads `count` rows into the named table. The first must have every field that any has. */
export async function fill(
  loader: Loader,
  name: string,
  count: number,
  rowOf: (index: number) => Record<string, unknown>,
) {
  const table = tableShapes().find((shape) => shape.name === name);
  if (!table) throw new Error(`There is no table ${name}.`);
  const keys = table.columns.map(
    (column) => Object.keys(rowOf(0)).find((key) => toSnakeCase(key) === column.name) ?? '',
  );
  for (let start = 0; start < count; start += ROWS_AT_ONCE) {
    const rows = Array.from({ length: Math.min(ROWS_AT_ONCE, count - start) }, (_, index) => rowOf(start + index));
    await loader.insert(
      table,
      rows.map((row) => keys.map((key) => cellOf(row[key]))),
    );
  }
}
