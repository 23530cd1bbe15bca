// A client of Headwater's own API.
import { type ErrorKind, HeadwaterError } from '../platform/errors.ts';
import type { CurrentFeed } from '../schema/resources/feed.ts';
import type { Page } from '../schema/resources/fields.ts';
import { decodeText } from '../text/decode.ts';
import type { HttpClient, Reply } from './http.ts';
import { baseUrl, publicUrl } from './urls.ts';

const KINDS: Record<number, ErrorKind> = {
  400: 'input',
  401: 'unauthenticated',
  403: 'forbidden',
  404: 'not-found',
  409: 'conflict',
  413: 'input',
};
/** Beyond the longest long poll. */
const TIMEOUT_MS = 90_000;
const MAX_BYTES = 256 * 1024 * 1024;

type Query = Record<string, string | number | boolean | undefined>;

interface CallOptions {
  query?: Query;
  /** Bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
  signal?: AbortSignal;
}

export type ServiceClient = ReturnType<typeof serviceClient>;

/** A route with its variable parts escaped. */
export function apiPath(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function serviceClient(http: Pick<HttpClient, 'call'>, url: string, token: string | undefined) {
  const base = baseUrl(url, "The server's URL");
  const notHeadwater = (what: string) =>
    new HeadwaterError('unavailable', `${publicUrl(base)} answered ${what}. Is it a Headwater server, and is it up?`);

  function jsonOf<Answer>({ bytes }: Reply): Answer {
    try {
      return JSON.parse(decodeText(bytes));
    } catch {
      throw notHeadwater('with something other than JSON');
    }
  }

  /** The answer, if it is a success. Otherwise throws with the server's own explanation. */
  async function send(method: string, path: string, { query = {}, body, signal }: CallOptions = {}): Promise<Reply> {
    const target = new URL(path.slice(1), base);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) target.searchParams.set(name, String(value));
    const raw = body instanceof Uint8Array;
    const reply = await http.call(target.href, {
      trustOrigin: base.href,
      timeoutMs: TIMEOUT_MS,
      maxBytes: MAX_BYTES,
      method,
      signal,
      body: raw || body === undefined ? body : JSON.stringify(body),
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': raw ? 'application/octet-stream' : 'application/json' }),
      },
    });
    if (reply.status < 300) return reply;
    if (!reply.headers['content-type']?.includes('problem+json')) throw notHeadwater(`with status ${reply.status}`);
    throw new HeadwaterError(KINDS[reply.status] ?? 'unavailable', jsonOf<{ detail: string }>(reply).detail);
  }

  async function call<Answer>(method: string, path: string, options?: CallOptions): Promise<Answer> {
    const reply = await send(method, path, options);
    return reply.status === 204 ? (undefined as Answer) : jsonOf(reply);
  }

  return {
    url: base.href.slice(0, -1),
    /** For an answer that is not JSON. */
    request: async (method: string, path: string) => new Response((await send(method, path)).bytes),
    call,
    get: <Answer>(path: string, query?: Query) => call<Answer>('GET', path, { query }),
    post: <Answer>(path: string, body?: unknown) => call<Answer>('POST', path, { body }),
    patch: <Answer>(path: string, body: unknown) => call<Answer>('PATCH', path, { body }),
    delete: (path: string) => call<void>('DELETE', path),

    /** `/v1/feed/current`, with the specs of all its pages. */
    async current(): Promise<CurrentFeed> {
      const current = await call<CurrentFeed>('GET', '/v1/feed/current');
      while (current.next) {
        const page = await call<CurrentFeed>('GET', '/v1/feed/current', { query: { page: current.next } });
        current.specs.push(...page.specs);
        current.next = page.next;
      }
      return current;
    },

    /** Follows a list's cursor to its end, or until it has `most` items. */
    async list<Item>(path: string, query: Query = {}, most = Number.POSITIVE_INFINITY): Promise<Page<Item>> {
      const all: Page<Item> = { items: [], cursor: '' };
      while (all.cursor !== null && all.items.length < most) {
        const limit = Math.min(most - all.items.length, 500);
        const page: Page<Item> = await call('GET', path, { query: { ...query, limit, cursor: all.cursor } });
        all.items.push(...page.items);
        all.cursor = page.cursor;
      }
      return all;
    },
  };
}
