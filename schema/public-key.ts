import type { ChangeSpec } from './changespec.ts';

/** A key that signs reviews, as the service stores and publishes it. */
export interface PublicKey {
  keyId: string;
  algorithm: 'Ed25519';
  /** SPKI, in base64. */
  publicKey: string;
  createdAt: string;
  /** The previous key's signature over this key's `{keyId, publicKey}`. */
  endorsement?: ChangeSpec['signature'];
}
