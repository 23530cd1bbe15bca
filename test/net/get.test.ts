import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { retryAfterOf } from '../../net/errors.ts';
import { nextHop } from '../../net/redirects.ts';
import { publicUrl } from '../../net/urls.ts';
import { decodeText } from '../../text/decode.ts';
import { shortenPauses } from '../support/builtins.ts';
import { faultyServer } from '../support/collector.ts';
import { client, redirectTo } from './client.ts';

const answering = (status, headers = {}, body = '') =>
  faultyServer((_request, response) => response.writeHead(status, headers).end(body));

describe('conditional requests', () => {
  it('keeps each validator on its own across a 304', async () => {
    const server = await answering(304, { etag: '"2"' });
    const answer = await client().get(server.url, { validators: { etag: '"1"', lastModified: 'Monday' } });
    expect(server.requests[0].headers).toMatchObject({ 'if-none-match': '"1"', 'if-modified-since': 'Monday' });
    expect(answer).toMatchObject({ notModified: true, validators: { etag: '"2"', lastModified: 'Monday' } });
  });

  it('forgets a validator that a 200 no longer has', async () => {
    const { url } = await answering(200, { 'last-modified': 'Tuesday' });
    expect((await client().get(url, { validators: { etag: '"1"' } })).validators).toEqual({ lastModified: 'Tuesday' });
  });

  it('takes a 304 that it did not ask for as a failure', async () => {
    await expect(client().get((await answering(304)).url)).rejects.toMatchObject({ status: 304 });
  });
});

describe('bodies', () => {
  it.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('decodes %s, and holds the limit after decoding', async (encoding, compress) => {
    const { url } = await answering(200, { 'content-encoding': encoding }, compress('a'.repeat(5000)));
    expect((await client().get(url)).bytes).toHaveLength(5000);
    await expect(client().get(url, { maxBytes: 4999 })).rejects.toMatchObject({ reason: 'size', kind: 'input' });
  });

  it.each([{}, { 'content-length': 1e9 }])('stops reading an oversized body that never ends (%o)', async (headers) => {
    const { url } = await faultyServer((_request, response) =>
      response.writeHead(200, headers).write('a'.repeat(2000)),
    );
    await expect(client().get(url, { maxBytes: 1000 })).rejects.toThrow('larger than the limit of 1000 bytes');
  });

  it('names a broken encoding', async () => {
    shortenPauses();
    const { url } = await answering(200, { 'content-encoding': 'gzip' }, 'plain');
    await expect(client().get(url)).rejects.toThrow('not valid gzip');
  });

  it('gives up on a body that drips', async () => {
    const { url } = await faultyServer((_request, response) => {
      const drip = setInterval(() => response.write('.'), 10);
      response.on('close', () => clearInterval(drip));
    });
    await expect(client().get(url, { timeoutMs: 100 })).rejects.toMatchObject({
      reason: 'timeout',
      kind: 'unavailable',
    });
  });
});

describe('failures', () => {
  it('rides out a dropped connection and a 503', async () => {
    shortenPauses();
    const answers = [(r) => r.destroy(), (r) => r.writeHead(503).end(), (r) => r.end('at last')];
    const { url } = await faultyServer((_request, response) => answers.shift()(response));
    expect(decodeText((await client().get(url)).bytes)).toBe('at last');
  });

  it('waits for a short Retry-After', async () => {
    const times = [];
    const { url } = await faultyServer((_request, response) => {
      response.writeHead(times.push(Date.now()) === 1 ? 429 : 200, { 'retry-after': '1' }).end();
    });
    await client().get(url);
    expect(times[1] - times[0]).toBeGreaterThan(900);
  });

  it.each([
    [404, {}, { kind: 'input', retryAfterMs: undefined }],
    [429, {}, { kind: 'unavailable', retryAfterMs: undefined }],
    [429, { 'retry-after': '120' }, { kind: 'unavailable', retryAfterMs: 120_000 }],
    [503, { 'retry-after': '9999999' }, { kind: 'unavailable', retryAfterMs: 86_400_000 }],
  ])('does not repeat a %i with %o', async (status, headers, error) => {
    const server = await answering(status, headers);
    await expect(client().get(server.url)).rejects.toMatchObject({ status, ...error });
    expect(server.requests).toHaveLength(1);
  });

  it.each([
    [{ 'retry-after': 'Thu, 01 Jan 1970 00:01:00 GMT' }, 50_000],
    [{ 'retry-after': '-5' }, 0],
    [{ 'retry-after': 'soon' }, undefined],
    [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '40' }, 30_000],
    [{ 'x-ratelimit-remaining': '1', 'x-ratelimit-reset': '40' }, undefined],
  ])('reads the wait in %o', (headers, wait) => expect(retryAfterOf(headers, 10_000)).toBe(wait));

  it.each(['file:///notes.md', 'docs'])('refuses %s', async (url) => {
    await expect(client().get(url)).rejects.toMatchObject({ reason: 'url', kind: 'input' });
  });
});

