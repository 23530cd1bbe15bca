import type { Library } from '../library.ts';

export const express: Library = {
  id: 'express',
  ecosystem: 'npm',
  packages: /express/,
  router: { mention: /\bexpress/i, isDefault: true, serves: ['createServer', 'onRequest'] },
  exports: [{ file: /\.[cm]?[jt]s$/, name: /./, parameters: /^_?req(uest)?,_?res(ponse)?\b/ }],
  exchange({ request, response, send, setStatus, redirect, recordCall }, runtime) {
    const headers = runtime.headers();
    const recorded =
      (name: string) =>
      (...values: unknown[]) => {
        recordCall(`response.${name}`, values);
        return response;
      };
    return {
      request: {
        res: response,
        originalUrl: request.path,
        header: (name?: string) => (name === undefined ? runtime.sent().headers : headers[name]),
        get: (name: string) => headers[name] ?? runtime.valueAt(`request.${name}`),
      },
      response: {
        ...Object.fromEntries(['set', 'header', 'cookie'].map((name) => [name, recorded(name)])),
        type: () => response,
        contentType: () => response,
        status: setStatus,
        redirect,
        send: (body: unknown) => send(body),
        json: (body: unknown) => send(body),
        sendStatus: (status: number) => send(null, status),
        render: (view: unknown, data: unknown) => send({ view, data }),
      },
    };
  },
};
