import type { Store } from '../../../store/store.ts';
import { legible } from '../parts/text.ts';

const MOST_NAMED = 4;

/** What was decided, for a message: each release once, however many sources it has. */
export async function releaseNames(store: Store, revisions: readonly { specId: string }[]): Promise<string> {
  const titles = await store.releases.titlesOf(revisions.map(({ specId }) => specId));
  const rest = titles.length - MOST_NAMED;
  return legible(titles.slice(0, MOST_NAMED).join(', ')) + (rest > 0 ? ` and ${rest} more` : '');
}
