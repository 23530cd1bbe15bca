import { LRUCache } from 'lru-cache';
import { HeadwaterError } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';
import type { TokenScope } from '../schema/vocabulary.ts';
import type { TokenHolder } from '../store/access/tokens.ts';
import type { Store } from '../store/store.ts';

const REMEMBERED_TOKENS = 50_000;

/** An admin token that lives in the process's settings and never in the database. */
export interface FixedAdmin {
  name: string;
  token: string;
}

export type Authenticate = (token: string | undefined) => Promise<TokenHolder>;

/** Remembers holders until access changes in any process. Looking up by hash leaks nothing through timing. */
export function createAuthenticator(store: Store, admins: readonly FixedAdmin[]): Authenticate {
  const fixed = new Map<string, TokenHolder>(
    admins.map(({ name, token }) => [
      sha256(token),
      { tokenId: `fixed:${name}`, name, scope: 'admin', subscription: null },
    ]),
  );
  const remembered = new LRUCache<string, TokenHolder>({ max: REMEMBERED_TOKENS });
  let accessChanges = 0;
  store.signals.on('access', () => {
    accessChanges += 1;
    if (remembered.size > 0) remembered.clear();
  });

  async function lookUp(hash: string): Promise<TokenHolder> {
    const before = accessChanges;
    const holder = await store.tokens.holderOf(hash);
    if (!holder) throw new HeadwaterError('unauthenticated', 'The token is unknown or has been revoked.');
    // It may have been revoked while the answer was on its way.
    if (accessChanges === before) remembered.set(hash, holder);
    return holder;
  }

  return async (token) => {
    if (!token) throw new HeadwaterError('unauthenticated', 'Send a token, as "Authorization: Bearer TOKEN".');
    const hash = sha256(token);
    return remembered.get(hash) ?? fixed.get(hash) ?? lookUp(hash);
  };
}

export function bearerToken(authorization: string | undefined): string | undefined {
  return /^bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
}

export function requireScope({ scope }: TokenHolder, allowed: readonly TokenScope[]): void {
  if (allowed.includes(scope)) return;
  throw new HeadwaterError(
    'forbidden',
    `This needs a token with the scope ${allowed.join(' or ')}; yours has ${scope}.`,
  );
}

export const ADMINS: readonly TokenScope[] = ['admin'];
export const REVIEWERS: readonly TokenScope[] = ['admin', 'reviewer'];
