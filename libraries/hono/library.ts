import type { Library } from '../library.ts';
import type { AnyFunction, Members } from '../runtime.ts';

export const hono: Library = {
  id: 'hono',
  ecosystem: 'npm',
  packages: /^@?hono\b/,
  router: { mention: /\bhono/i },
  effects: { response: /^c\./ },
  shim: (runtime, specifier) => (specifier === 'hono/adapter' ? { env: runtime.env } : undefined),
  // The context stands for `c.req` too: with no argument a method reads the request, and with one it answers.
  exchange({ request, send, setStatus, redirect }, runtime) {
    const { json, text, get } = request as Record<'json' | 'text' | 'get', AnyFunction>;
    const query = request.query as Members;
    const variables = new Map<unknown, unknown>();
    const answerOr =
      (read: AnyFunction) =>
      (...values: unknown[]) =>
        values.length > 0 ? send(...values) : read();
    return {
      request: {
        req: request,
        raw: request,
        json: answerOr(json),
        text: answerOr(text),
        html: answerOr(text),
        status: setStatus,
        redirect,
        env: runtime.env(),
        query: new Proxy((name: string) => query[name], { get: (_, key) => query[key] }),
        param: (name: string) => runtime.valueAt(`request.params.${name}`),
        valid: runtime.parsedBody,
        get: (name: string) => variables.get(name) ?? get(name),
        set: (name: unknown, value: unknown) => variables.set(name, value),
      },
    };
  },
};
