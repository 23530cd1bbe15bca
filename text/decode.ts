import { legacyHookDecode } from '@exodus/bytes/encoding.js';

/** Bytes as text. A byte order mark decides the encoding, then the declared `charset`, and otherwise it is UTF-8. */
export function decodeText(bytes: Uint8Array, charset?: string): string {
  return legacyHookDecode(bytes, charset);
}
