// Every server here is on loopback, and names are resolved by a stand-in.
import { describe, expect, it } from 'vitest';
import { decodeText } from '../../text/decode.ts';
import { faultyServer } from '../support/collector.ts';
import { client, redirectTo } from './client.ts';

const hello = () => faultyServer((_request, response) => response.end('hello'));
const loopback = async () => [{ address: '127.0.0.1', family: 4 }];
const unresolvable = () => Promise.reject(Object.assign(new Error('not found'), { code: 'ENOTFOUND' }));
const refused = { reason: 'address', kind: 'input', message: expect.stringContaining('HEADWATER_ALLOW_HOSTS') };

it.each(['127.0.0.1', '[::ffff:127.0.0.1]', '2130706433', 'docs.test'])(
  'sends nothing to %s by any method',
  async (host) => {
    const server = await hello();
    const http = client({ allowHosts: [], resolve: loopback });
    const url = server.url.replace('127.0.0.1', host);
    for (const request of [
      () => http.get(url),
      () => http.post(url, ''),
      () => http.fetcher()(url),
      () => http.check(url),
    ]) {
      await expect(request()).rejects.toMatchObject(refused);
    }
    expect(server.requests).toEqual([]);
  },
);

it.each(['docs.test', '127.0.0.1'])('reaches a private name when %s is allowed', async (entry) => {
  const url = (await hello()).url.replace('127.0.0.1', 'docs.test');
  const http = client({ allowHosts: [entry], resolve: loopback });
  await http.check(url);
  expect(decodeText((await http.get(url)).bytes)).toBe('hello');
});

it('judges the DNS answer that it connects with, not an earlier one', async () => {
  const url = (await hello()).url.replace('127.0.0.1', 'docs.test');
  const answers = ['127.0.0.2', '127.0.0.1'];
  const http = client({ allowHosts: ['127.0.0.2'], resolve: async () => [{ address: answers.shift(), family: 4 }] });
  await http.check(url);
  await expect(http.get(url)).rejects.toMatchObject(refused);
});

it('trusts an origin for one request, and not where it redirects', async () => {
  const [typed, other] = [await hello(), await hello()];
  const http = client({ allowHosts: [], resolve: loopback });
  const url = typed.url.replace('127.0.0.1', 'docs.test');
  await http.get(url, { trustOrigin: `${url}/openapi.json` });
  await expect(http.get(url)).rejects.toMatchObject(refused);

  typed.fail(redirectTo(other.url));
  await expect(http.get(url, { trustOrigin: url })).rejects.toMatchObject(refused);
  expect(other.requests).toEqual([]);
});

describe('through a proxy', () => {
  it("trusts the proxy, sends it its credentials, and leaves a public name's lookup to it", async () => {
    const proxy = await hello();
    const env = { HTTP_PROXY: proxy.url.replace('http://', 'me:secret@') };
    await client({ allowHosts: [], env, resolve: unresolvable }).get('http://docs.test/notes?page=2');
    const headers = { host: 'docs.test', 'proxy-authorization': `Basic ${btoa('me:secret')}` };
    expect(proxy.requests).toMatchObject([{ url: 'http://docs.test/notes?page=2', headers }]);
  });

  it.each([
    ['a private address', 'http://127.0.0.1/', unresolvable],
    ['a name with a private address', 'http://docs.test/', loopback],
    ['a name that only the proxy could resolve privately', 'http://wiki/', unresolvable],
  ])('does not ask it for %s', async (_kind, url, resolve) => {
    const proxy = await hello();
    await expect(client({ allowHosts: [], env: { http_proxy: proxy.url }, resolve }).get(url)).rejects.toMatchObject(
      refused,
    );
    expect(proxy.requests).toEqual([]);
  });

  it('posts through it', async () => {
    const proxy = await hello();
    const http = client({ allowHosts: [], env: { HTTP_PROXY: proxy.url }, resolve: unresolvable });
    expect(await http.post('http://hooks.test/a', '{}')).toMatchObject({ status: 200 });
    expect(proxy.requests).toMatchObject([{ url: 'http://hooks.test/a' }]);
  });

  it('goes direct for NO_PROXY', async () => {
    const [proxy, server] = [await hello(), await hello()];
    await client({ env: { HTTP_PROXY: proxy.url, NO_PROXY: 'other.test, 127.0.0.1' } }).get(server.url);
    expect([proxy.requests.length, server.requests.length]).toEqual([0, 1]);
  });
});
