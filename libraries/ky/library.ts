import type { Library } from '../library.ts';
import type { Members, Runtime } from '../runtime.ts';

/** Each request gives a promise of the response that also has `json()`. */
function client(runtime: Runtime, defaults: Members = {}): object {
  const send = (url: unknown, options: Members = {}) => {
    const {
      prefixUrl,
      searchParams,
      responseType,
      method,
      json,
      body = json && JSON.stringify(json),
    } = { ...defaults, ...options };
    const address = prefixUrl ? `${String(prefixUrl).replace(/\/$/, '')}/${url}` : String(url);
    const query = searchParams ? `?${new URLSearchParams(runtime.concrete(searchParams) as string)}` : '';
    const answer = fetch(address + query, { method: String(method ?? 'get').toUpperCase(), body: body as string }).then(
      async (response) => {
        if (!response.ok)
          throw Object.assign(new Error(`Request failed with status code ${response.status}`), { response });
        if (responseType !== 'json') return response;
        const parsed = await response.json();
        return { statusCode: response.status, body: parsed, json: () => parsed };
      },
    );
    return Object.assign(answer, { json: async () => (await answer).json() });
  };
  const methods = ['get', 'post', 'put', 'patch', 'delete'].map((method) => [
    method,
    (url: unknown, options?: Members) => send(url, { ...options, method }),
  ]);
  const create = (options?: Members) => client(runtime, { ...defaults, ...options });
  return Object.assign(send, Object.fromEntries(methods), { create, extend: create });
}

/** Also Got, which has the same options. */
export const ky: Library = {
  id: 'ky',
  ecosystem: 'npm',
  packages: /^(ky|got)$/,
  http: { callee: /^(ky|got)$/i, baseOptions: ['prefixUrl'] },
  shim: (runtime) => client(runtime),
};
