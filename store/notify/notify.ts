import type { StoreContext } from '../database/database.ts';
import { contentStore } from '../revisions/contents.ts';
import { readSetting, writeSetting } from '../settings.ts';
import { channelStore } from './channels.ts';
import { deliveryStore } from './deliveries.ts';
import { newsStore } from './news.ts';
import { deliveryQueue } from './queue.ts';
import { readKeyStore } from './read-keys.ts';
import { webhookStore } from './webhooks.ts';

/** The server's URL, for the links of a `worker` that was not given one. */
function publicUrlStore(context: StoreContext) {
  return {
    get: () => readSetting(context, context.read, 'public-url'),
    set: (value: string) => context.write((transaction) => writeSetting(context, transaction, 'public-url', value)),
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
