// What the HTTP client does around single exchanges: redirects, turns and retries.
import { setMaxListeners } from 'node:events';
import { ACCEPT_ENCODING, MAX_BYTES, readBody, readExcerpt } from './body.ts';
import { wait, withDeadline } from './deadline.ts';
import { asHttpError, failureOfStatus, HttpError } from './errors.ts';
import { isTrusted, parseUrl } from './exchange.ts';
import type { Download, GetOptions, Receipt, RequestOptions, Validators } from './http.ts';
import { createPoliteness } from './politeness.ts';
import { ReceiptReader } from './receipt.ts';
import { followRedirects } from './redirects.ts';
import { createTransport, type NetworkSettings } from './transport.ts';
import { publicUrl } from './urls.ts';

const POST_TIMEOUT_MS = 15_000;
const IDLE_MS = 30_000;
/** Enough to ride out a blip. Longer waits belong to the job queue, which reads `retryAfterMs`. */
const RETRY_DELAYS_MS = [100, 400];
const LONGEST_RETRY_AFTER_MS = 5000;

export type Requests = ReturnType<typeof createRequests>;

function lowerCased(headers: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

function conditionsOf({ etag, lastModified }: Validators = {}): Record<string, string> {
  return { ...(etag && { 'if-none-match': etag }), ...(lastModified && { 'if-modified-since': lastModified }) };
}

function isWorthRetrying(error: unknown): error is HttpError {
  if (!(error instanceof HttpError) || error.kind !== 'unavailable' || error.reason === 'timeout') return false;
  if (error.retryAfterMs === undefined) return error.status !== 429;
  return error.retryAfterMs <= LONGEST_RETRY_AFTER_MS;
}

export function createRequests(settings: NetworkSettings) {
  const transport = createTransport(settings);
  const politeness = createPoliteness();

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
        transport.send({ ...hop, trusted: isTrusted(hop.url, options), idleMs: IDLE_MS, signal }),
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

    async check(text: string): Promise<void> {
      const url = parseUrl(text, 'this URL');
      await transport.check(url).catch((error) => Promise.reject(asHttpError(url.origin, error)));
    },

    send: transport.send,
    close: transport.close,
  };
}
