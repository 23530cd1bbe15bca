// Packages of which one fact is known, a row each.
import type { Library } from '../library.ts';

/** Verifies nothing, as the harness signed the delivery itself. */
class Webhook {
  verify(body: unknown): unknown {
    return JSON.parse(String(body));
  }
}

export const SMALL_PACKAGES: Library[] = [
  { id: 'svix', ecosystem: 'npm', packages: /^(svix|standardwebhooks)$/, shim: () => ({ Webhook }) },
  {
    id: 'typed-settings',
    ecosystem: 'npm',
    packages: /^(@t3-oss\/env-.*|envalid|cloudflare:workers)$/,
    shim: ({ env }) => ({ createEnv: env, cleanEnv: env, env: env() }),
  },
  {
    id: 'astro',
    ecosystem: 'npm',
    packages: /^astro:env\//,
    shim: ({ env }) => new Proxy(env(), { has: (_, key) => key !== 'default' }),
  },
  {
    id: 'trpc',
    ecosystem: 'npm',
    // A procedure takes `{ input }`, whose members are then the request's.
    exchange: ({ request }) => ({ request: { input: request } }),
  },
  {
    id: 'await-to-js',
    ecosystem: 'npm',
    packages: /^await-to-js$/,
    functions: [[/^await-to-js(\.to)?$/, 'errorAndResult']],
    shim() {
      const to = (promise: unknown) =>
        Promise.resolve(promise).then(
          (value) => [null, value],
          (error) => [error],
        );
      return Object.assign(to, { to });
    },
  },
  { id: 'qs', ecosystem: 'npm', functions: [[/^qs\.stringify$/, 'form']] },
  { id: 'urllib', ecosystem: 'pypi', http: { callee: /^urlopen$/ } },
];
