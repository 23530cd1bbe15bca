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

export interface CallOptions extends Omit<GetOptions, 'validators'> {
  method: string;
  body?: Uint8Array | string;
}

export interface Reply extends Pick<Download, 'url' | 'headers' | 'bytes'> {
  status: number;
}

type FetchOptions = Pick<GetOptions, 'trustOrigin' | 'timeoutMs' | 'maxBytes'>;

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

const BODILESS_STATUSES = new Set([204, 205, 304]);

async function fetchWith(call: HttpClient['call'], request: Request, options?: FetchOptions): Promise<Response> {
  const { url, status, headers, bytes } = await call(request.url, {
    ...options,
    method: request.method,
    headers: Object.fromEntries(request.headers),
    body: request.body ? new Uint8Array(await request.arrayBuffer()) : undefined,
    signal: request.signal,
  });
  const { 'content-encoding': _encoding, 'content-length': _length, ...kept } = headers;
  const init = { status, headers: kept as Record<string, string> };
  return Object.defineProperty(new Response(BODILESS_STATUSES.has(status) ? null : bytes, init), 'url', { value: url });
}

export function createHttpClient(settings: NetworkSettings): HttpClient {
  let loading: Promise<Requests> | undefined;
  const load = () => {
    loading ??= import('./requests.ts').then(({ createRequests }) => createRequests(settings));
    return loading;
  };
  const call: HttpClient['call'] = async (url, options) =>
    (await import('./call.ts')).call(url, options, settings.env, async (exchange) => (await load()).send(exchange));
  return {
    get: async (url, options = {}) => (await load()).get(url, options),
    post: async (url, body, options = {}) => (await load()).post(url, body, options),
    call,
    fetcher: (options) => async (input, init) => fetchWith(call, new Request(input, init), options),
    check: async (url) => (await load()).check(url),
    close: async () => (await loading?.catch(() => undefined))?.close(),
  };
}
