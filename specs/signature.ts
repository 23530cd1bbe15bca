// Ed25519 signatures on reviews, and the chain by which each signing key vouches for the next.
import { createPublicKey, generateKeyPairSync, type KeyObject, sign, verify } from 'node:crypto';
import { promisify } from 'node:util';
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

/** Reading a key takes as long as checking a signature, and most signatures are by the same key as the last. */
let lastKey: { text: string; key: KeyObject } | undefined;

function argumentsOfVerify(text: string, statement: object, signature: Signature) {
  if (lastKey?.text !== text)
    lastKey = { text, key: createPublicKey({ key: Buffer.from(text, 'base64'), format: 'der', type: 'spki' }) };
  return [null, Buffer.from(canonicalJson(statement)), lastKey.key, Buffer.from(signature.value, 'base64')] as const;
}

export function isSignedBy(publicKey: string, statement: object, signature: Signature): boolean {
  return verify(...argumentsOfVerify(publicKey, statement, signature));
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

function argumentsForReview(review: Review, keys: readonly PublicKey[]) {
  const { signature } = review;
  const key = keys.find(({ keyId }) => keyId === signature?.keyId);
  return signature && key && argumentsOfVerify(key.publicKey, reviewStatement(review, key.keyId), signature);
}

/** Whether one of `keys` signed this review. The digest is checked against the content separately, by `digestOf`. */
export function hasValidSignature(review: Review, keys: readonly PublicKey[]): boolean {
  const given = argumentsForReview(review, keys);
  return !!given && verify(...given);
}

/** As `hasValidSignature`, on another thread, so that many can be checked at once. */
export async function checkSignature(review: Review, keys: readonly PublicKey[]): Promise<boolean> {
  const given = argumentsForReview(review, keys);
  return !!given && promisify(verify)(...given);
}
