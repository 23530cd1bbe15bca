import type { Library } from '../library.ts';
import { responseBuilders } from '../responses.ts';

export const svelteKit: Library = {
  id: 'sveltekit',
  ecosystem: 'npm',
  packages: /^(@sveltejs\/kit$|\$env\/)/,
  exports: [{ file: /(?:^|\/)routes(\/.*)?\/\+[\w.]*server\.\w+$/, name: /^([A-Z]+|load|actions\.\w+)$/ }],
  aliases: [[/^\$lib(?=\/|$)/, ['src/lib']]],
  shim(runtime, specifier) {
    if (specifier.startsWith('$env/dynamic/')) return { env: runtime.env() };
    if (specifier.startsWith('$env/')) return new Proxy(runtime.env(), { has: (_, key) => key !== 'default' });
    const end = (status: number, location?: unknown) => {
      throw runtime.earlyResponse(status, location);
    };
    return { json: responseBuilders().json, error: (status: number) => end(status), redirect: end };
  },
  exchange: ({ request }) => ({ request: { request } }),
};
