// One exchange with one server: the address guard, the proxy and TLS. The only file that loads undici.
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { addressGuard, hostOf, isPrivateName, privateAddressRefusal } from './address-guard.ts';
import { headersToSend, joinedHeaders, type OutgoingRequest, type StreamedResponse } from './exchange.ts';
import { baseUrl } from './urls.ts';

type Resolver = (host: string) => Promise<LookupAddress[]>;

export interface NetworkSettings {
  /** Private hosts, addresses and ranges that requests may reach. */
  allowHosts: readonly string[];
  /** Read for `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
  env: NodeJS.ProcessEnv;
  tls?: Pick<ConnectionOptions, 'ca' | 'rejectUnauthorized'>;
  /** Stands in for the system's resolver. */
  resolve?: Resolver;
}

export interface Transport {
  send(exchange: OutgoingRequest): Promise<StreamedResponse>;
  /** As `send`, with the answer given to a handler. */
  dispatch(exchange: Omit<OutgoingRequest, 'signal'>, handler: Dispatcher.DispatchHandler): Promise<void>;
  /** Throws a `Refusal` if the guard would stop a request to this URL now. */
  check(url: URL): Promise<void>;
  close(): Promise<void>;
}

function proxyOf(env: NodeJS.ProcessEnv, name: string): string {
  const value = (env[name.toLowerCase()] || env[name])?.trim();
  if (!value) return '';
  // Like curl, take a bare `host:port` for an HTTP proxy.
  return value.startsWith('socks') ? value : baseUrl(value.includes('://') ? value : `http://${value}`, name).href;
}

/** The system resolves on a few threads. Sharing lookups keeps one name that never answers from taking them all. */
function systemResolver(): Resolver {
  const running = new Map<string, Promise<LookupAddress[]>>();
  return (host) => {
    const answer = running.get(host) ?? lookup(host, { all: true }).finally(() => running.delete(host));
    running.set(host, answer);
    return answer;
  };
}

function lookupWith(resolve: Resolver): LookupFunction {
  return (host, _options, callback) => {
    resolve(host).then(
      (addresses) => callback(null, addresses),
      (error) => callback(error, []),
    );
  };
}

function optionsOf({ url, method, headers, body, idleMs }: Omit<OutgoingRequest, 'signal'>) {
  return {
    origin: url.origin,
    path: url.pathname + url.search,
    method,
    headers: headersToSend({ url, headers }),
    body,
    headersTimeout: idleMs,
    bodyTimeout: idleMs,
  };
}

export function createTransport(settings: NetworkSettings): Transport {
  const { env, tls, resolve = systemResolver() } = settings;
  const guard = addressGuard(settings.allowHosts);
  const proxies = {
    httpProxy: proxyOf(env, 'HTTP_PROXY'),
    httpsProxy: proxyOf(env, 'HTTPS_PROXY'),
    noProxy: env.no_proxy || env.NO_PROXY || '',
  };
  const proxied = Boolean(proxies.httpProxy || proxies.httpsProxy);

  function createAgent(resolveHost: Resolver): Dispatcher {
    // With `autoSelectFamily`, a socket asks its lookup for every address and tries them in turn.
    const connect = { ...tls, autoSelectFamily: true, lookup: lookupWith(resolveHost) };
    if (!proxied) return new Agent({ connect });
    return new EnvHttpProxyAgent({ ...proxies, connect, proxyTls: tls, proxyTunnel: false });
  }

  // Separate pools, so that a connection made on trust is never reused by a request without it.
  const open = createAgent(resolve);
  const guarded = createAgent(async (host) => {
    const addresses = await resolve(host);
    const allowed = addresses.filter(({ address }) => guard.allowsAddress(address));
    if (allowed.length === 0) throw privateAddressRefusal(host, addresses[0]?.address);
    return allowed;
  });

  /** A proxy picks any of a name's addresses, so all must pass. Behind one, public names often do not resolve at all. */
  async function checkName(host: string): Promise<void> {
    const addresses = await resolve(host).catch(() => []);
    const refused = addresses.find(({ address }) => !guard.allowsAddress(address));
    const reachable = !proxied && addresses.some(({ address }) => guard.allowsAddress(address));
    if (refused && !reachable) throw privateAddressRefusal(host, refused.address);
    if (addresses.length === 0 && proxied && isPrivateName(host)) throw privateAddressRefusal(host);
  }

  async function check(url: URL): Promise<void> {
    if (guard.allowsHost(url)) return;
    const host = hostOf(url);
    if (!isIP(host)) return checkName(host);
    if (!guard.allowsAddress(host)) throw privateAddressRefusal(host);
  }

  async function agentFor({ url, trusted }: Pick<OutgoingRequest, 'url' | 'trusted'>): Promise<Dispatcher> {
    if (trusted || guard.allowsHost(url)) return open;
    // No lookup runs for a literal address, nor for a name that goes to a proxy.
    if (proxied || isIP(hostOf(url))) await check(url);
    return guarded;
  }

  return {
    check,

    async send(exchange) {
      const answer = await (await agentFor(exchange)).request({ ...optionsOf(exchange), signal: exchange.signal });
      return { status: answer.statusCode, headers: joinedHeaders(answer.headers), body: answer.body };
    },

    async dispatch(exchange, handler) {
      (await agentFor(exchange)).dispatch(optionsOf(exchange), handler);
    },

    async close() {
      await Promise.all([open.destroy(), guarded.destroy()]);
    },
  };
}
