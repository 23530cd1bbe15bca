import type { Library } from '../library.ts';

export const needle: Library = {
  id: 'needle',
  ecosystem: 'npm',
  packages: /^needle$/,
  http: { callee: /^needle$/i },
  shim: (runtime) => async (method: string, url: unknown, data?: unknown) => {
    const body = /^p/i.test(method) ? JSON.stringify(runtime.concrete(data)) : undefined;
    const answer = await fetch(String(url), { method: method.toUpperCase(), body });
    return { statusCode: answer.status, body: await answer.json() };
  },
};
