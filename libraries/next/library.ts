import type { Library } from '../library.ts';
import { responseBuilders } from '../responses.ts';
import type { Members, Runtime } from '../runtime.ts';

/** Older releases give the headers, and newer ones a promise of them. */
function eitherHeaders(headers: Members): Members {
  const promise = Promise.resolve(headers);
  return new Proxy(headers, { get: (_, key) => (key === 'then' ? promise.then.bind(promise) : headers[key]) });
}

const MODULES: Record<string, (runtime: Runtime) => object> = {
  server(runtime) {
    class NextResponse extends Response {
      readonly cookies = runtime.standIn('response.cookies');
    }
    return { NextResponse: Object.assign(NextResponse, responseBuilders(NextResponse)) };
  },
  headers: (runtime) => ({ headers: () => eitherHeaders(runtime.headers()) }),
  navigation: (runtime) => ({
    redirect(url: unknown) {
      throw runtime.earlyResponse(307, url);
    },
    notFound() {
      throw runtime.earlyResponse(404);
    },
  }),
};

export const nextJs: Library = {
  id: 'next',
  ecosystem: 'npm',
  packages: /^next(\/|$)/,
  exports: [
    { framework: 'next-route', file: /(?:^|\/)app(\/.*)?\/route\.\w+$/, name: /^[A-Z]+$/ },
    {
      framework: 'next-api',
      file: /(?:^|\/)pages(\/api\/.*?)(?:\/index)?\.\w+$|(?:^|\/)api\/.*\.[cm]?[jt]s$/,
      name: /^default$/,
    },
    {
      framework: 'next-action',
      file: /\.[jt]sx?$/,
      name: /^\w+$/,
      text: /^\s*['"]use server['"]/m,
      hasOwnArguments: true,
    },
  ],
  shim: (runtime, specifier) => MODULES[specifier.replace(/^next\/|\.js$/g, '')]?.(runtime),
  exchange: ({ url }) => ({ request: { nextUrl: url } }),
};
