import type { Library } from '../library.ts';

/** The standard itself: the client with its polyfills, and the handlers of Deno, Bun and Cloudflare's workers. */
export const webFetch: Library = {
  id: 'fetch',
  ecosystem: 'npm',
  packages: /^((node-|cross-|isomorphic-(un)?)?fetch|undici)$/,
  router: { serves: ['serve'] },
  exports: [{ file: /\.[cm]?[jt]sx?$/, name: /^(default\.fetch|GET|POST|PUT|PATCH|DELETE|onRequest\w*)$/ }],
  http: { isEnvelope: true },
  shim: () => Object.assign(fetch.bind(null), { fetch }),
  exchange: ({ request }) => ({ request: { request }, response: { params: request.params } }),
};
