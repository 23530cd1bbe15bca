// Writes the messages of team channels. Each channel follows the feed by marks that move in the transaction that
// queues its messages, so a crash loses none and any number of processes tell each thing once.

import type { Logger } from 'pino';
import { startLoop } from '../../platform/loop.ts';
import type { ChannelTopic } from '../../schema/notice.ts';
import type { ChannelUpdate } from '../../store/notify/channels.ts';
import type { Store } from '../../store/store.ts';
import { drafts, reminders } from './drafts.ts';
import { newFindings } from './findings.ts';
import { releases } from './releases.ts';
import { sources } from './sources.ts';
import type { ChannelPass, TopicReader } from './topic.ts';
import { weeklyDigest } from './weekly.ts';

const FEED_POLL_MS = 400;
const ROUND_MS = 30_000;

/** The other topics are told by whatever brings them about. */
const TOPICS: Partial<Record<ChannelTopic, TopicReader>> = {
  findings: newFindings,
  digest: weeklyDigest,
  releases,
  drafts,
  reminders,
  sources,
};

/** Tells every channel what it has yet to hear. Gives false if one was changed meanwhile, and needs another look. */
export async function tellChannels(store: Store, topics = TOPICS): Promise<boolean> {
  const channels = await store.channels.all();
  if (channels.length === 0) return true;
  const done = new Map<string, Promise<unknown>>();
  const round: ChannelPass = {
    store,
    head: (await store.feed.heads.current()).last,
    once<Result>(key: string, work: () => Promise<Result>) {
      if (!done.has(key)) done.set(key, work());
      return done.get(key) as Promise<Result>;
    },
  };
  let complete = true;
  for (const channel of channels) {
    const told: ChannelUpdate[] = [];
    for (const topic of channel.topics.flatMap((name) => topics[name] ?? [])) told.push(await topic(channel, round));
    const channelUpdate = {
      notices: told.flatMap(({ notices }) => notices),
      marks: told.flatMap(({ marks }) => marks),
    };
    if (channelUpdate.marks.length > 0 && !(await store.channels.tell(channel, channelUpdate))) complete = false;
    // SQLite answers without yielding, and requests may be waiting.
    await new Promise(setImmediate);
  }
  return complete;
}

/** Gives the function that stops it. */
export function startChannelMessages({ store, log }: { store: Store; log: Logger }): () => Promise<void> {
  let followed = 0;
  let nextRoundAt = 0;
  let mayHaveFindings = false;
  const stopListening = store.signals.on('findings', () => {
    mayHaveFindings = true;
  });

  // Polled rather than woken, so that decisions made in quick succession are seen together. The head is in memory.
  async function step(): Promise<void> {
    const head = (await store.feed.heads.current()).last;
    const isRoundDue = store.now().getTime() >= nextRoundAt;
    if (head === followed && !mayHaveFindings && !isRoundDue) return;
    if (isRoundDue) nextRoundAt = store.now().getTime() + ROUND_MS;
    const urgent = mayHaveFindings ? { findings: newFindings, releases } : { releases };
    mayHaveFindings = false;
    if (await tellChannels(store, isRoundDue ? TOPICS : urgent)) followed = head;
    else mayHaveFindings = true;
  }

  const loop = startLoop(step, FEED_POLL_MS, (error) => log.error({ error }, 'The team channels could not be told'));
  return () => {
    stopListening();
    return loop.stop();
  };
}
