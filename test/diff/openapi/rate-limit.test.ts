// What documents on GitHub cost of the 60 requests an hour that it allows without a token.
import { expect, it } from 'vitest';
import { githubClient } from '../../../net/github/client.ts';
import collector from '../../../watcher/collectors/openapi/collector.ts';
import * as tasks from '../../../watcher/collectors/openapi/compute.ts';
import { faultyServer, testUpstreams, watchInMemory } from '../../support/collector.ts';
import { githubServer } from '../../support/github.ts';
import { object, receiving, string } from './documents.ts';

const shop = (fields, version = '1') =>
  JSON.stringify({ ...receiving(object(fields)), info: { title: 'Shop', version } });

/** A client for github.com, whose two hosts are loopback servers. */
async function publicGitHub(env = {}) {
  const api = await githubServer();
  const files = await faultyServer(({ url }, response) => {
    const [, owner, name, sha, ...path] = url.split('/');
    const text = api.repository(`${owner}/${name}`).commits.find((commit) => commit.sha === sha)?.files[path.join('/')];
    response.writeHead(text ? 200 : 404).end(text);
  });
  const origins = { 'api.github.com': api.url, 'raw.githubusercontent.com': files.url };
  const { http } = testUpstreams();
  const get = (address, options) => {
    const { host, pathname, search } = new URL(address);
    return http.get(origins[host] + pathname + search, options);
  };
  const github = githubClient({ get } as never, env);
  const watch = (pattern, rest = {}) =>
    watchInMemory({ collector, tasks, kind: 'openapi', location: `github:shop/api/${pattern}`, github, ...rest });
  /** The specs of one capture, and how many requests to the API it took. */
  const capture = async (watched) => {
    api.requests.length = 0;
    return { specs: await watched.collect(), calls: api.requests.length };
  };
  return { api, files, watch, capture, push: (changed) => api.commit('shop/api', changed) };
}

it('one for a capture of a single file, however many commits it has had', async () => {
  const { push, watch, capture } = await publicGitHub();
  push({ 'api.json': shop({ a: string, b: string, c: string }) });
  const watched = watch('api.json');
  expect(await capture(watched)).toEqual({ specs: [], calls: 1 });
  push({ 'api.json': shop({ a: string, b: string }) });
  push({ 'api.json': shop({ a: string }) });
  expect(await capture(watched)).toMatchObject({ specs: { length: 2 }, calls: 1 });
});

it('one more for a glob', async () => {
  const { push, watch, capture } = await publicGitHub();
  push({ 'v1/api.json': shop({ a: string }) });
  const watched = watch('v*/api.json');
  expect([(await capture(watched)).calls, (await capture(watched)).calls, (await capture(watched)).calls]).toEqual([
    2, 2, 1,
  ]);
});

function splitInto(count) {
  const names = Array.from({ length: count }, (_, index) => `part${index}`);
  const parts = names.map((name) => [`${name}.json`, JSON.stringify(object({ [name]: string, id: string }))]);
  const root = shop(Object.fromEntries(names.map((name) => [name, { $ref: `${name}.json` }])));
  return { 'api.json': root, ...Object.fromEntries(parts) };
}

it('three for a document of a hundred files, which come from one archive', async () => {
  const { push, watch, capture, files } = await publicGitHub();
  push(splitInto(100));
  const watched = watch('api.json');
  expect((await capture(watched)).calls).toBe(3);
  expect([files.requests.length, watched.baseline.length]).toEqual([6, 101]);
  push({ 'part70.json': JSON.stringify(object({ id: string })) });
  expect((await capture(watched)).specs).toMatchObject([{ changes: [{ target: { name: 'part70' } }] }]);
});

it('one for each file where the file host fails', async () => {
  const { push, watch, capture, files } = await publicGitHub();
  files.fail((_request, response) => response.writeHead(403).end());
  push({ 'api.json': shop({ a: string }) });
  expect((await capture(watch('api.json'))).calls).toBe(2);
});

it('a token goes to the API alone', async () => {
  const { push, watch, capture, files } = await publicGitHub({ GITHUB_TOKEN: 'secret' });
  push({ 'api.json': shop({ a: string }) });
  expect([(await capture(watch('api.json'))).calls, files.requests]).toEqual([2, []]);
});
