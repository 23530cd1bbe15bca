// Keeps a token from being found by trying.

import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { LRUCache } from 'lru-cache';
import { HeadwaterError } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';
import { allowances, RateLimitError } from './rate-limit.ts';

const WRONG_TOKENS_A_MINUTE = 20;
const REMEMBERED_WRONG_TOKENS = 10_000;
const SHORTEST_ADMIN_TOKEN = 16;
const FEWEST_DISTINCT_CHARACTERS = 6;
/** Every token that Headwater makes is longer. */
const UNGUESSABLE_LENGTH = 32;

export function requireStrongAdminToken(token: string): void {
  if (token.length >= SHORTEST_ADMIN_TOKEN && new Set(token).size >= FEWEST_DISTINCT_CHARACTERS) return;
  throw new HeadwaterError(
    'input',
    `HEADWATER_ADMIN_TOKEN is easy to guess: it needs at least ${SHORTEST_ADMIN_TOKEN} varied characters. ` +
      'Make one with "openssl rand -hex 32".',
  );
}

/** Gives what `check` gives for the token, or throws a `RateLimitError` at an address that has sent many wrong ones. */
export type GuessLimit = <Holder>(context: Context, token: string, check: () => Promise<Holder>) => Promise<Holder>;

/**
 * Past the limit, a token that could be a guess is refused unchecked, or the answer would still tell right from wrong.
 * A long one that is right always passes, so that a guesser cannot lock out the other users of a proxy.
 * With `forgivesRepeats`, a wrong token counts once: a program that still has a revoked one is not guessing.
 */
export function guessLimit(now: () => Date, { forgivesRepeats = false } = {}): GuessLimit {
  const { take, giveBack } = allowances(WRONG_TOKENS_A_MINUTE, now);
  const knownWrong = new LRUCache<string, true>({ max: REMEMBERED_WRONG_TOKENS });
  function count(address: string): void {
    const seconds = take(address);
    if (seconds > 0) throw new RateLimitError('Too many unknown or revoked tokens came from this address.', seconds);
  }

  return async (context, token, check) => {
    const address = (context.env as HttpBindings | undefined)?.incoming.socket.remoteAddress ?? '';
    const isRepeat = () => knownWrong.has(sha256(token));
    const isGuessable = token.length < UNGUESSABLE_LENGTH && !isRepeat();
    // Counted beforehand, so that guesses that come all at once are counted too.
    if (isGuessable) count(address);
    try {
      const holder = await check();
      if (isGuessable) giveBack(address);
      return holder;
    } catch (error) {
      const isWrong = error instanceof HeadwaterError && error.kind === 'unauthenticated';
      if (!isWrong || isRepeat()) throw error;
      if (!isGuessable) count(address);
      if (forgivesRepeats) knownWrong.set(sha256(token), true);
      throw error;
    }
  };
}
