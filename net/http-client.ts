// The one HTTP client. Cheap to create: the rest loads with the first request.
import type { FetchOptions, HttpClient } from './http.ts';
import type { Requests } from './requests.ts';
import type { NetworkSettings } from './transport.ts';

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
