import type { Library } from '../library.ts';
import type { Runtime } from '../runtime.ts';

/** A request is built by a chain of calls, and sent when it is awaited. */
function build(runtime: Runtime, method: string, address: unknown): object {
  const url = new URL(String(address));
  let body: string | undefined;
  const send = async () => {
    const answer = await fetch(url, { method: method.toUpperCase(), body });
    const response = { status: answer.status, ok: answer.ok, body: await answer.json().catch(() => ({})) };
    if (answer.ok) return response;
    throw Object.assign(new Error(answer.statusText), { status: answer.status, response });
  };
  const steps: Record<PropertyKey, (value: unknown) => void> = {
    query(fields) {
      for (const [name, value] of new URLSearchParams(fields as string)) url.searchParams.append(name, value);
    },
    send(fields) {
      body = typeof fields === 'string' ? fields : JSON.stringify(fields);
    },
  };
  const chain: object = new Proxy(steps, {
    get(_, key) {
      if (key === 'then' || key === 'catch')
        return (...handlers: unknown[]) => Reflect.apply(Promise.prototype[key], send(), handlers);
      return (value: unknown) => {
        steps[key]?.(runtime.concrete(value));
        return chain;
      };
    },
  });
  return chain;
}

export const superagent: Library = {
  id: 'superagent',
  ecosystem: 'npm',
  packages: /^superagent$/,
  http: { callee: /^superagent$/i, chains: ['set', 'query', 'send', 'auth', 'accept', 'type', 'timeout', 'retry'] },
  shim: (runtime) =>
    Object.fromEntries(
      ['get', 'post', 'put', 'patch', 'delete'].map((method) => [
        method,
        (url: unknown) => build(runtime, method, url),
      ]),
    ),
};
