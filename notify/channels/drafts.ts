// What awaits review, in digests: a backfill of a hundred releases is one message.
import { groupsOf } from '../../platform/groups.ts';
import { severityRank } from '../../specs/severity.ts';
import { noticeDigestOf } from '../../store/notify/digest.ts';
import { follows } from '../../store/notify/fan-out.ts';
import { positionMark } from '../../store/notify/marks.ts';
import type { SummaryRow } from '../../store/revisions/summary.ts';
import { NOTHING, releaseOutlineOf, type TopicReader } from './topic.ts';

const POSITION = positionMark('drafts');
const DIGESTED = 'time drafts';
const REMINDED = 'time reminders';
/** A capture that has drafted nothing for this long is probably over. */
const SETTLE_MS = 60_000;
/** The least time between two digests, and the longest that a draft waits for one. */
const DIGEST_MS = 15 * 60_000;
const DAY_MS = 86_400_000;

/** Oldest first. */
function byRelease(rows: SummaryRow[]) {
  const groups = [...groupsOf(rows, ({ releaseId }) => releaseId).values()];
  return groups.map((members) => ({ ...releaseOutlineOf(members), since: members[0].createdAt }));
}

/** Endless where there is no such time. */
const ageOf = (time: string | undefined, now: Date) =>
  time ? now.getTime() - Date.parse(time) : Number.POSITIVE_INFINITY;

export const drafts: TopicReader = async (channel, { store, head, once }) => {
  const marks = await store.channels.marks(channel, [POSITION, DIGESTED]);
  const [after, now] = [Number(marks.get(POSITION)), store.now()];
  if (after >= head || ageOf(marks.get(DIGESTED), now) < DIGEST_MS) return NOTHING;
  const waiting = await once(`drafts ${channel.minSeverity} ${after}`, () =>
    store.news.drafts(channel.minSeverity, after),
  );
  const rows = waiting.filter(({ provider, position }) => position <= head && follows(channel, provider));
  const followed = [POSITION, String(head)] as const;
  if (rows.length === 0) return { notices: [], marks: [followed] };
  if (ageOf(rows.at(-1)?.createdAt, now) < SETTLE_MS && ageOf(rows[0]?.createdAt, now) < DIGEST_MS) return NOTHING;
  const added = byRelease(rows)
    .reverse()
    .sort((a, b) => severityRank(a.severity) - severityRank(b.severity));
  return {
    notices: [{ type: 'drafts.added', data: noticeDigestOf(added) }],
    marks: [followed, [DIGESTED, now.toISOString()]],
  };
};

/** Once a day, while any breaking draft has waited for a day. */
export const reminders: TopicReader = async (channel, { store, once }) => {
  const now = store.now();
  if (ageOf((await store.channels.marks(channel, [REMINDED])).get(REMINDED), now) < DAY_MS) return NOTHING;
  const waiting = await once('breaking drafts', () => store.news.drafts('breaking'));
  const rows = waiting.filter(
    ({ provider, createdAt }) => follows(channel, provider) && ageOf(createdAt, now) >= DAY_MS,
  );
  if (rows.length === 0) return NOTHING;
  return {
    notices: [{ type: 'drafts.waiting', data: noticeDigestOf(byRelease(rows)) }],
    marks: [[REMINDED, now.toISOString()]],
  };
};
