// A request of any method whose whole answer is wanted. Short commands make one or two, so this loads little.
import { request } from 'node:http';
import { ACCEPT_ENCODING, MAX_BYTES, readBody } from './body.ts';
import { withDeadline } from './deadline.ts';
import {
  headersToSend,
  isTrusted,
  joinedHeaders,
  type OutgoingRequest,
  parseUrl,
  type StreamedResponse,
} from './exchange.ts';
import type { CallOptions, Reply } from './http.ts';
import { followRedirects } from './redirects.ts';
import { publicUrl } from './urls.ts';

/** With no guard, proxy or TLS to apply, Node's own client will do, and starts in a fraction of undici's time. */
function sendPlain(exchange: OutgoingRequest): Promise<StreamedResponse> {
  const { url, method, body, signal } = exchange;
  const headers = {
    ...headersToSend(exchange),
    // Told to close, a server that refuses a large body early would drop the connection before we read why.
    connection: 'keep-alive',
    // Node gives the body of a DELETE no length of its own accord.
    ...(body && { 'content-length': Buffer.byteLength(body) }),
  };
  return new Promise((resolve, reject) => {
    request(url, { method, headers, signal, agent: false }, (answer) =>
      resolve({ status: answer.statusCode ?? 0, headers: joinedHeaders(answer.headers), body: answer }),
    )
      .on('error', reject)
      .end(body);
  });
}

export function call(
  text: string,
  options: CallOptions,
  env: NodeJS.ProcessEnv,
  send: (exchange: OutgoingRequest) => Promise<StreamedResponse>,
): Promise<Reply> {
  const url = parseUrl(text);
  const { method, body, maxBytes = MAX_BYTES } = options;
  const headers = { ...options.headers, 'accept-encoding': ACCEPT_ENCODING };
  const proxied = Boolean(env.http_proxy || env.HTTP_PROXY);
  return withDeadline(publicUrl(url), options, async (signal) => {
    const answer = await followRedirects({ url, method, headers, body }, (hop) => {
      const trusted = isTrusted(hop.url, options);
      const isPlain = trusted && !proxied && hop.url.protocol === 'http:';
      return (isPlain ? sendPlain : send)({ ...hop, trusted, idleMs: 0, signal });
    });
    return { url: answer.url, status: answer.status, headers: answer.headers, bytes: await readBody(answer, maxBytes) };
  });
}
