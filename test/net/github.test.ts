import { expect, it } from 'vitest';
import { decodeText } from '../../text/decode.ts';
import { faultyServer, testUpstreams } from '../support/collector.ts';
import { githubServer } from '../support/github.ts';

async function start(env = {}) {
  const server = await githubServer();
  return { server, github: testUpstreams({ ...server.env, ...env }, { allowHosts: [] }).github };
}

async function all(pages) {
  const found = [];
  for await (const page of pages) found.push(page);
  return found;
}

it('pages through releases with the token, and then learns in one request that nothing changed', async () => {
  const { server, github } = await start({ GITHUB_TOKEN: 'ghs_1_x' });
  for (const tag_name of ['v1', 'v2', 'v3']) server.release('acme/sdk', { tag_name });
  const pages = await all(github.releases('acme/sdk', { perPage: 2 }));
  expect(pages.map(({ items }) => items.map((release) => release.tag_name))).toEqual([['v3', 'v2'], ['v1']]);

  const again = await all(github.releases('acme/sdk', { perPage: 2, validators: pages[0].answer.validators }));
  expect(again).toMatchObject([{ items: [], answer: { notModified: true } }]);
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill('Bearer ghs_1_x'));
});

it("reads a path's commits, and the tree and a file at one of them", async () => {
  const { server, github } = await start();
  const first = server.commit('acme/api', { 'spec/open api#1.yaml': 'one' });
  server.commit('acme/api', { 'README.md': '' });
  const last = server.commit('acme/api', { 'spec/open api#1.yaml': 'two' });
  const [{ items }] = await all(github.commits('acme/api', { path: 'spec' }));
  expect(items.map(({ sha }) => sha)).toEqual([last, first]);
  expect(await github.tree('acme/api', first)).toMatchObject([{ path: 'spec/open api#1.yaml' }]);
  expect(decodeText((await github.contents('acme/api', 'spec/open api#1.yaml', { ref: first })).bytes)).toBe('one');
});

it.each([
  [
    'the hourly limit',
    { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 900) },
    '',
  ],
  ['a secondary limit', {}, '{"message":"You have exceeded a secondary rate limit."}'],
])('asks nothing more after %s', async (_kind, headers, body) => {
  const { server, github } = await start();
  server.fail((_request, response) => response.writeHead(403, headers).end(body));
  for (const repository of ['acme/one', 'acme/two']) {
    const error = await github.tree(repository, 'main').catch((thrown) => thrown);
    expect(error).toMatchObject({ kind: 'unavailable', message: expect.stringContaining('Set GITHUB_TOKEN') });
    expect(error.retryAfterMs).toBeGreaterThan(30_000);
  }
  expect(server.requests).toHaveLength(1);
});

it('keeps to its own origin, wherever a next link points', async () => {
  const { server, github } = await start();
  const other = await faultyServer((_request, response) => response.end('[]'));
  const link = `<${other.url}/repositories/7/releases?page=2>; rel="next"`;
  server.fail((request, response) => response.writeHead(200, request.url.includes('page=2') ? {} : { link }).end('[]'));
  await all(github.releases('acme/sdk'));
  expect([server.requests[1].url, other.requests]).toEqual(['/repositories/7/releases?page=2', []]);
});

it('refuses a tree that GitHub cut short, and names that leave the repository', async () => {
  const { server, github } = await start();
  server.fail((_request, response) => response.end('{"sha":"a","truncated":true,"tree":[]}'));
  await expect(github.tree('acme/api', 'main')).rejects.toThrow('more files than GitHub lists');
  await expect(github.contents('acme/..', 'a')).rejects.toThrow('OWNER/NAME');
  await expect(github.contents('acme/api', '../../user')).rejects.toThrow('".."');
});
