// Libraries whose results an application depends on, so that a stand-in would stop it or hide a value.
import { among } from '../conditions.ts';
import { applicationEnv } from '../environment.ts';
import { pathOf } from '../record.ts';
import { concrete, standIn } from '../stand-in.ts';
import { type Bag, type Callable, isObject } from '../trace.ts';

/** Any schema, which accepts any value: the inputs are made up, and would fail real validation. */
function schema(): unknown {
  const success = (data: unknown) => ({ success: true, data, output: data });
  const validators: Bag = {
    // Zod gives the value to a schema; Valibot gives both to a function.
    parse: (...values: unknown[]) => values.find((value) => value !== proxy),
    parseAsync: async (value: unknown) => value,
    safeParse: (...values: unknown[]) => success(values.find((value) => value !== proxy)),
    safeParseAsync: async (value: unknown) => success(value),
    validateAsync: async (value: unknown) => value,
    validateSync: (value: unknown) => value,
    validate: (value: unknown) => Object.assign(Promise.resolve(value), { value }),
    ZodError: class extends Error {},
    [Symbol.iterator]: () => [].values(),
    [Symbol.toPrimitive]: () => 'schema',
  };
  const proxy: unknown = new Proxy(Object.bind(null), {
    get: (_, key) =>
      key in validators ? validators[key] : typeof key === 'symbol' || key === 'then' ? undefined : proxy,
    has: () => true,
    apply: () => proxy,
  });
  return proxy;
}

interface AxiosOptions {
  url?: string;
  method?: string;
  baseURL?: string;
  headers?: Record<string, string>;
  params?: Record<string, string>;
  data?: unknown;
  validateStatus?: (status: number) => boolean;
}

async function sendAsAxios(options: AxiosOptions): Promise<unknown> {
  const { url = '', baseURL = '', method = 'get', params, data, validateStatus } = concrete(options) as AxiosOptions;
  const address = /^https?:/.test(url) ? url : `${baseURL.replace(/\/$/, '')}/${url.replace(/^\//, '')}`;
  const query = params ? `${address.includes('?') ? '&' : '?'}${new URLSearchParams(params)}` : '';
  const body = isObject(data) && !(data instanceof URLSearchParams) ? JSON.stringify(data) : (data as string);
  const answer = await fetch(address + query, { method: method.toUpperCase(), body });
  const { status } = answer;
  const isJson = answer.headers.get('content-type')?.includes('json');
  const response = {
    status,
    headers: Object.fromEntries(answer.headers),
    data: await (isJson ? answer.json() : answer.text()),
  };
  if (validateStatus?.(status) ?? status < 400) return response;
  throw Object.assign(new Error(`Request failed with status code ${status}`), { isAxiosError: true, response, status });
}

function axios(defaults: AxiosOptions = {}): object {
  const send = (first: string | AxiosOptions, options?: AxiosOptions) =>
    sendAsAxios({ ...defaults, ...(typeof first === 'string' ? { url: first } : first), ...options });
  const reading = ['get', 'delete', 'head'].map((method) => [
    method,
    (url: string, options?: AxiosOptions) => send(String(url), { ...options, method }),
  ]);
  const writing = ['post', 'put', 'patch'].map((method) => [
    method,
    (url: string, data: unknown, options?: AxiosOptions) => send(String(url), { ...options, method, data }),
  ]);
  const isAxiosError = (error: Bag) => error.isAxiosError === true;
  return Object.assign(send, Object.fromEntries([...reading, ...writing]), {
    request: send,
    create: axios,
    isAxiosError,
  });
}

/** Ky and Got: a promise of the response that also has `json()`. */
function jsonClient(defaults: Bag = {}): object {
  const send = (url: unknown, options: Bag = {}) => {
    const {
      prefixUrl,
      searchParams,
      responseType,
      method,
      json,
      body = json && JSON.stringify(json),
    } = { ...defaults, ...options };
    const address = prefixUrl ? `${String(prefixUrl).replace(/\/$/, '')}/${url}` : String(url);
    const query = searchParams ? `?${new URLSearchParams(concrete(searchParams) as string)}` : '';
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
    (url: unknown, options?: Bag) => send(url, { ...options, method }),
  ]);
  return Object.assign(send, Object.fromEntries(methods), { create: jsonClient, extend: jsonClient });
}

/** Verifies nothing, as the harness signed the delivery itself. */
class Webhook {
  verify(body: unknown): unknown {
    return JSON.parse(String(body));
  }
}

function envValidator(): object {
  return { createEnv: applicationEnv, cleanEnv: applicationEnv, env: applicationEnv() };
}

function get(root: unknown, path: string | string[], fallback?: unknown): unknown {
  if (pathOf(root) !== undefined) return standIn(`${pathOf(root)}.${path}`);
  const keys = Array.isArray(path) ? path : path.split(/[.[\]]+/).filter(Boolean);
  const found = keys.reduce((value, key) => (value as Bag | undefined)?.[key], root);
  return found === undefined ? fallback : found;
}

const LODASH = {
  get,
  isNil: (value: unknown) => value === null || value === undefined,
  memoize: (action: Callable) => action,
};

function matches(pattern: unknown, value: unknown): boolean {
  if (!isObject(pattern)) return pattern === value;
  if (typeof pattern === 'function') return Boolean((pattern as Callable)(value));
  return isObject(value) && Object.entries(pattern).every(([key, part]) => matches(part, value[key]));
}

/** Ts-pattern, for literals and objects of them. Its other patterns are stand-ins, which match anything. */
function match(value: unknown, found?: { result: unknown }): object {
  const branch = (...values: unknown[]) => {
    const handler = values.pop() as Callable;
    among(value, 'value', () => values);
    const isTaken = !found && values.some((pattern) => matches(pattern, value));
    return match(value, isTaken ? { result: handler(value) } : found);
  };
  const otherwise = (fallback?: Callable) => (found ? found.result : fallback?.(value));
  return {
    with: branch,
    when: branch,
    returnType: () => match(value),
    otherwise,
    exhaustive: otherwise,
    run: otherwise,
  };
}

export const LIBRARIES: [RegExp, () => object][] = [
  [/^(zod(\/.*)?|valibot|yup|joi)$/, () => schema() as object],
  [/^axios$/, () => axios()],
  [/^(ky|got)$/, () => jsonClient()],
  [/^(node-fetch|cross-fetch|isomorphic-(un)?fetch|undici)$/, () => Object.assign(fetch.bind(null), { fetch })],
  [/^(svix|standardwebhooks)$/, () => ({ Webhook })],
  [/^(@t3-oss\/env-.*|envalid|\$env\/dynamic\/.*|cloudflare:workers)$/, envValidator],
  [/^(\$env\/static\/.*|astro:env\/.*)$/, () => new Proxy(applicationEnv(), { has: (_, key) => key !== 'default' })],
  [/^ts-pattern$/, () => ({ match })],
  [/^lodash(-es)?$/, () => LODASH],
];
