// The one HTTP client. Cheap to create: the rest loads with the first request.
import type { ResponseHeaders } from './errors.ts';
import type { Requests } from './requests.ts';
import type { NetworkSettings } from './transport.ts';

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

export type FetchOptions = Pick<GetOptions, 'trustOrigin' | 'timeoutMs' | 'maxBytes'>;

/** Failures are `HttpError`s, except that an aborted request throws its signal's reason. */
export interface HttpClient {
  /** Follows redirects, takes turns with other requests to the origin, and retries briefly. Throws unless 2xx or 304. */
  get(url: string, options?: GetOptions): Promise<Download>;
  /** One attempt that follows no redirect and waits for no other request. Any status is an answer. */
  post(url: string, body: Uint8Array | string, options?: RequestOptions): Promise<Receipt>;
  /** A `fetch` for libraries, with the guard, the proxy and the limits. It does not retry or stream. */
  fetcher(options?: FetchOptions): typeof fetch;
  /** Throws if the guard would refuse this URL now. Sends nothing. */
  check(url: string): Promise<void>;
  close(): Promise<void>;
}

export function createHttpClient(settings: NetworkSettings): HttpClient {
  let loading: Promise<Requests> | undefined;
  const load = () => {
    loading ??= import('./requests.ts').then(({ createRequests }) => createRequests(settings));
    return loading;
  };
  return {
    get: async (url, options = {}) => (await load()).get(url, options),
    post: async (url, body, options = {}) => (await load()).post(url, body, options),
    fetcher: (options) => async (input, init) => (await load()).fetch(new Request(input, init), options ?? {}),
    check: async (url) => (await load()).check(url),
    close: async () => (await loading?.catch(() => undefined))?.close(),
  };
}
