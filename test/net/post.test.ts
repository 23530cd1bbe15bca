import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { createHttpClient } from '../../net/http-client.ts';
import { faultyServer } from '../support/collector.ts';
import { client, redirectTo } from './client.ts';

describe('post', () => {
  it('sends the exact bytes once, and gives any status as an answer', async () => {
    const server = await faultyServer(async (request, response) =>
      response.writeHead(503, { 'retry-after': '2' }).end(await text(request)),
    );
    expect(await client().post(server.url, '{"a":"🎉"}')).toMatchObject({
      status: 503,
      text: '{"a":"🎉"}',
      retryAfterMs: 2000,
    });
    expect(server.requests).toHaveLength(1);
  });

  it('follows no redirect', async () => {
    const server = await faultyServer(redirectTo('/elsewhere', 307));
    expect(await client().post(server.url, '')).toMatchObject({ status: 307 });
    expect(server.requests).toHaveLength(1);
  });

  it('is not held up by receivers that hang on the same host', async () => {
    const { url } = await faultyServer((request, response) => request.url === '/quick' && response.end());
    const http = client();
    const controller = new AbortController();
    const hanging = Array.from({ length: 50 }, () =>
      http.post(url, '', { signal: controller.signal }).catch(() => 'cancelled'),
    );
    expect(await http.post(`${url}/quick`, '')).toMatchObject({ status: 200 });
    controller.abort();
    expect(new Set(await Promise.all(hanging))).toEqual(new Set(['cancelled']));
  });

  it('times out, without naming the secret path', async () => {
    const { url } = await faultyServer(() => undefined);
    await expect(client().post(`${url}/T0/secret`, '', { timeoutMs: 50 })).rejects.toThrow(
      `Request to ${url} failed: it timed out`,
    );
  });

  it('times out while a name is still being resolved', async () => {
    const http = client({ resolve: () => new Promise(() => undefined) });
    await expect(http.post('http://slow.test/', '', { timeoutMs: 50 })).rejects.toThrow('timed out after 0.05 s');
  });

  it.each([10, 100_000])('takes a 200 whose body stalls after %i bytes as delivered', async (length) => {
    const { url } = await faultyServer((_request, response) => response.write('a'.repeat(length)));
    expect(await client().post(url, '')).toMatchObject({ status: 200 });
  });
});

describe('call', () => {
  const untrusting = () => createHttpClient({ allowHosts: [], env: {} });

  it('sends the exact bytes to a trusted origin, and decodes its answer', async () => {
    const { url } = await faultyServer(async (request, response) =>
      response.writeHead(409, { 'content-encoding': 'gzip' }).end(gzipSync(await text(request))),
    );
    const reply = await untrusting().call(url, { method: 'DELETE', body: 'é', trustOrigin: url });
    expect([reply.status, Buffer.from(reply.bytes).toString()]).toEqual([409, 'é']);
  });

  it('guards a redirect away from a trusted origin', async () => {
    const other = await faultyServer((_request, response) => response.end());
    const { url } = await faultyServer(redirectTo(other.url, 302));
    await expect(untrusting().call(url, { method: 'GET', trustOrigin: url })).rejects.toThrow(/private/);
    expect(other.requests).toEqual([]);
  });

  it('hears a refusal that comes before a large body is sent', async () => {
    const { url } = await faultyServer((_request, response) => response.writeHead(401).end('no'));
    const options = { method: 'POST', body: Buffer.alloc(32 * 1024 * 1024), trustOrigin: url };
    for (const _ of [1, 2, 3]) expect((await untrusting().call(url, options)).status).toBe(401);
  });

  it('fails on an answer that breaks off', async () => {
    const { url } = await faultyServer((_request, response) =>
      response.writeHead(200, { 'content-length': 9 }).write('part', () => response.destroy()),
    );
    await expect(untrusting().call(url, { method: 'GET', trustOrigin: url })).rejects.toThrow(/dropped/);
  });
});

describe('fetcher', () => {
  it('behaves as fetch does for a JSON call', async () => {
    const server = await faultyServer(async (request, response) => {
      if (request.url === '/old') return redirectTo('/new', 307)(request, response);
      const echo = { method: request.method, key: request.headers['x-key'], body: await text(request) };
      response.writeHead(422, { 'content-encoding': 'gzip' }).end(gzipSync(JSON.stringify(echo)));
    });
    const response = await client().fetcher()(`${server.url}/old`, {
      method: 'PATCH',
      headers: { 'X-Key': 'k' },
      body: 'é',
    });
    expect([response.status, response.url]).toEqual([422, `${server.url}/new`]);
    expect(await response.json()).toEqual({ method: 'PATCH', key: 'k', body: 'é' });
  });

  it('sends no body to another origin', async () => {
    const other = await faultyServer((_request, response) => response.end());
    const { url } = await faultyServer(redirectTo(other.url, 307));
    expect((await client().fetcher()(url, { method: 'POST', body: 'source code' })).status).toBe(307);
    expect(other.requests).toEqual([]);
  });

  it('gives a 204', async () => {
    const { url } = await faultyServer((_request, response) => response.writeHead(204).end());
    expect((await client().fetcher()(url, { method: 'DELETE' })).status).toBe(204);
  });
});
