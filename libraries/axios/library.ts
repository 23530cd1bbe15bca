import type { Library } from '../library.ts';
import type { Runtime } from '../runtime.ts';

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
  const { url = '', baseURL = '', method = 'get', params, data, validateStatus } = options;
  const address = /^https?:/.test(url) ? url : `${baseURL.replace(/\/$/, '')}/${url.replace(/^\//, '')}`;
  const query = params ? `${address.includes('?') ? '&' : '?'}${new URLSearchParams(params)}` : '';
  const body =
    typeof data === 'object' && data && !(data instanceof URLSearchParams) ? JSON.stringify(data) : (data as string);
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

function client(runtime: Runtime, defaults: AxiosOptions = {}): object {
  const send = (first: string | AxiosOptions, options?: AxiosOptions) =>
    sendAsAxios(
      runtime.concrete({
        ...defaults,
        ...(typeof first === 'string' ? { url: first } : first),
        ...options,
      }) as AxiosOptions,
    );
  const reading = ['get', 'delete', 'head'].map((method) => [
    method,
    (url: string, options?: AxiosOptions) => send(String(url), { ...options, method }),
  ]);
  const writing = ['post', 'put', 'patch'].map((method) => [
    method,
    (url: string, data: unknown, options?: AxiosOptions) => send(String(url), { ...options, method, data }),
  ]);
  const isAxiosError = (error: { isAxiosError?: boolean }) => error.isAxiosError === true;
  return Object.assign(send, Object.fromEntries([...reading, ...writing]), {
    request: send,
    create: (options?: AxiosOptions) => client(runtime, options),
    isAxiosError,
  });
}

export const axios: Library = {
  id: 'axios',
  ecosystem: 'npm',
  packages: /^axios$/,
  http: { callee: /axios/i, isEnvelope: true, baseOptions: ['baseURL'] },
  effects: { http: /axios/ },
  shim: (runtime) => client(runtime),
};
