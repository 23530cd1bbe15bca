// A client of Headwater's own API.
import { type ErrorKind, HeadwaterError } from '../schema/errors.ts';
import type { Current } from '../schema/resources/feed.ts';
import type { Page } from '../schema/resources/fields.ts';
import type { HttpClient } from './http.ts';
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

export interface CallOptions {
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

export function serviceClient(http: Pick<HttpClient, 'fetcher'>, url: string, token: string | undefined) {
  const base = baseUrl(url, "The server's URL");
  const send = http.fetcher({ trustOrigin: base.href, timeoutMs: TIMEOUT_MS, maxBytes: MAX_BYTES });
  const notHeadwater = (what: string) =>
    new HeadwaterError('unavailable', `${publicUrl(base)} answered ${what}. Is it a Headwater server, and is it up?`);

  /** The answer, if it is a success. Otherwise throws with the server's own explanation. */
  async function request(
    method: string,
    path: string,
    { query = {}, body, signal }: CallOptions = {},
  ): Promise<Response> {
    const target = new URL(path.slice(1), base);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) target.searchParams.set(name, String(value));
    const raw = body instanceof Uint8Array;
    const response = await send(target, {
      method,
      signal,
      body: raw || body === undefined ? body : JSON.stringify(body),
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': raw ? 'application/octet-stream' : 'application/json' }),
      },
    });
    if (response.ok) return response;
    if (!response.headers.get('content-type')?.includes('problem+json'))
      throw notHeadwater(`with status ${response.status}`);
    const { detail } = (await response.json()) as { detail: string };
    throw new HeadwaterError(KINDS[response.status] ?? 'unavailable', detail);
  }

  async function call<Answer>(method: string, path: string, options?: CallOptions): Promise<Answer> {
    const response = await request(method, path, options);
    if (response.status === 204) return undefined as Answer;
    return (await response
      .json()
      .catch(() => Promise.reject(notHeadwater('with something other than JSON')))) as Answer;
  }

  return {
    url: base.href.slice(0, -1),
    request,
    call,
    get: <Answer>(path: string, query?: Query) => call<Answer>('GET', path, { query }),
    post: <Answer>(path: string, body?: unknown) => call<Answer>('POST', path, { body }),
    patch: <Answer>(path: string, body: unknown) => call<Answer>('PATCH', path, { body }),
    delete: (path: string) => call<void>('DELETE', path),

    /** `/v1/feed/current`, with the specs of all its pages. */
    async current(): Promise<Current> {
      const current = await call<Current>('GET', '/v1/feed/current');
      while (current.next) {
        const page = await call<Current>('GET', '/v1/feed/current', { query: { page: current.next } });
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
