import { type GitHubClient, githubClient } from './github/client.ts';
import type { HttpClient } from './http.ts';
import { createHttpClient } from './http-client.ts';
import { npmRegistry } from './npm/registry.ts';
import { type PackageIndex, packageIndex } from './package-index.ts';
import { pypiRegistry } from './pypi/registry.ts';

export interface UpstreamSettings {
  /** Private hosts, addresses and ranges that may be reached. By default, those of `HEADWATER_ALLOW_HOSTS`. */
  allowHosts?: readonly string[];
  env: NodeJS.ProcessEnv;
  /** Where `npm.fetch` and `pypi.fetch` keep what they download. */
  cacheFolder?: string;
}

/** Everything that Headwater reads from or sends to the outside. */
export interface Upstreams {
  http: HttpClient;
  npm: PackageIndex;
  pypi: PackageIndex;
  github: GitHubClient;
  /** Ends open requests and connections. */
  close(): Promise<void>;
}

/** Loads and reads nothing until the first request. */
export function createUpstreams({ allowHosts, env, cacheFolder }: UpstreamSettings): Upstreams {
  const network = { allowHosts: allowHosts ?? env.HEADWATER_ALLOW_HOSTS?.split(',') ?? [], env };
  const http = createHttpClient(network);
  const npm = npmRegistry(network);
  return {
    http,
    npm: packageIndex(npm, cacheFolder),
    pypi: packageIndex(pypiRegistry(http, env), cacheFolder),
    github: githubClient(http, env),
    async close() {
      await Promise.all([http.close(), npm.close()]);
    },
  };
}