describe('redirects and credentials', () => {
  it('keeps credentials within an origin, and drops them on leaving it', async () => {
    const other = await answering(200);
    const first = await faultyServer((request, response) =>
      redirectTo(request.url === '/' ? `${first.url}/moved` : `${other.url}/file?v=2&X-Amz-Signature=abc`)(
        request,
        response,
      ),
    );
    const answer = await client().get(first.url.replace('//', '//me:p%40ss@'), {
      headers: { 'X-Key': 'k', Accept: 'a/b' },
    });
    expect(first.requests[1].headers).toMatchObject({ authorization: `Basic ${btoa('me:p@ss')}`, 'x-key': 'k' });
    expect(Object.keys(other.requests[0].headers).sort()).toEqual([
      'accept',
      'accept-encoding',
      'connection',
      'host',
      'user-agent',
    ]);
    expect(answer.url).toBe(`${other.url}/file?v=2&X-Amz-Signature=REDACTED`);
  });

  it.each([
    ['/', 'more than 10 times'],
    ['file:///notes.md', 'other than an http or https URL'],
  ])('refuses a redirect to %s', async (location, message) => {
    await expect(client().get((await faultyServer(redirectTo(location))).url)).rejects.toThrow(message);
  });

  it('never steps down from https', () => {
    const hop = { url: new URL('https://docs.test/a'), method: 'GET', headers: {} };
    const to = (location) => nextHop(hop, { status: 301, headers: { location } });
    expect(to('http://docs.test/a/').url.href).toBe('https://docs.test/a/');
    expect(() => to('http://other.test/')).toThrow('not encrypted');
  });

  it('keeps credentials out of errors', async () => {
    const { url } = await answering(403);
    const error = await client()
      .get(`${url.replace('//', '//me:hunter2@')}/?access_token=hunter2`)
      .catch((thrown) => thrown);
    expect(error.message).toBe(`Request to ${url}/?access_token=REDACTED failed: it answered 403 Forbidden.`);
    expect(publicUrl('https://me:hunter2@bad host/?key=hunter2')).not.toContain('hunter2');
    expect(publicUrl('https://docs.test/?author=a%20b')).toBe('https://docs.test/?author=a%20b');
  });
});

it('asks one origin for six things at a time, and lets a waiting request be cancelled', async () => {
  const held = [];
  const busy = await faultyServer((_request, response) => held.push(response));
  const http = client();
  const controller = new AbortController();
  const requests = Array.from({ length: 9 }, () => http.get(busy.url));
  const cancelled = http.get(busy.url, { signal: controller.signal });
  await vi.waitFor(() => expect(held).toHaveLength(6), 10_000);
  await http.get((await answering(200)).url);
  controller.abort(new Error('never mind'));
  await expect(cancelled).rejects.toThrow('never mind');
  expect(held).toHaveLength(6);

  busy.fail((_request, response) => response.end());
  for (const response of held) response.end();
  await Promise.all(requests);
  expect(busy.requests).toHaveLength(9);
});
