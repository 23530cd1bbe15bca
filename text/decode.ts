import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';

const CHARSET = /\bcharset=["']?([\w-]+)/i;
/** An XML declaration's or a page's own. */
const DECLARATION = /^\s*(?:<\?xml[^>]*\bencoding|<[!h][\s\S]*?<meta[^>]*\bcharset)=["']?(?!utf-16)([\w-]+)/i;

/**
 * Bytes as text. A byte order mark decides the encoding, then the declared `charset`, and otherwise it is UTF-8.
 * As in a browser, a name that is no encoding's declares nothing.
 */
export function decodeText(bytes: Uint8Array, charset = ''): string {
  return legacyHookDecode(bytes, normalizeEncoding(charset) ?? undefined);
}

/**
 * A page, feed or other text from the web, whose charset is declared by its `Content-Type` or else in its first lines.
 * One that declares UTF-16 in single bytes is not in UTF-16.
 */
export function decodeDocument(bytes: Uint8Array, contentType = ''): string {
  const declared = CHARSET.exec(contentType) ?? DECLARATION.exec(decodeText(bytes.subarray(0, 1024)));
  return decodeText(bytes, declared?.[1]);
}

/** A stored document, with the `charset` that its citation gives. */
export function decodeCited(bytes: Uint8Array, charset?: string): string {
  return charset ? decodeText(bytes, charset) : decodeDocument(bytes);
}

/** The encoding that an HTTP answer declares, to keep beside its bytes. Undefined for UTF-8, which needs no saying. */
export function charsetOf({ headers }: { headers: Record<string, unknown> }): string | undefined {
  const encoding = normalizeEncoding(CHARSET.exec(String(headers['content-type']))?.[1] ?? '');
  return encoding && encoding !== 'utf-8' ? encoding : undefined;
}
