import type { Library } from '../library.ts';
import type { Members, Runtime } from '../runtime.ts';

function functions(runtime: Runtime): object {
  const same = (handler: unknown) => handler;
  const getHeader = (_: unknown, name: string) => runtime.sent().headers[name.toLowerCase()];
  return {
    defineEventHandler: same,
    eventHandler: same,
    readRawBody: async () => runtime.sent().body,
    readBody: async () => runtime.parsedBody(),
    getHeader,
    getRequestHeader: getHeader,
    getHeaders: () => runtime.sent().headers,
    getQuery: () => runtime.standIn('request.query'),
    createError: (details: Members) => runtime.earlyResponse(Number(details.statusCode ?? details.status ?? 500)),
    useRuntimeConfig: () => runtime.standIn('argument.config'),
  };
}

/** Also Nuxt and Nitro, which offer its functions without an import. */
export const h3: Library = {
  id: 'h3',
  ecosystem: 'npm',
  packages: /^h3$/,
  exports: [
    {
      file: /(?:^|\/)server(?:\/routes)?(\/.*?)(?:\/index)?(?:\.[a-z]+)?\.[cm]?[jt]s$|\.[cm]?[jt]s$/,
      name: /^default$/,
      text: /\b(defineE|e)ventHandler\(/,
    },
  ],
  shim: functions,
  globals: functions,
  exchange: ({ request }) => ({ request: { node: request } }),
};
