// Making and moving webhooks: a URL is stored only if the address guard lets it through.
import { HttpError } from '../net/errors.ts';
import type { Upstreams } from '../net/upstreams.ts';
import { HeadwaterError } from '../platform/errors.ts';
import type { NewWebhook, WebhookChange } from '../schema/resources/webhooks.ts';
import type { Attribution } from '../store/database/database.ts';
import type { Store } from '../store/store.ts';

interface Parts {
  store: Store;
  upstreams: Upstreams;
}

/** The guard applies again at each attempt, since a name may come to mean another address. */
export async function checkReceiver(
  { http }: Upstreams,
  url: string | undefined,
  what = "The webhook's URL",
): Promise<void> {
  if (url === undefined) return;
  await http.check(url).catch((cause) => {
    if (!(cause instanceof HttpError)) throw cause;
    throw new HeadwaterError('input', `${what} is refused: ${cause.problem}.`, { cause });
  });
}

export async function createWebhook({ store, upstreams }: Parts, request: NewWebhook, act: Attribution) {
  await checkReceiver(upstreams, request.url);
  return store.webhooks.create(request, act);
}

export async function changeWebhook({ store, upstreams }: Parts, id: string, change: WebhookChange, act: Attribution) {
  await checkReceiver(upstreams, change.url);
  return store.webhooks.update(id, change, act);
}
