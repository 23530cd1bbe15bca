// Once a week: the releases of which the `findings` topic said nothing.
import { groupsOf } from '../../platform/groups.ts';
import { severityRank } from '../../specs/severity.ts';
import { noticeDigestOf } from '../../store/notify/digest.ts';
import { follows } from '../../store/notify/fan-out.ts';
import { positionMark, WEEK_MARK } from '../../store/notify/marks.ts';
import { NOTHING, releaseOutlineOf, type TopicReader } from './topic.ts';

const POSITION = positionMark('digest');
const DAY_MS = 86_400_000;
const WEEK_MS = 7 * DAY_MS;

export const weeklyDigest: TopicReader = async (channel, { store, head, once }) => {
  const told = await store.channels.marks(channel, [POSITION, WEEK_MARK]);
  const now = store.now();
  const since = told.get(WEEK_MARK) ?? now.toISOString();
  const overdue = now.getTime() - Date.parse(since) - WEEK_MS;
  if (overdue < 0) return NOTHING;
  const busy = await once('busy providers', () => store.jobs.busyProviders());
  // It waits for a backfill to end, for a day at most: a large installation is always capturing something.
  if (overdue < DAY_MS && [...busy].some((provider) => follows(channel, provider))) return NOTHING;

  const after = Number(told.get(POSITION));
  const standing = await once(`standing ${channel.minSeverity} ${after}`, () =>
    store.news.standing(channel.minSeverity, after),
  );
  const touching = await once('touching specs', () => store.findings.touchingSpecs());
  const rows = standing.filter(({ provider, position }) => position <= head && follows(channel, provider));
  const releases = [...groupsOf(rows, ({ releaseId }) => releaseId).values()]
    .filter((members) => !members.some(({ specId }) => touching.has(specId)))
    .map(releaseOutlineOf)
    .reverse()
    .sort((a, b) => severityRank(a.severity) - severityRank(b.severity));
  const openFindings = (await once('findings by provider', () => store.findings.byProvider()))
    .filter(({ provider }) => follows(channel, provider))
    .reduce((total, { count }) => total + count, 0);

  const data = { ...noticeDigestOf(releases), since, openFindings };
  return {
    notices: releases.length + openFindings > 0 ? [{ type: 'digest.weekly', data }] : [],
    marks: [
      [POSITION, String(head)],
      [WEEK_MARK, now.toISOString()],
    ],
  };
};
