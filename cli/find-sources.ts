import type { ServiceClient } from '../net/service-client.ts';
import { commandName } from '../platform/command-name.ts';
import { HeadwaterError } from '../platform/errors.ts';
import type { Source } from '../schema/resources/sources.ts';

export const SOURCE_NAMES = "a source's id, its target (as in npm:stripe), or a provider";

/** The sources that a person means by an id, a target or a provider. */
export async function findSources(server: ServiceClient, name: string): Promise<Source[]> {
  const { items } = await server.get<{ items: Source[] }>('/v1/sources');
  const found = items.filter(({ id, provider, kind, location }) =>
    [id, provider, `${kind}:${location}`].includes(name),
  );
  if (found.length === 0)
    throw new HeadwaterError('not-found', `No source is called ${name}. "${commandName()} sources" lists them.`);
  return found;
}
