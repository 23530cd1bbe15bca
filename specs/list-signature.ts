// The signature on a page of `/v1/feed/current`. A spec's own shows that it was reviewed; this shows that none is left out.
import type { ChangeSpec } from '../schema/changespec.ts';
import type { CurrentFeed } from '../schema/resources/feed.ts';

export type ListedSpec = Pick<ChangeSpec, 'id' | 'revision' | 'digest' | 'status'>;

/** What is signed: every field of the page, with each spec cut down to what identifies its content and status. */
export function listStatement(
  page: Omit<CurrentFeed, 'specs' | 'signature'> & { specs: readonly ListedSpec[] },
): object {
  const specs = page.specs.map(({ id, revision, digest, status }) => ({ id, revision, digest, status }));
  return { ...page, specs, signature: undefined };
}
