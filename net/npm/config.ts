// The user's npm configuration, read by npm's own library: environment, then project, user and global .npmrc files.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import Config from '@npmcli/config';
import npmDefinitions from '@npmcli/config/lib/definitions/index.js';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { decodeText } from '../../text/decode.ts';
import type { NetworkSettings } from '../transport.ts';
import { baseUrl, basicAuthorization, credentialsOf, webUrl } from '../urls.ts';

export interface NpmConfig {
  registryOf(name: string): URL;
  /** Where to ask for one of a package's URLs, and the credentials that belong to it. */
  requestFor(name: string, url: string): { href: string; headers: Record<string, string> };
  /** npm's proxy settings, as the environment variables that they override. */
  proxyEnv: Record<string, string>;
  tls: NetworkSettings['tls'];
}

type Setting = (key: string) => string | undefined;

const PUBLIC_REGISTRY = new URL(npmDefinitions.definitions.registry?.default).host;

/** The credentials of the longest `//host/path/` that the URL starts with, as npm finds them. */
function authorizationFor({ host, pathname }: URL, setting: Setting): string | undefined {
  for (let prefix = `//${host}${pathname}`; prefix.length > 2; prefix = prefix.replace(/([^/]+|\/)$/, '')) {
    const [token, auth, user, password] = ['_authToken', '_auth', 'username', '_password'].map((key) =>
      setting(`${prefix}:${key}`),
    );
    if (token) return `Bearer ${token}`;
    if (auth) return `Basic ${auth}`;
    if (user && password) return basicAuthorization(user, decodeText(Buffer.from(password, 'base64')));
  }
  return undefined;
}

/** Gives each setting as text, and a list as lines. Not `config.flat`, which writes to this process's environment. */
async function readSettings(env: NodeJS.ProcessEnv): Promise<Setting> {
  // The library writes to the environment that it is given, so it gets a copy.
  const config = new Config({ ...npmDefinitions, npmPath: path.dirname(process.execPath), argv: [], env: { ...env } });
  await config.load().catch((cause) => {
    throw new HeadwaterError('input', `Cannot read the npm configuration: ${messageOf(cause)}.`, { cause });
  });
  return (key) => [config.get(key) ?? []].flat().join('\n') || undefined;
}

async function authoritiesOf(setting: Setting): Promise<string | undefined> {
  const file = setting('cafile');
  if (!file) return setting('ca')?.replaceAll('\\n', '\n');
  // Like npm, go on without a file that is not there.
  return readFile(file).then(decodeText, () => undefined);
}

export async function loadNpmConfig(env: NodeJS.ProcessEnv): Promise<NpmConfig> {
  const setting = await readSettings(env);
  const proxy = [setting('https-proxy'), setting('proxy')].find((value) => value && value !== 'false');
  const noProxy = setting('noproxy');

  function registryOf(name: string): URL {
    const scoped = name.startsWith('@') ? setting(`${name.split('/')[0]}:registry`) : undefined;
    return baseUrl(scoped ?? setting('registry') ?? `https://${PUBLIC_REGISTRY}/`, 'The npm registry');
  }

  function requestFor(name: string, text: string): ReturnType<NpmConfig['requestFor']> {
    const registry = registryOf(name);
    let url = webUrl(text);
    if (!url) return { href: text, headers: {} };
    // A mirror may pass on the public registry's tarball URLs. Like npm, ask the mirror for them.
    if (url.host === PUBLIC_REGISTRY && registry.host !== PUBLIC_REGISTRY) url = new URL(`.${url.pathname}`, registry);
    if (url.host === registry.host && registry.protocol === 'https:') url.protocol = 'https:';

    const ownOrigin = url.origin === registry.origin;
    // A listing must not be able to send another host's token over plain HTTP.
    const own = ownOrigin || url.protocol === 'https:' ? authorizationFor(url, setting) : undefined;
    const inherited = ownOrigin
      ? (authorizationFor(registry, setting) ?? credentialsOf(registry).authorization)
      : undefined;
    const authorization = own ?? inherited;
    return { href: url.href, headers: authorization ? { authorization } : {} };
  }

  return {
    registryOf,
    requestFor,
    proxyEnv: { ...(proxy && { http_proxy: proxy, https_proxy: proxy }), ...(noProxy && { no_proxy: noProxy }) },
    tls: { ca: await authoritiesOf(setting), rejectUnauthorized: setting('strict-ssl') !== 'false' },
  };
}
