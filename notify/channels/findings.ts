// The changes that touch a repository. All that is new to a channel shares one message, with a line for each change.
import { groupsOf } from '../../platform/groups.ts';
import type { FindingNews } from '../../schema/notice.ts';
import { urgencyOf } from '../../specs/impact.ts';
import { severityRank } from '../../specs/severity.ts';
import type { ChannelUpdate } from '../../store/notify/channels.ts';
import { noticeDigestOf } from '../../store/notify/digest.ts';
import { follows } from '../../store/notify/fan-out.ts';
import type { Store } from '../../store/store.ts';
import { NOTHING, type TopicReader } from './topic.ts';

type Raised = Awaited<ReturnType<Store['findings']['raised']>>[number];

/** When the last messages went. They are counted apart, so that talk of upgrades never holds a deadline back. */
const SENT = { pressing: 'times pressing findings', other: 'times findings' };
/** A fleet's nightly pulls come one by one. After this many messages in the window, the rest wait and share one. */
const MOST_IN_WINDOW = 3;
const WINDOW_MS = 60 * 60_000;
/** A finding waits for the captures of its provider to end, but no longer than this. */
const LONGEST_HOLD_MS = 6 * 3_600_000;

const raisedMark = (provider: string) => `findings ${provider}`;

/** By deadline. */
function byChange(raised: Raised[]): FindingNews[] {
  const sorted = raised.toSorted((a, b) => urgencyOf(a).localeCompare(urgencyOf(b)));
  return [...groupsOf(sorted, ({ specId, changeId }) => `${specId} ${changeId}`).values()].map((touched) => {
    const { provider, specId, changeId, status, release, summary, retired, verdict, due, exposure } = touched[0];
    const repositories = noticeDigestOf(
      touched.map(({ repository, sites, owners }) => ({ repository, sites, owners })),
    );
    return { provider, specId, changeId, status, release, summary, retired, verdict, due, exposure, repositories };
  });
}

export const newFindings: TopicReader = async (channel, { store, once }) => {
  const all = await once('findings by provider', () => store.findings.byProvider());
  const followed = all.filter(({ provider }) => follows(channel, provider));
  if (followed.length === 0) return NOTHING;
  const now = store.now().getTime();
  const subjects = followed.map(({ provider }) => raisedMark(provider));
  const told = await store.channels.marks(channel, [SENT.pressing, SENT.other, ...subjects]);

  const raised: Raised[] = [];
  const marks: ChannelUpdate['marks'] = [];
  for (const { provider, raisedAt } of followed) {
    const after = Number(told.get(raisedMark(provider)) ?? 0);
    if (!raisedAt || raisedAt <= after) continue;
    const busy = await once('busy providers', () => store.jobs.busyProviders());
    if (busy.has(provider) && now - raisedAt < LONGEST_HOLD_MS) continue;
    const found = await once(`findings ${provider} ${after}`, () => store.findings.raised(provider, after, raisedAt));
    raised.push(...found.filter(({ severity }) => severityRank(severity) <= severityRank(channel.minSeverity)));
    marks.push([raisedMark(provider), String(raisedAt)]);
  }
  if (raised.length === 0) return { notices: [], marks };

  const counter = raised.some(({ due, exposure }) => due || exposure === 'now') ? SENT.pressing : SENT.other;
  const sent = (told.get(counter)?.split(' ') ?? []).filter((time) => now - Number(time) < WINDOW_MS);
  if (sent.length >= MOST_IN_WINDOW) return NOTHING;
  return {
    notices: [{ type: 'findings.raised', data: noticeDigestOf(byChange(raised)) }],
    marks: [...marks, [counter, [...sent, now].join(' ')]],
  };
};
