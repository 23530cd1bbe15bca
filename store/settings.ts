// Values that hold for the whole installation, by name.
import { eq } from 'drizzle-orm';
import type { Queries, StoreContext, Transaction } from './database/database.ts';

type SettingName = 'public-url' | 'promotion-rule' | `left-baseline ${string}`;

export async function readSetting({ tables: { settings } }: StoreContext, queries: Queries, name: SettingName) {
  const [row] = await queries.select().from(settings).where(eq(settings.name, name));
  return row?.value;
}

export async function writeSetting(
  { tables: { settings } }: StoreContext,
  transaction: Transaction,
  name: SettingName,
  value: string,
): Promise<void> {
  await transaction
    .insert(settings)
    .values({ name, value })
    .onConflictDoUpdate({ target: settings.name, set: { value } });
}
