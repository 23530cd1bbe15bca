import { HeadwaterError } from '../../platform/errors.ts';
import type { HttpClient } from '../http.ts';
import { createHttpClient } from '../http-client.ts';
import type { Registry } from '../package-index.ts';
import type { NetworkSettings } from '../transport.ts';
import type { NpmConfig } from './config.ts';

/** Capitals are refused for new packages, but old ones have them. */
export const NPM_NAME = /^(?=.{1,214}$)(@[\w~-][\w.~-]*\/[\w~-]|[a-zA-Z0-9~-])[\w.~-]*$/;

/** The registries of the user's npm configuration, reached with its proxy, certificates and credentials. */
export function npmRegistry(settings: NetworkSettings): Registry & Pick<HttpClient, 'close'> {
  let loading: Promise<NpmConfig> | undefined;
  let http: HttpClient | undefined;
  const load = () => {
    loading ??= import('./config.ts').then(({ loadNpmConfig }) => loadNpmConfig(settings.env));
    return loading;
  };

  return {
    // The abbreviated form has no publication times.
    accept: 'application/json',
    advice: "Check the package's name, and the registry and token in your npm configuration",

    async listingUrl(name) {
      if (!NPM_NAME.test(name))
        throw new HeadwaterError('input', `${JSON.stringify(name)} is not an npm package name.`);
      return `${(await load()).registryOf(name).href}${name.replace('/', '%2f')}`;
    },

    async get(name, url, options) {
      const config = await load();
      http ??= createHttpClient({ ...settings, env: { ...settings.env, ...config.proxyEnv }, tls: config.tls });
      const { href, headers } = config.requestFor(name, url);
      const trustOrigin = config.registryOf(name).origin;
      return http.get(href, { ...options, headers: { ...options.headers, ...headers }, trustOrigin });
    },

    format: () => import('./packument.ts'),

    close: async () => http?.close(),
  };
}
