// Sources that turn unhealthy, and those that recover. Those that turn together share a message.
import { publicUrl, webUrl } from '../../net/urls.ts';
import type { Notice, SourceNews } from '../../schema/notice.ts';
import type { Source } from '../../schema/resources/sources.ts';
import { noticeDigestOf } from '../../store/notify/digest.ts';
import { follows } from '../../store/notify/fan-out.ts';
import { FAILURES_TO_BE_FAILING } from '../../store/watching/health.ts';
import { truncate } from '../../text/words.ts';
import type { TopicReader } from './topic.ts';

const TEXT_CHARACTERS = 300;

/** Nothing for a source that is new, paused or still retrying: a blip is not news. */
function newsOf({ id, provider, kind, location, health, failures, lastError }: Source): SourceNews[] {
  // It only lacked a worker, and the one that reads this is about to capture it.
  if (health === 'failing' && failures < FAILURES_TO_BE_FAILING) return [];
  if (health !== 'failing' && health !== 'silent' && health !== 'healthy') return [];
  const name = truncate(`${kind}:${webUrl(location) ? publicUrl(location) : location}`, TEXT_CHARACTERS);
  return [{ id, provider, name, health, error: lastError ? truncate(lastError, TEXT_CHARACTERS) : undefined }];
}

const subjectOf = ({ id }: SourceNews) => `source ${id}`;

export const sources: TopicReader = async (channel, { store, once }) => {
  const all = await once('sources', async () => (await store.sources.list()).flatMap(newsOf));
  const followed = all.filter(({ provider }) => follows(channel, provider));
  const told = await store.channels.marks(channel, followed.map(subjectOf));
  const turned = followed.filter((source) => source.health !== (told.get(subjectOf(source)) ?? 'healthy'));
  const digest = (type: 'sources.unhealthy' | 'sources.recovered', items: SourceNews[]): Notice[] =>
    items.length > 0 ? [{ type, data: noticeDigestOf(items) }] : [];
  return {
    notices: [
      ...digest(
        'sources.unhealthy',
        turned.filter(({ health }) => health !== 'healthy'),
      ),
      ...digest(
        'sources.recovered',
        turned.filter(({ health }) => health === 'healthy'),
      ),
    ],
    marks: turned.map((source) => [subjectOf(source), source.health]),
  };
};
