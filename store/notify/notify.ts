import { eq } from 'drizzle-orm';
import type { StoreContext } from '../database/database.ts';
import { contentStore } from '../revisions/contents.ts';
import { channelStore } from './channels.ts';
import { deliveryStore } from './deliveries.ts';
import { newsStore } from './news.ts';
import { deliveryQueue } from './queue.ts';
import { readKeyStore } from './read-keys.ts';
import { webhookStore } from './webhooks.ts';

/** The server's URL, for the links of a `worker` that was not given one. */
function publicUrlStore({ tables: { settings }, read, write }: StoreContext) {
  const name = 'public-url';
  return {
    get: async () => (await read.select().from(settings).where(eq(settings.name, name)))[0]?.value,
    set: (value: string) =>
      write(async (transaction) => {
        await transaction
          .insert(settings)
          .values({ name, value })
          .onConflictDoUpdate({ target: settings.name, set: { value } });
      }),
  };
}

export function notifyStores(context: StoreContext) {
  return {
    webhooks: webhookStore(context),
    deliveries: deliveryStore(context),
    deliveryQueue: deliveryQueue(context),
    channels: channelStore(context),
    news: newsStore(context, contentStore(context)),
    readKeys: readKeyStore(context),
    publicUrl: publicUrlStore(context),
  };
}
