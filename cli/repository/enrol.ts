// Finds a repository's subscription, or makes one.
import { apiPath, type ServiceClient } from '../../net/service-client.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { IssuedSubscription, NewSubscription, Subscription } from '../../schema/resources/subscriptions.ts';
import { unlessForbidden } from './access.ts';

export interface Enrolment {
  subscription: Subscription;
  created: boolean;
  /** Where one was issued just now. */
  token?: string;
}

/** By the config file's id, or else by a name that no other repository can have. */
export async function findSubscription(
  server: ServiceClient,
  { id, repository }: { id?: string; repository?: string },
): Promise<Subscription | undefined> {
  const byId = id && (await unlessForbidden(server.get<Subscription>(apiPath`/v1/subscriptions/${id}`)));
  if (byId || !repository) return byId || undefined;
  return (await unlessForbidden(server.list<Subscription>('/v1/subscriptions', { repository }, 1)))?.items[0];
}

export async function createSubscription(server: ServiceClient, request: NewSubscription): Promise<Enrolment> {
  try {
    const { token, webhook, ...subscription } = await server.post<IssuedSubscription>('/v1/subscriptions', request);
    return { subscription, token, created: true };
  } catch (error) {
    if (!(error instanceof HeadwaterError) || error.kind !== 'conflict') throw error;
    throw new HeadwaterError('conflict', `${error.message} If this is another repository, name it with --repository.`);
  }
}

/** With `needsToken`, the caller is an admin on a machine that has none of the subscription's own. */
export async function updateSubscription(
  server: ServiceClient,
  { id, repository }: Subscription,
  change: Partial<NewSubscription>,
  needsToken: boolean,
): Promise<Enrolment> {
  const subscription = await server.patch<Subscription>(apiPath`/v1/subscriptions/${id}`, change);
  if (!needsToken) return { subscription, created: false };
  const request = { name: repository, scope: 'subscriber', subscriptionId: id };
  return { subscription, created: false, token: (await server.post<{ token: string }>('/v1/tokens', request)).token };
}
