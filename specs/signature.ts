// Ed25519 signatures on reviews, and the chain by which each signing key vouches for the next.
import { generateKeyPairSync, sign, verify } from 'node:crypto';
import { canonicalJson, sha256 } from '../platform/hash.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { PublicKey } from '../schema/public-key.ts';

export interface SigningKey {
  published: PublicKey;
  /** PKCS #8, in PEM. */
  privateKey: string;
}

type Signature = NonNullable<ChangeSpec['signature']>;
type Review = Pick<ChangeSpec, 'id' | 'revision' | 'digest' | 'status' | 'provenance' | 'signature'>;

export function signWith(key: SigningKey, statement: object): Signature {
  const value = sign(null, Buffer.from(canonicalJson(statement)), key.privateKey).toString('base64');
  return { keyId: key.published.keyId, value };
}

export function isSignedBy(publicKey: string, statement: object, signature: Signature): boolean {
  const key = { key: Buffer.from(publicKey, 'base64'), format: 'der', type: 'spki' } as const;
  return verify(null, Buffer.from(canonicalJson(statement)), key, Buffer.from(signature.value, 'base64'));
}

function reviewStatement({ id, revision, digest, status, provenance }: Review, keyId: string): object {
  return { id, revision, digest, status, verifiedBy: provenance.verifiedBy, verifiedAt: provenance.verifiedAt, keyId };
}

export function generateSigningKey(createdAt: string, previous?: SigningKey): SigningKey {
  const pair = generateKeyPairSync('ed25519');
  const publicKey = pair.publicKey.export({ type: 'spki', format: 'der' }).toString('base64');
  const keyId = sha256(publicKey).slice(0, 16);
  const endorsement = previous && signWith(previous, { keyId, publicKey });
  return {
    published: { keyId, algorithm: 'Ed25519', publicKey, createdAt, endorsement },
    privateKey: pair.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
  };
}

export function signReview(key: SigningKey, review: Review): Signature {
  return signWith(key, reviewStatement(review, key.published.keyId));
}

/** Whether one of `keys` signed this review. The digest is checked against the content separately, by `digestOf`. */
export function hasValidSignature(review: Review, keys: readonly PublicKey[]): boolean {
  const { signature } = review;
  const key = keys.find(({ keyId }) => keyId === signature?.keyId);
  return !!signature && !!key && isSignedBy(key.publicKey, reviewStatement(review, key.keyId), signature);
}
