import type { Subscription } from '../../schema/resources/subscriptions.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { type EventType, SEVERITIES } from '../../schema/vocabulary.ts';

export type FeedFilter = Pick<Subscription, 'providers' | 'minSeverity' | 'includeDrafts'>;
export type Audience = Pick<Row<'events'>, 'draftRank' | 'verifiedRank'>;

/** A rank weaker than any that a subscription can ask for. */
export const NOBODY = SEVERITIES.length;

/**
 * An event goes out at the strongest severity that its spec has had in that audience's sight, so that whoever got a
 * spec also gets what downgrades or retracts it.
 */
export function audienceOf(type: EventType, revisions: readonly Pick<Row<'revisions'>, 'rank' | 'status'>[]): Audience {
  const strongest = (seen: typeof revisions) => Math.min(NOBODY, ...seen.map(({ rank }) => rank));
  const aboutDraft = type === 'changespec.drafted' || type === 'changespec.rejected';
  const promoted = revisions.filter(({ status }) => status === 'verified' || status === 'withdrawn');
  return { draftRank: strongest(revisions), verifiedRank: aboutDraft ? NOBODY : strongest(promoted) };
}
