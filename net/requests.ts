// What the HTTP client does around single exchanges: redirects, turns and retries.
import { setMaxListeners } from 'node:events';
import { ACCEPT_ENCODING, MEBIBYTE, readBody, readExcerpt } from './body.ts';
import { wait, withDeadline } from './deadline.ts';
import { asHttpError, failureOfStatus, HttpError } from './errors.ts';
import type { Download, FetchOptions, GetOptions, Receipt, RequestOptions, Validators } from './http.ts';
import { createPoliteness } from './politeness.ts';
import { ReceiptReader } from './receipt.ts';
import { followRedirects, type Hop } from './redirects.ts';
import { type Answer, createTransport, type NetworkSettings } from './transport.ts';
import { publicUrl, webUrl } from './urls.ts';

const MAX_BYTES = 64 * MEBIBYTE;
const POST_TIMEOUT_MS = 15_000;
const IDLE_MS = 30_000;
/** Enough to ride out a blip. Longer waits belong to the job queue, which reads `retryAfterMs`. */
const RETRY_DELAYS_MS = [100, 400];
const LONGEST_RETRY_AFTER_MS = 5000;
const BODILESS_STATUSES = new Set([204, 205, 304]);

export type Requests = ReturnType<typeof createRequests>;

function parseUrl(text: string, shown = text): URL {
  const url = webUrl(text);
  if (!url) throw new HttpError(publicUrl(shown), { reason: 'url', problem: 'it is not an http or https URL' });
  return url;
}

function lowerCased(headers: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

function conditionsOf({ etag, lastModified }: Validators = {}): Record<string, string> {
  return { ...(etag && { 'if-none-match': etag }), ...(lastModified && { 'if-modified-since': lastModified }) };
}

function isTrusted(url: URL, { trustOrigin }: RequestOptions): boolean {
  return trustOrigin !== undefined && webUrl(trustOrigin)?.origin === url.origin;
}

function isWorthRetrying(error: unknown): error is HttpError {
  if (!(error instanceof HttpError) || error.kind !== 'unavailable' || error.reason === 'timeout') return false;
  if (error.retryAfterMs === undefined) return error.status !== 429;
  return error.retryAfterMs <= LONGEST_RETRY_AFTER_MS;
}

export function createRequests(settings: NetworkSettings) {
  const transport = createTransport(settings);
  const politeness = createPoliteness();

  function send(hop: Hop, options: RequestOptions, signal: AbortSignal, idleMs = 0): Promise<Answer> {
    return transport.send({ ...hop, trusted: isTrusted(hop.url, options), idleMs, signal });
  }

  function download(url: URL, options: GetOptions): Promise<Download> {
    const conditions = conditionsOf(options.validators);
    const headers = {
      accept: '*/*',
      'accept-encoding': ACCEPT_ENCODING,
      ...conditions,
      ...lowerCased(options.headers),
    };
    return withDeadline(publicUrl(url), options, async (signal) => {
      const answer = await followRedirects({ url, method: 'GET', headers }, (hop) =>
        send(hop, options, signal, IDLE_MS),
      );
      const notModified = answer.status === 304 && Object.keys(conditions).length > 0;
      if (answer.status >= 300) {
        const failure = failureOfStatus(answer.status, answer.headers, await readExcerpt(answer));
        if (failure.retryAfterMs) politeness.pause(url.origin, failure.retryAfterMs);
        if (!notModified) throw new HttpError(publicUrl(url), failure);
      }
      // Some servers label a .tgz file as gzip-encoded. Whoever asks for `identity` wants the file as it is.
      const decode = headers['accept-encoding'] !== 'identity';
      const bytes = notModified ? new Uint8Array() : await readBody(answer, options.maxBytes ?? MAX_BYTES, { decode });
      const kept = notModified ? options.validators : undefined;
      const { etag = kept?.etag, 'last-modified': lastModified = kept?.lastModified } = answer.headers;
      return { url: answer.url, notModified, bytes, headers: answer.headers, validators: { etag, lastModified } };
    });
  }

  return {
    async get(text: string, options: GetOptions): Promise<Download> {
      const url = parseUrl(text);
      const { signal } = options;
      if (signal) setMaxListeners(0, signal);
      const attempt = () => politeness.inTurn(url.origin, signal, () => download(url, options));
      for (const delay of RETRY_DELAYS_MS) {
        try {
          return await attempt();
        } catch (error) {
          if (!isWorthRetrying(error)) throw error;
          await wait(Math.max(delay, error.retryAfterMs ?? 0), signal);
        }
      }
      return attempt();
    },

    post(text: string, body: Uint8Array | string, options: RequestOptions): Promise<Receipt> {
      // The path of a chat webhook is its secret, so errors name only the origin.
      const url = parseUrl(text, 'the receiver');
      const { signal, timeoutMs = POST_TIMEOUT_MS } = options;
      if (signal?.aborted) return Promise.reject(signal.reason);
      const headers = lowerCased(options.headers);
      return new Promise((resolve, reject) => {
        const reader = new ReceiptReader(resolve, reject, url.origin, timeoutMs, signal);
        transport
          .dispatch({ url, method: 'POST', headers, body, trusted: isTrusted(url, options), idleMs: 0 }, reader)
          .catch((error) => reader.cutOff(error));
      });
    },

    async fetch(request: Request, options: FetchOptions): Promise<Response> {
      const url = parseUrl(request.url);
      const body = request.body ? new Uint8Array(await request.arrayBuffer()) : undefined;
      const headers = { ...Object.fromEntries(request.headers), 'accept-encoding': ACCEPT_ENCODING };
      return withDeadline(publicUrl(url), { ...options, signal: request.signal }, async (signal) => {
        const answer = await followRedirects({ url, method: request.method, headers, body }, (hop) =>
          send(hop, options, signal),
        );
        const bytes = await readBody(answer, options.maxBytes ?? MAX_BYTES);
        const { 'content-encoding': _encoding, 'content-length': _length, ...kept } = answer.headers;
        const init = { status: answer.status, headers: kept as Record<string, string> };
        const response = new Response(BODILESS_STATUSES.has(answer.status) ? null : bytes, init);
        return Object.defineProperty(response, 'url', { value: answer.url });
      });
    },

    async check(text: string): Promise<void> {
      const url = parseUrl(text, 'this URL');
      await transport.check(url).catch((error) => Promise.reject(asHttpError(url.origin, error)));
    },

    close: transport.close,
  };
}
