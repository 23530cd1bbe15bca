import { type Column, sql } from 'drizzle-orm';

/** `in`, with one parameter for all the ids: a thousand parameters cost more to bind than their rows do to change. */
export function isAmong(column: Column, ids: readonly string[]) {
  // The keys of an object are the one list that both databases read alike.
  const keys = `{${ids.map((id) => `${JSON.stringify(id)}:0`).join()}}`;
  return sql`${column} in (select key from json_each(${keys}))`;
}
