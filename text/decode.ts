const decoder = new TextDecoder();

/** UTF-8, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}
