import { HeadwaterError } from '../../platform/errors.ts';
import { normalizePypiName, PYPI_NAME } from '../../text/pypi-name.ts';
import type { HttpClient } from '../http.ts';
import type { Registry } from '../package-index.ts';
import { baseUrl, credentialsOf, webUrl } from '../urls.ts';

/** PyPI, or the index at `PIP_INDEX_URL`. */
export function pypiRegistry(http: HttpClient, env: NodeJS.ProcessEnv): Registry {
  const index = () => baseUrl(env.PIP_INDEX_URL || 'https://pypi.org/simple/', 'PIP_INDEX_URL');

  return {
    // Many private indexes speak only the HTML form.
    accept: 'application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html;q=0.2, text/html;q=0.1',
    advice: "Check the project's name, and PIP_INDEX_URL if it is on a private index",

    async listingUrl(name) {
      if (!PYPI_NAME.test(name))
        throw new HeadwaterError('input', `${JSON.stringify(name)} is not a PyPI project name.`);
      return `${index().href}${normalizePypiName(name)}/`;
    },

    get(_name, url, options) {
      const credentials = webUrl(url)?.origin === index().origin ? credentialsOf(index()) : {};
      const trustOrigin = env.PIP_INDEX_URL ? index().origin : undefined;
      return http.get(url, { ...options, headers: { ...options.headers, ...credentials }, trustOrigin });
    },

    format: () => import('./simple-index.ts'),
  };
}
