// Team channels: webhooks that belong to no subscription, and hear summaries rather than single events.
import { and, eq, inArray, isNull } from 'drizzle-orm';
import type { Notice, RepositoryNews } from '../../schema/notice.ts';
import type { Row } from '../../schema/tables/tables.ts';
import type { StoreContext, Transaction } from '../database/database.ts';
import { channelsFor, follows, sendTo, underDeliveriesLock } from './fan-out.ts';
import { readChannelMarks, writeMarks } from './marks.ts';

export type Channel = Pick<Row<'webhooks'>, 'id' | 'topics' | 'providers' | 'minSeverity' | 'turn'>;

/** What a channel is to hear, and the marks that say that it has. */
export interface ChannelUpdate {
  notices: Notice[];
  marks: (readonly [subject: string, value: string])[];
}

export function channelStore(context: StoreContext) {
  const { tables, read } = context;
  const { webhooks } = tables;
  const { id, topics, providers, minSeverity, turn } = webhooks;

  return {
    all: async (): Promise<Channel[]> =>
      read.select({ id, topics, providers, minSeverity, turn }).from(webhooks).where(isNull(webhooks.subscriptionId)),

    marks: (channel: Channel, subjects: readonly string[]) => readChannelMarks(context, read, channel.id, subjects),

    /** Writes the notices and the marks together, unless the channel has changed or been told something since it was read. */
    tell: (channel: Channel, { notices, marks }: ChannelUpdate) =>
      underDeliveriesLock(context, async (transaction): Promise<boolean> => {
        const taken = await transaction
          .update(webhooks)
          .set({ turn: channel.turn + 1 })
          .where(and(eq(id, channel.id), eq(turn, channel.turn)))
          .returning({ id });
        if (taken.length === 0) return false;
        await writeMarks(context, transaction, channel.id, marks);
        for (const notice of notices) await sendTo(context, transaction, notice, eq(id, channel.id));
        return true;
      }),
  };
}

/**
 * Tells the channels that hear of the fleet when a repository's state differs from what they were last told.
 * `clear` says nothing, and lets the next failure be told. A failure that `isExplained` by findings is left to the
 * `findings` topic, where a channel has it. The caller holds the `deliveries` lock.
 */
export async function tellOfRepository(
  context: StoreContext,
  transaction: Transaction,
  state: 'failing' | 'silent' | 'clear',
  data: RepositoryNews,
  { isExplained = false } = {},
): Promise<void> {
  const subject = `repository ${data.subscriptionId}`;
  const uninformed: string[] = [];
  for (const channel of await channelsFor(context, transaction, 'fleet')) {
    const told = (await readChannelMarks(context, transaction, channel.id, [subject])).get(subject) ?? 'clear';
    const seen = follows(channel, ...data.providers) ? state : 'clear';
    if (seen === told) continue;
    await writeMarks(context, transaction, channel.id, [[subject, seen]]);
    if (seen !== 'clear' && !(isExplained && channel.topics.includes('findings'))) uninformed.push(channel.id);
  }
  if (state === 'clear' || uninformed.length === 0) return;
  const recipients = inArray(context.tables.webhooks.id, uninformed);
  await sendTo(context, transaction, { type: `repository.${state}`, data }, recipients);
}
