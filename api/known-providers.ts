import { HeadwaterError } from '../platform/errors.ts';
import { intendedId } from '../providers/misspelling.ts';
import type { Installation } from './installation.ts';

type Parts = Pick<Installation, 'store' | 'catalog'>;

/** The providers of which news can come, or has come: those with a source or a spec. */
export async function activeProviders({ store }: Pick<Parts, 'store'>): Promise<Set<string>> {
  const all = [...(await store.sources.list()), ...(await store.overview.providers())];
  return new Set(all.map(({ provider }) => provider));
}

/** An id that is like no other passes: a team may name a provider of its own before it watches it. */
export async function refuseMisspelled(
  parts: Parts,
  typed: readonly string[] = [],
  current: readonly string[] = [],
): Promise<void> {
  const listed = (await parts.catalog()).providers.map(({ id }) => id);
  const unlisted = typed.filter((id) => !listed.includes(id) && !current.includes(id));
  if (unlisted.length === 0) return;
  const known = [...listed, ...(await activeProviders(parts))];
  for (const id of unlisted) {
    const meant = intendedId(id, known);
    if (!meant) continue;
    const advice = `If ${id} is a provider of your own, watch a source of it first.`;
    throw new HeadwaterError('input', `There is no provider "${id}". Did you mean ${meant}? ${advice}`);
  }
}
