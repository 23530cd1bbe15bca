import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** RFC 8785 JSON: the same text for the same value, whatever the order of its keys. */
export function canonicalJson(value: object): string {
  return canonicalize(value) as string;
}
