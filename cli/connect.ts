import { createHttpClient } from '../net/http-client.ts';
import { type ServiceClient, serviceClient } from '../net/service-client.ts';
import { commandName } from '../platform/command-name.ts';
import { HeadwaterError } from '../platform/errors.ts';
import { findLocalServer } from './local-server.ts';

/** The server at `HEADWATER_URL`, or else the one on this machine, whose own token is never sent anywhere else. */
export function connect({ url = process.env.HEADWATER_URL, token = process.env.HEADWATER_TOKEN } = {}): ServiceClient {
  const local = findLocalServer();
  const target = url || local?.url;
  if (!target) {
    const advice = `Start one with "${commandName()} serve", or set HEADWATER_URL and HEADWATER_TOKEN.`;
    throw new HeadwaterError('unavailable', `No server is running on this machine. ${advice}`);
  }
  const isLocal = target.replace(/\/$/, '').replace('//localhost:', '//127.0.0.1:') === local?.url;
  const http = createHttpClient({ allowHosts: [], env: isLocal ? {} : process.env });
  return serviceClient(http, isLocal ? local.url : target, token?.trim() || (isLocal ? local.token : undefined));
}
