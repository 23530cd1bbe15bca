// A pass is a session or a one-time link. It has the name and scope of the token that it came from, and ends with it.
import { HeadwaterError } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';
import type { TokenScope } from '../schema/vocabulary.ts';
import type { PassKind } from '../store/access/passes.ts';
import { newSecret } from '../store/access/tokens.ts';
import type { Store } from '../store/store.ts';
import { type FixedAdmin, REVIEWERS } from './auth.ts';

export const LINK_MINUTES = 10;
export const SESSION_SECONDS = 7 * 86_400;
const LIFETIME_MS = { link: LINK_MINUTES * 60_000, session: SESSION_SECONDS * 1000 };

export interface SignedInUser {
  name: string;
  scope: TokenScope;
  /** What ties a pass with this secret to the member's token. */
  bond(secret: string): string;
}

/** A fixed token may be a weak one. Mixed with a secret that is not stored, it cannot be guessed from the database. */
const fixedMember = ({ name, token }: FixedAdmin): SignedInUser => ({
  name,
  scope: 'admin',
  bond: (secret) => sha256(secret + token),
});

export function createSessions({ store, admins }: { store: Store; admins: readonly FixedAdmin[] }) {
  function passFor(kind: keyof typeof LIFETIME_MS, member: SignedInUser, secret: string) {
    const expiresAt = new Date(store.now().getTime() + LIFETIME_MS[kind]).toISOString();
    return { kind, bond: member.bond(secret), expiresAt };
  }

  async function issue(kind: keyof typeof LIFETIME_MS, member: SignedInUser) {
    const secret = newSecret().replace(/^hw_/, '');
    const pass = passFor(kind, member, secret);
    await store.passes.add(secret, pass);
    return { secret, expiresAt: pass.expiresAt };
  }

  async function holderOfToken(token: string): Promise<SignedInUser> {
    const hash = sha256(token);
    const admin = admins.find((admin) => sha256(admin.token) === hash);
    if (admin) return fixedMember(admin);
    const holder = await store.tokens.holderOf(hash);
    if (!holder) throw new HeadwaterError('unauthenticated', 'The token is unknown or has been revoked.');
    if (!REVIEWERS.includes(holder.scope)) {
      throw new HeadwaterError(
        'forbidden',
        `Signing in needs an admin or reviewer token; this one has the scope ${holder.scope}.`,
      );
    }
    return { name: holder.name, scope: holder.scope, bond: () => holder.tokenId };
  }

  /** Undefined once the pass has expired or ended, or its token has. */
  async function memberOf(kind: PassKind, secret: string | undefined): Promise<SignedInUser | undefined> {
    const bond = secret && (await store.passes.bondOf(kind, secret));
    if (!secret || !bond) return undefined;
    const admin = admins.map(fixedMember).find((member) => member.bond(secret) === bond);
    if (admin) return admin;
    const holder = await store.passes.holderOf(bond);
    return holder && { ...holder, bond: () => bond };
  }

  return {
    memberOf,

    async linkFor(token: string, serverUrl: string): Promise<{ url: string; expiresAt: string }> {
      const { secret, expiresAt } = await issue('link', await holderOfToken(token));
      return { url: `${serverUrl}/sign-in?code=${secret}`, expiresAt };
    },

    /** Gives the secret of a new session. */
    async startWithToken(token: string): Promise<string> {
      return (await issue('session', await holderOfToken(token))).secret;
    },

    /**
     * Spends the link, and gives the secret of a new session. A browser drops the answer to the first of two clicks,
     * so the same `form`, a random value that only it was given, gets the same session again.
     */
    async startWithLink(code: string, form = newSecret()): Promise<string> {
      const secret = sha256(`${code} ${form}`);
      const member = await memberOf('link', code);
      if (member) await store.passes.exchange(code, secret, passFor('session', member, secret));
      if (!(await memberOf('session', secret))) throw spentLink();
      return secret;
    },

    end: (secret: string) => store.passes.end('session', secret),
  };
}

export const spentLink = () =>
  new HeadwaterError('unauthenticated', 'This link has been used or has expired. Make a new one.');

export type Sessions = ReturnType<typeof createSessions>;
