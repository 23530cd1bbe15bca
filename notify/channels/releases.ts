// One message a release. A channel is told how a release stands, and again only when that changes.
import { groupsOf } from '../../platform/groups.ts';
import type { ReleaseNews } from '../../schema/notice.ts';
import type { Fact } from '../../schema/resources/review.ts';
import type { Severity } from '../../schema/vocabulary.ts';
import { factsOfRelease } from '../../specs/release.ts';
import { countBySeverity, severityRank } from '../../specs/severity.ts';
import type { Channel, ChannelUpdate } from '../../store/notify/channels.ts';
import { follows } from '../../store/notify/fan-out.ts';
import { positionMark } from '../../store/notify/marks.ts';
import type { SummaryRow } from '../../store/revisions/summary.ts';
import type { Store } from '../../store/store.ts';
import { truncate } from '../../text/words.ts';
import { type ChannelPass, NOTHING, releaseOutlineOf, type TopicReader } from './topic.ts';

const POSITION = positionMark('releases');
const HIGHLIGHTS = 5;
const SUMMARY_CHARACTERS = 300;

/** Strongest first. `none`: nothing is in force that the channel cares for. */
const STANDINGS = ['breaking', 'verified', 'none'] as const;
type Standing = (typeof STANDINGS)[number];
type Decision = Awaited<ReturnType<Store['news']['decisions']>>[number];

function standingOf(rows: readonly { rank: number }[], minSeverity: Severity): Standing {
  const strongest = Math.min(...rows.map(({ rank }) => rank));
  if (strongest > severityRank(minSeverity)) return 'none';
  return strongest === severityRank('breaking') ? 'breaking' : 'verified';
}

/** Strongest first, and within a severity the rules take turns: ten removed operations must not hide a removed field. */
function varied(facts: Fact[]): Fact[] {
  const byRule = groupsOf(facts, ({ severity, sightings }) => `${severity} ${sightings[0]?.change.rule}`);
  return [...byRule.values()]
    .flatMap((alike) => alike.map((fact, turn) => ({ fact, turn })))
    .sort((a, b) => severityRank(a.fact.severity) - severityRank(b.fact.severity) || a.turn - b.turn)
    .map(({ fact }) => fact);
}

async function factsIn(store: Store, rows: SummaryRow[]): Promise<Pick<ReleaseNews, 'counts' | 'highlights'>> {
  const specs = rows.map(async ({ head, position }) => ({ ...head, changes: await store.news.changesOf(position) }));
  const facts = factsOfRelease(await Promise.all(specs));
  const highlights = varied(facts)
    .slice(0, HIGHLIGHTS)
    .map(({ severity, sightings }) => ({
      severity,
      summary: truncate(sightings[0]?.change.summary ?? '', SUMMARY_CHARACTERS),
      sunsetOn: sightings.find(({ change }) => change.sunsetOn)?.change.sunsetOn,
    }));
  return { counts: countBySeverity(facts), highlights };
}

const hasAny = <Item>(items: Item[]): items is [Item, ...Item[]] => items.length > 0;
const specIds = (rows: readonly { specId: string }[]) => [...new Set(rows.map(({ specId }) => specId))];

async function tellOfRelease(
  channel: Channel,
  round: ChannelPass,
  decisions: [Decision, ...Decision[]],
): Promise<ChannelUpdate> {
  const { store, once } = round;
  const { specId } = decisions[0].revision;
  const rows = await once(`revisions ${specId}`, () => store.news.releaseOf(specId));
  const inForce = rows.filter((row) => row.inForce);
  const standing = standingOf(inForce, channel.minSeverity);
  const withdrawals = decisions.filter(({ type }) => type === 'changespec.withdrawn');
  const withdrawn = withdrawals.map(({ revision }) => revision);

  // Marks are kept by spec, since a later spec may merge two releases into one.
  const subjects = specIds(rows).map((id) => `spec ${id}`);
  const marked = [...(await store.channels.marks(channel, subjects)).values()];
  // With no mark, a withdrawal is of something that was verified before the channel listened.
  const unmarked =
    decisions[0] === withdrawals[0] ? standingOf([...withdrawn, ...inForce], channel.minSeverity) : 'none';
  const told = STANDINGS.find((each) => marked.includes(each)) ?? unmarked;
  const marks = subjects.map((subject) => [subject, standing] as const);
  if (standing === told) return { notices: [], marks };

  const weakened = STANDINGS.indexOf(standing) > STANDINGS.indexOf(told);
  if (weakened && hasAny(withdrawn)) {
    const data = { ...releaseOutlineOf(withdrawn), specIds: specIds(withdrawn), partly: standing !== 'none' };
    const reason = withdrawals.at(-1)?.reason ?? undefined;
    return { notices: [{ type: 'release.withdrawn', data: { ...data, reason } }], marks };
  }
  // It was withdrawn after this round began. The next round has the event.
  if (!hasAny(inForce)) return NOTHING;
  const facts = await once(`facts ${specId}`, () => factsIn(store, inForce));
  const data = { ...releaseOutlineOf(inForce), specIds: specIds(inForce), ...facts, update: told !== 'none' };
  return { notices: [{ type: 'release.verified', data }], marks };
}

export const releases: TopicReader = async (channel, round) => {
  const { store, head, once } = round;
  const after = Number((await store.channels.marks(channel, [POSITION])).get(POSITION));
  if (after >= head) return NOTHING;
  const decisions = await once(`decisions ${after}`, async () => store.news.decisions(after, head));
  const followed = decisions.filter(({ provider }) => follows(channel, provider));
  const channelUpdate: ChannelUpdate = { notices: [], marks: [[POSITION, String(head)]] };
  for (const decided of groupsOf(followed, ({ releaseId }) => releaseId).values()) {
    const { notices, marks } = await tellOfRelease(channel, round, decided);
    channelUpdate.notices.push(...notices);
    channelUpdate.marks.push(...marks);
  }
  return channelUpdate;
};
