// An HTTP client that does next to nothing, so that the server is what is measured.
import { once } from 'node:events';
import { connect } from 'node:net';

export interface Reply {
  status: number;
  head: string;
  bytes: number;
}

export interface Connection {
  /** One request at a time. */
  ask(request: string): Promise<Reply>;
  close(): void;
}

export function requestFor(target: string, token: string, etag?: string): string {
  const condition = etag ? `if-none-match: ${etag}\r\n` : '';
  return `GET ${target} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${token}\r\n${condition}\r\n`;
}

/** Every socket reads into this, and is done with it before the next does. */
const buffer = Buffer.alloc(256 * 1024);

export async function openConnection(url: string): Promise<Connection> {
  let waiting: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  let reply: Reply | undefined;
  let left = 0;

  function callback(length: number): boolean {
    if (!reply) {
      const head = buffer.toString('latin1', 0, buffer.indexOf('\r\n\r\n') + 4);
      reply = { status: Number(head.slice(9, 12)), head, bytes: Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0) };
      left = head.length + reply.bytes;
    }
    left -= length;
    if (left > 0) return true;
    waiting?.resolve(reply);
    [waiting, reply] = [undefined, undefined];
    return true;
  }

  const socket = connect({
    host: '127.0.0.1',
    port: Number(new URL(url).port),
    noDelay: true,
    onread: { buffer, callback },
  });
  await once(socket, 'connect');
  socket.on('error', (error) => waiting?.reject(error));
  socket.on('end', () => waiting?.reject(new Error('The server closed a connection.')));
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        socket.write(request, 'latin1');
      }),
    close: () => socket.destroy(),
  };
}

export async function openConnections(url: string, count: number): Promise<Connection[]> {
  const connections = [];
  while (connections.length < count) connections.push(await openConnection(url));
  return connections;
}
