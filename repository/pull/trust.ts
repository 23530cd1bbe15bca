// Decides, on the repository's own machine, which of a server's specs to believe.

import { CONFIG_FILE } from '../../checkout/config.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { describeIssues } from '../../platform/validate.ts';
import { type ChangeSpec, changeSpecSchema } from '../../schema/changespec.ts';
import type { Findings } from '../../schema/findings.ts';
import type { PublicKey } from '../../schema/public-key.ts';
import { digestOf } from '../../specs/draft.ts';
import { hasValidSignature, isSignedBy } from '../../specs/signature.ts';

export interface SortedSpecs {
  /** As they were received, with any fields that this version does not know, so that their digests still hold. */
  specs: ChangeSpec[];
  untrusted: Findings['untrusted'];
}

/** Malformed keys and signatures make the check throw, and are as bad as wrong ones. */
export function checkPasses(check: () => boolean): boolean {
  try {
    return check();
  } catch {
    return false;
  }
}

export function isSignedByOneOf(
  keys: readonly PublicKey[],
  statement: object,
  signature: ChangeSpec['signature'],
): boolean {
  const key = keys.find(({ keyId }) => keyId === signature?.keyId);
  return !!key && !!signature && checkPasses(() => isSignedBy(key.publicKey, statement, signature));
}

/** The pinned key, and each later one that a trusted key has endorsed. `keys` are oldest first. */
export function trustedKeys(keys: readonly PublicKey[], pinned: string): PublicKey[] {
  const trusted: PublicKey[] = [];
  for (const key of keys) {
    const { keyId, publicKey, endorsement } = key;
    if (publicKey === pinned || isSignedByOneOf(trusted, { keyId, publicKey }, endorsement)) trusted.push(key);
  }
  if (trusted.length > 0) return trusted;
  throw new HeadwaterError(
    'unavailable',
    `The server does not have the signing key that ${CONFIG_FILE} pins, so none of its specs can be trusted. ` +
      'If its admin confirms that it was set up anew, run "headwater subscribe --trust-new-key".',
  );
}

function objectionTo(spec: ChangeSpec, keys: readonly PublicKey[]): string | undefined {
  const parsed = changeSpecSchema.safeParse(spec);
  if (!parsed.success) return `It is not a ChangeSpec that this version can read: ${describeIssues(parsed.error)}.`;
  if (!checkPasses(() => digestOf(spec) === spec.digest)) return 'Its content does not match its digest.';
  // Only a review is signed.
  if (spec.status === 'draft' || checkPasses(() => hasValidSignature(spec, keys))) return undefined;
  if (!spec.signature) return 'It claims to be reviewed, and has no signature.';
  const isKnown = keys.some(({ keyId }) => keyId === spec.signature?.keyId);
  return isKnown ? 'Its signature is wrong.' : 'It is signed by a key that does not descend from the pinned one.';
}

/** `received` is the server's JSON, which has not been validated. */
export function sortByTrust(received: readonly ChangeSpec[], keys: readonly PublicKey[]): SortedSpecs {
  const sorted: SortedSpecs = { specs: [], untrusted: [] };
  for (const spec of received) {
    const reason = objectionTo(spec, keys);
    if (reason) sorted.untrusted.push({ id: String(spec?.id), provider: String(spec?.provider), reason });
    else sorted.specs.push(spec);
  }
  return sorted;
}
