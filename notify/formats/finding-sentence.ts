import type { FindingNews } from '../../schema/notice.ts';
import { deadlineOf, isProven } from '../../specs/impact.ts';
import { plural, truncate } from '../../text/words.ts';

const SHOWN_REPOSITORIES = 3;
const SHOWN_OWNERS = 2;
/** Leaves room in a card's line for the repositories, which matter more. */
const SUBJECT_CHARACTERS = 110;
const DAY = { day: 'numeric', month: 'long', year: 'numeric', timeZone: 'UTC' } as const;

function whatHappens(news: FindingNews): string {
  const { retired, summary, due, exposure, release } = news;
  if (retired && due) {
    const day = new Date(due).toLocaleDateString('en-GB', DAY);
    return `${truncate(retired, SUBJECT_CHARACTERS)} ${exposure === 'now' ? 'stopped' : 'stops'} on ${day}`;
  }
  const effect = `${isProven(news) ? 'breaks' : 'may break'} ${deadlineOf(news)}`;
  return `${truncate(summary, SUBJECT_CHARACTERS).replace(/\.$/, '')} (${truncate(release, 50)}; ${effect})`;
}

/** "model-1 stops on 2 April 2027: acme/shop, 2 places". */
export function findingSentence(news: FindingNews): string {
  const { count, items } = news.repositories;
  const touched = items.slice(0, SHOWN_REPOSITORIES).map(({ repository, sites, owners }) => {
    const owned = owners.length > 0 ? ` (${owners.slice(0, SHOWN_OWNERS).join(', ')})` : '';
    return `${repository}, ${plural(sites, 'place')}${owned}`;
  });
  if (count > touched.length) touched.push(`and ${count - touched.length} more`);
  return `${whatHappens(news)}: ${touched.join('; ')}`;
}
