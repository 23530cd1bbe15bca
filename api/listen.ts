import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { HeadwaterError, messageOf } from '../platform/errors.ts';

const SHUTDOWN_GRACE_MS = 10_000;
/** Longer than the 60 s for which load balancers commonly keep an idle connection. */
const KEEP_ALIVE_MS = 65_000;
const BACKLOG = 4096;
const LOOPBACK_FOR: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '127.0.0.1' };

export interface Listener {
  /** Where this machine reaches it. */
  url: string;
  /** Takes no new connection, and lets open requests finish. */
  close(): Promise<void>;
}

/** The app is made once the port is known, since links name it. `setting` is what chose the port. */
export async function listen(
  host: string,
  port: number,
  setting: string,
  createApp: (url: string) => Hono,
): Promise<Listener> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }).listen({ host, port, backlog: BACKLOG });
  await once(server, 'listening').catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === 'EADDRINUSE' ? `it is in use. Choose another with ${setting}` : messageOf(cause);
    throw new HeadwaterError('unavailable', `Cannot listen on port ${port} of ${host}: ${why}.`, { cause });
  });
  const bound = server.address() as AddressInfo;
  const address = LOOPBACK_FOR[bound.address] ?? bound.address;
  const url = `http://${address.includes(':') ? `[${address}]` : address}:${bound.port}`;
  server.on('request', getRequestListener(createApp(url).fetch));

  return {
    url,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const force = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
      await closed;
      clearInterval(sweep);
      clearTimeout(force);
    },
  };
}
