import type { ReleaseOutline } from '../../schema/notice.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { SEVERITIES } from '../../schema/vocabulary.ts';
import { isNotes } from '../../specs/correlation.ts';
import { stepTitle } from '../../specs/step-title.ts';
import type { Channel, ChannelUpdate } from '../../store/notify/channels.ts';
import type { Store } from '../../store/store.ts';
import { truncate } from '../../text/words.ts';

const TITLE_CHARACTERS = 200;

/** One look at every channel. */
export interface ChannelPass {
  store: Store;
  /** Where the feed ends. */
  head: number;
  /** Does a piece of work once a round, however many channels ask for it. */
  once<Result>(key: string, work: () => Promise<Result>): Promise<Result>;
}

/** Works out what a channel has yet to hear of one topic. It only reads. */
export type TopicReader = (channel: Channel, round: ChannelPass) => Promise<ChannelUpdate>;

export const NOTHING: ChannelUpdate = { notices: [], marks: [] };

/** A release as these revisions of its specs tell of it. A mechanical one leads, and then the strongest. */
export function releaseOutlineOf(rows: readonly [Row<'revisions'>, ...Row<'revisions'>[]]): ReleaseOutline {
  const [leader = rows[0]] = rows.toSorted(
    (a, b) => Number(isNotes(a.head)) - Number(isNotes(b.head)) || a.rank - b.rank,
  );
  const severity = SEVERITIES[Math.min(...rows.map(({ rank }) => rank))] ?? 'info';
  return {
    id: leader.specId,
    provider: leader.provider,
    title: truncate(stepTitle(leader.head), TITLE_CHARACTERS),
    severity,
  };
}
