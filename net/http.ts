// What the HTTP client takes and gives.
import type { ResponseHeaders } from './errors.ts';

/** What a conditional request sends back. Either may change without the other. */
export interface Validators {
  etag?: string;
  lastModified?: string;
}

export interface RequestOptions {
  headers?: Record<string, string>;
  /** A URL that the user typed or configured. Its origin may be private; a redirect elsewhere is guarded as usual. */
  trustOrigin?: string;
  /** For each attempt, from connecting to the last byte. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface GetOptions extends RequestOptions {
  /** From the last answer, to make the request conditional. */
  validators?: Validators;
  /** After decompression. */
  maxBytes?: number;
}

export interface Download {
  /** Where the bytes came from after redirects, without credentials. */
  url: string;
  /** The validators still match, and `bytes` is empty. */
  notModified: boolean;
  bytes: Uint8Array;
  headers: ResponseHeaders;
  validators: Validators;
}

export interface Receipt {
  status: number;
  headers: ResponseHeaders;
  /** The start of the answer's body. */
  text: string;
  retryAfterMs?: number;
}

export interface CallOptions extends Omit<GetOptions, 'validators'> {
  method: string;
  body?: Uint8Array | string;
}

export interface Reply extends Pick<Download, 'url' | 'headers' | 'bytes'> {
  status: number;
}

export type FetchOptions = Pick<GetOptions, 'trustOrigin' | 'timeoutMs' | 'maxBytes'>;

/** Failures are `HttpError`s, except that an aborted request throws its signal's reason. */
export interface HttpClient {
  /** Follows redirects, takes turns with other requests to the origin, and retries briefly. Throws unless 2xx or 304. */
  get(url: string, options?: GetOptions): Promise<Download>;
  /** One attempt that follows no redirect and waits for no other request. Any status is an answer. */
  post(url: string, body: Uint8Array | string, options?: RequestOptions): Promise<Receipt>;
  /** Any method, with the guard, the proxy and the limits. It follows redirects and does not retry. Any status is an answer. */
  call(url: string, options: CallOptions): Promise<Reply>;
  /** `call` as a `fetch`, for libraries. It does not stream. */
  fetcher(options?: FetchOptions): typeof fetch;
  /** Throws if the guard would refuse this URL now. Sends nothing. */
  check(url: string): Promise<void>;
  close(): Promise<void>;
}
