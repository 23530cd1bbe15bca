import { defineConfig } from 'drizzle-kit';

/** `npm run generate` runs drizzle-kit once for each dialect. */
const dialect = process.env.DIALECT === 'postgresql' ? 'postgresql' : 'sqlite';

export default defineConfig({
  dialect,
  casing: 'snake_case',
  schema: './schema/tables/drizzle-kit.cts',
  out: `./schema/migrations/${dialect}`,
});
