import type Sqlite from 'better-sqlite3';
import { type Bulk, columnList, type Rows } from './bulk.ts';

type InTransaction = <Result>(work: (writer: Sqlite.Database) => Promise<Result>) => Promise<Result>;

export function sqliteBulk(openReader: () => Sqlite.Database, inTransaction: InTransaction): Bulk {
  return {
    async snapshot(work) {
      const reader = openReader().exec('BEGIN');
      try {
        return await work(async function* (table, rowsAtOnce) {
          const all = reader.prepare<[], Rows[number]>(`SELECT ${columnList(table)} FROM "${table.name}"`).raw();
          const rows: Rows = [];
          for (const row of all.iterate()) if (rows.push(row) === rowsAtOnce) yield rows.splice(0);
          if (rows.length > 0) yield rows;
        });
      } finally {
        reader.close();
      }
    },

    load: (work) =>
      inTransaction((writer) =>
        work({
          isEmpty: async ({ name }) => !writer.prepare(`SELECT 1 FROM "${name}" LIMIT 1`).get(),
          async insert(table, rows) {
            const values = table.columns.map(() => '?').join();
            const insert = writer.prepare(`INSERT INTO "${table.name}" (${columnList(table)}) VALUES (${values})`);
            for (const row of rows) insert.run(row);
          },
        }),
      ),
  };
}
