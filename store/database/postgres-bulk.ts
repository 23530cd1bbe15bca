import pg from 'pg';
import { type Bulk, columnList, tableShapes } from './bulk.ts';

type InTransaction = <Result>(work: (client: pg.PoolClient) => Promise<Result>, isolation?: string) => Promise<Result>;

const PARSERS: Record<number, (text: string) => number> = {
  [pg.types.builtins.INT8]: Number,
  [pg.types.builtins.BOOL]: (text) => Number(text === 't'),
};
const types = { getTypeParser: (type: number) => PARSERS[type] ?? String };

/** Rows that were loaded with their ids leave the sequences behind. */
async function advanceSequences(client: pg.PoolClient): Promise<void> {
  for (const table of tableShapes()) {
    for (const { name } of table.columns.filter(({ serial }) => serial)) {
      const advance = `SELECT setval(pg_get_serial_sequence($1, $2), max("${name}")) FROM "${table.name}"`;
      await client.query(advance, [table.name, name]);
    }
  }
}

export function postgresBulk(inTransaction: InTransaction): Bulk {
  return {
    snapshot: (work) =>
      inTransaction(
        (client) =>
          work(async function* (table, rowsAtOnce) {
            await client.query(`DECLARE whole CURSOR FOR SELECT ${columnList(table)} FROM "${table.name}"`);
            for (;;) {
              const { rows } = await client.query({ text: `FETCH ${rowsAtOnce} FROM whole`, rowMode: 'array', types });
              if (rows.length === 0) break;
              yield rows;
            }
            await client.query('CLOSE whole');
          }),
        'REPEATABLE READ',
      ),

    load: (work) =>
      inTransaction(async (client) => {
        const names = tableShapes().map(({ name }) => `"${name}"`);
        await client.query(`LOCK TABLE ${names.join()} IN EXCLUSIVE MODE`);
        const result = await work({
          isEmpty: async ({ name }) => (await client.query(`SELECT 1 FROM "${name}" LIMIT 1`)).rowCount === 0,
          async insert(table, rows) {
            const arrays = table.columns.map(({ type }, index) => `$${index + 1}::${type}[]`);
            await client.query(
              `INSERT INTO "${table.name}" (${columnList(table)}) SELECT * FROM unnest(${arrays.join()})`,
              table.columns.map((_, index) => rows.map((row) => row[index])),
            );
          },
        });
        await advanceSequences(client);
        // Without statistics, the first queries would be planned for empty tables.
        await client.query(`ANALYZE ${names.join()}`);
        return result;
      }),
  };
}
