// Every outgoing request is answered by the orchestrator. Node's own client and parser still run, over memory.

import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { urlToHttpOptions } from 'node:url';
import type { HttpRequest, HttpResponse } from '../../protocol.ts';
import { STAND_IN_HEADER } from '../../world.ts';
import { ask } from './channel.ts';
import { recordExcept } from './record.ts';
import { isSdk, type RunningSdkCall, sdkCall } from './sdk.ts';
import { concrete, standIn } from './stand-in.ts';
import { trace } from './trace.ts';

const plainRequest = http.request;

function answer(request: HttpRequest, call: RunningSdkCall | undefined): HttpResponse {
  const given = call?.given.map((value) => recordExcept(value, isSdk));
  const response = ask('http', { request, via: call?.via, given, effectsSoFar: trace().effects.length });
  trace().received += response.body;
  return response;
}

async function fetchInMemory(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const call = sdkCall.getStore();
  const target = input instanceof Request ? input : new URL(String(input), trace().run.request.url);
  const { signal, dispatcher, ...options } = (concrete(init) ?? {}) as RequestInit;
  const request = new Request(target, { ...options, duplex: 'half' });
  const { method, url } = request;
  const sent = { method, url, headers: Object.fromEntries(request.headers), body: await request.text() };
  const { status, headers, body } = answer(sent, call);
  const response = new Response(status === 204 ? null : body, { status, headers });
  if (STAND_IN_HEADER in headers)
    Object.assign(response, { json: async () => standIn(`${new URL(url).host}.json()!`) });
  return Object.defineProperty(response, 'url', { value: url });
}

/** The two ends of a connection. */
function socketPair(): [Duplex, Duplex] {
  const end = (peer: () => Duplex) => {
    const stream = new Duplex({
      read() {},
      write(chunk, _, done) {
        process.nextTick(() => peer().push(chunk));
        done();
      },
      final(done) {
        process.nextTick(() => peer().push(null));
        done();
      },
    });
    const ignored = ['setTimeout', 'setNoDelay', 'setKeepAlive', 'ref', 'unref'];
    return Object.assign(stream, Object.fromEntries(ignored.map((name) => [name, () => stream])));
  };
  const client: Duplex = end(() => server);
  const server: Duplex = end(() => client);
  return [client, server];
}

type RequestArguments = (string | URL | http.RequestOptions | ((response: http.IncomingMessage) => void))[];

function requestInMemory(scheme: string, ...values: RequestArguments): http.ClientRequest {
  const call = sdkCall.getStore();
  const options: http.RequestOptions = {};
  for (const value of values) {
    if (typeof value === 'string' || value instanceof URL) Object.assign(options, urlToHttpOptions(new URL(value)));
    else if (typeof value === 'object') Object.assign(options, value);
  }
  const server = http.createServer(async (incoming, outgoing) => {
    const url = new URL(`${scheme}//${incoming.headers.host?.replace(/:(80|443)$/, '')}${incoming.url}`).href;
    const headers = incoming.headers as Record<string, string>;
    const response = answer({ method: incoming.method ?? 'GET', url, headers, body: await text(incoming) }, call);
    outgoing.writeHead(response.status, response.headers).end(response.body);
  });
  const createConnection = () => {
    const [client, accepted] = socketPair();
    server.emit('connection', accepted);
    return client as net.Socket;
  };
  const onResponse = values.find((value) => typeof value === 'function');
  return plainRequest({ ...options, protocol: 'http:', agent: undefined, createConnection }, onResponse);
}

/** Stays in the state of connecting. */
class SilentWebSocket extends EventTarget {
  readonly readyState = 0;
  send(): void {}
  close(): void {}
}

export function replaceNetwork(): void {
  globalThis.fetch = fetchInMemory;
  // SDKs look for one as they load, and only some releases of Node have it.
  Object.assign(globalThis, { WebSocket: SilentWebSocket });
  for (const [module, scheme] of [
    [http, 'http:'],
    [https, 'https:'],
  ] as const) {
    const request = (...values: RequestArguments) => requestInMemory(scheme, ...values);
    Object.assign(module, { request, get: (...values: RequestArguments) => request(...values).end() });
  }
  net.Server.prototype.listen = function (this: net.Server) {
    return this;
  };
}
