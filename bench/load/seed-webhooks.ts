import { sha256 } from '../../platform/hash.ts';
import type { Loader } from '../../store/database/bulk.ts';
import { newSigningSecret } from '../../store/notify/registration.ts';
import { fill } from './fill.ts';

/** As scattered as real ids are. */
export const webhookIdOf = (index: number) => `whk_${sha256(String(index)).slice(0, 16)}`;

/** A webhook for each of the subscriptions `sub_0`, `sub_1` and so on, which follow these providers. */
export async function fillWebhooks(loader: Loader, origin: string, followed: string[][], createdAt: string) {
  await fill(loader, 'webhooks', followed.length, (index) => ({
    id: webhookIdOf(index),
    subscriptionId: `sub_${index}`,
    name: 'default',
    format: 'standard',
    url: `${origin}/${index}`,
    secret: newSigningSecret(),
    formerSecrets: [],
    topics: [],
    providers: [],
    minSeverity: 'info',
    turn: 0,
    createdAt,
  }));
  const interests = followed.flatMap((providers, index) =>
    providers.map((provider) => ({ provider, webhookId: webhookIdOf(index), weakestRank: 2, includeDrafts: false })),
  );
  await fill(loader, 'interests', interests.length, (index) => interests[index] ?? {});
}
