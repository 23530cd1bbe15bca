// A form acts once, however often a double click or a reload sends it.
import { LRUCache } from 'lru-cache';
import { HeadwaterError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import type { Store } from '../../store/store.ts';
import { SESSION_SECONDS } from '../sessions.ts';
import type { FormResult } from './page.ts';

/** A browser shows only the answer to the last click, so a result, with its secrets, stays in memory this long. */
const REPEAT_MS = 60_000;
const SENT_ALREADY =
  'That form was sent already, and nothing was done again. A secret that it showed still holds, and is not shown again.';

export function createFormGuard({ passes, now }: Store) {
  const recent = new LRUCache<string, Promise<FormResult>>({ max: 1000, ttl: REPEAT_MS, ttlAutopurge: true });

  async function claimAndAct(key: string, act: () => Promise<FormResult>): Promise<FormResult> {
    const expiresAt = new Date(now().getTime() + SESSION_SECONDS * 1000).toISOString();
    // The database decides, since the repeat may reach another process.
    if (!(await passes.add(key, { kind: 'form', bond: '', expiresAt }))) return { message: SENT_ALREADY };
    return act().catch(async (error) => {
      if (error instanceof HeadwaterError) await passes.end('form', key);
      throw error;
    });
  }

  /** A form is known by all that it holds, which includes its session's token and its page's `once`. */
  return (path: string, form: URLSearchParams, act: () => Promise<FormResult>): Promise<FormResult> => {
    if (!form.has('once')) return act();
    const key = sha256(`${path} ${form}`);
    const result = recent.get(key) ?? claimAndAct(key, act);
    if (!recent.has(key)) recent.set(key, result);
    result.catch(() => recent.delete(key));
    return result;
  };
}
