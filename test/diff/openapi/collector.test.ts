import { dump } from 'js-yaml';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { excerptOf } from '../../../api/web/evidence/excerpt.ts';
import collector from '../../../watcher/collectors/openapi/collector.ts';
import * as tasks from '../../../watcher/collectors/openapi/compute.ts';
import { collectorContract, faultyServer, watchInMemory } from '../../support/collector.ts';
import { githubServer } from '../../support/github.ts';
import { sendWithEtag } from '../../support/registry.ts';
import { api, bytesOf, object, receiving, returning, string } from './documents.ts';

const order = (fields) => object(Object.fromEntries([...fields].map((name) => [name, string])));
const shop = (fields, version = '1') => ({ ...receiving(order(fields)), info: { title: 'Shop', version } });
const offering = (paths) => api(Object.fromEntries([...paths].map((path) => [`/${path}`, { get: returning(string) }])));
const removedIn = (specs) => specs.map(({ changes }) => changes.map(({ target }) => target.name ?? target.path).join());

async function site(files, rest = {}) {
  const headers = {};
  const server = await faultyServer((request, response) => {
    if (files[request.url] === undefined) response.writeHead(404).end();
    else if (Buffer.isBuffer(files[request.url])) response.writeHead(200, headers).end(files[request.url]);
    else sendWithEtag(request, response, String(bytesOf(files[request.url])), headers);
  });
  const source = { collector, tasks, kind: 'openapi', location: `${server.url}/api.json`, ...rest };
  return { ...server, source, headers };
}

/** The nth commit is dated the nth of January 2025. */
async function github(pattern, revisions, rest = {}) {
  const server = await githubServer();
  const texts = (files) => Object.entries(files).map(([file, content]) => [file, String(bytesOf(content))]);
  const push = (files) => server.commit('shop/api', Object.fromEntries(texts(files)));
  const commits = revisions.map(push);
  // In front of the repository, for its one tag: `release-2` is the second commit.
  const front = await faultyServer(({ url }, response) => {
    const ref = new URL(url, server.url).searchParams.get('sha');
    if (!ref) response.writeHead(307, { location: server.url + url }).end();
    else if (ref !== 'release-2') response.writeHead(404).end();
    else response.end(JSON.stringify([{ sha: commits[1], commit: { committer: { date: '2025-01-02T00:00:00Z' } } }]));
  });
  const env = rest.since ? { GITHUB_API_URL: front.url } : server.env;
  const source = {
    collector,
    tasks,
    kind: 'openapi',
    location: `github:shop/api/${pattern}`,
    env,
    ...rest,
  };
  return { ...server, source, push, commits };
}

async function watching(upstream) {
  const { source, ...rest } = await upstream;
  const watched = watchInMemory(source);
  return { ...rest, watched, first: await watched.collect() };
}

collectorContract('a document at a URL', async () => {
  const files = { '/api.json': shop('ab') };
  const { source, fail } = await site(files);
  return { ...source, fail, change: () => Object.assign(files, { '/api.json': shop('a') }) };
});

collectorContract('a document on GitHub', async () => {
  const { source, fail, push } = await github('api.json', [{ 'api.json': shop('ab') }]);
  onTestFinished(() => void vi.useRealTimers());
  // Only the clock ends a rate limit.
  const failUntilLater = (fault) => (fault ? fail(fault) : [fail(), vi.setSystemTime(Date.now() + 60_000)]);
  return { ...source, fail: failUntilLater, change: () => push({ 'api.json': shop('a') }) };
});

it('read just once, the latest document on GitHub gives its sunsets and lists its operations', async () => {
  const ending = { ...returning(string), 'x-sunset': '2030-01-01' };
  const files = {
    'v1.json': offering('a'),
    'v2.json': api({ '/b': { get: ending }, '/c': { get: returning(string) } }),
  };
  const { source } = await github('v*.json', [files]);
  const once = { ...source, collector: { ...collector, collect: collector.collectOnce } };
  const [spec] = await watchInMemory(once).collect();
  expect(spec.changes).toMatchObject([{ target: { method: 'GET', path: '/b' }, sunsetOn: '2030-01-01' }]);
  expect(Object.keys(spec.reach.operations)).toEqual(['GET /b', 'GET /c']);
});

describe('a document at a URL', () => {
  async function publishing(document, others = {}, rest = {}) {
    const files = { '/api.json': document, ...others };
    const upstream = await watching(site(files, rest));
    const publish = (content, file = '/api.json') => {
      files[file] = content;
      return upstream.watched.collect();
    };
    return { ...upstream, files, publish };
  }

  it('gives three specs for A to B to A to B, each with readable and different ends', async () => {
    const { publish } = await publishing(shop('ab'));
    const specs = [...(await publish(shop('a'))), ...(await publish(shop('ab'))), ...(await publish(shop('a')))];
    expect(new Set(specs.map(({ id }) => id)).size).toBe(3);
    expect(specs[0].from).toMatch(/^1 \(2026-01-01, [0-9a-f]{7}\)$/);
    expect(specs[0].to).not.toBe(specs[0].from);
    expect(specs[1].from).toBe(specs[0].to);
  });

  it('stores a revision of formatting and prose, and drafts nothing', async () => {
    const { publish, watched } = await publishing(shop('ab'));
    expect(await publish(JSON.stringify({ ...shop('ab'), tags: [{ name: 'x' }] }, null, 2))).toEqual([]);
    expect(watched.baseline).toEqual([watched.captures[1].sha256]);
  });

  it('holds the loss of most of the API until a second capture confirms it', async () => {
    const { publish, watched } = await publishing(offering('abcd'));
    expect(await publish(offering('a'))).toEqual([]);
    expect(watched.recheckIn).toBeGreaterThan(0);
    expect(await publish(offering('abcd'))).toEqual([]);
    expect(await publish(offering('a'))).toEqual([]);
    expect(removedIn(await watched.collect())).toEqual(['/b,/c,/d']);
  });

  it('holds YAML that has lost its end until a second capture gives the same', async () => {
    const inYaml = (paths) => dump({ openapi: '3.0.3', paths: offering(paths).paths }, { noRefs: true });
    const { publish } = await publishing(inYaml('abcdef'));
    expect(await publish(inYaml('abcde'))).toEqual([]);
    expect(await publish(inYaml('abcd'))).toEqual([]);
    const [spec] = await publish(`# Made anew at each download\n${inYaml('abcd')}`);
    expect(removedIn([spec])).toEqual(['/e,/f']);
    expect(spec.warnings).toEqual([expect.stringContaining('the old one without its end')]);
    expect(removedIn(await publish(inYaml('acd')))).toEqual(['/b']);
  });

  it('confirms a lost end in a document whose default is the time of the download', async () => {
    const madeAt = (time, paths) => {
      const parameters = [{ name: 'until', in: 'query', schema: { type: 'string', default: time } }];
      const all = { '/report': { get: { parameters } }, ...offering(paths).paths };
      return dump({ openapi: '3.0.3', paths: all }, { noRefs: true });
    };
    const { publish } = await publishing(madeAt('10:00', 'abcdef'));
    expect(await publish(madeAt('11:00', 'abcde'))).toEqual([]);
    const [spec] = await publish(madeAt('11:05', 'abcde'));
    expect(spec.changes.filter(({ rule }) => rule === 'operation-removed')).toHaveLength(1);
  });

  it('reads each revision in the charset that was declared for it, also from the store', async () => {
    const { publish, headers } = await publishing(shop('aéü'));
    const inLatin1 = (fields) => Buffer.from(JSON.stringify(shop(fields), null, 2), 'latin1');
    headers['content-type'] = 'application/json; charset=ISO-8859-1';
    expect(await publish(inLatin1('aéü'))).toEqual([]);
    const [spec] = await publish(inLatin1('aé'));
    expect(removedIn([spec])).toEqual(['ü']);
    const [{ charset }] = spec.provenance.artifacts;
    const { lines } = await excerptOf(inLatin1('aéü'), { ...spec.changes[0].evidence[0], charset });
    expect(lines.find(({ cited }) => cited).text).toContain('"ü"');
    headers['content-type'] = 'application/json';
    expect(await publish(shop('aé'))).toEqual([]);
  });

  it.each(['<html>Sign in</html>', '{"openapi": "3.0', { error: 'busy' }])(
    'fails on %j and stores nothing',
    async (content) => {
      const { publish, watched } = await publishing(shop('ab'));
      await expect(publish(content)).rejects.toThrow(/Cannot read .*api.json as OpenAPI/);
      expect(watched.captures).toHaveLength(1);
    },
  );

  it('sees a change in a part alone, and fails while a part is missing', async () => {
    const { publish } = await publishing(receiving({ $ref: 'order.json' }), { '/order.json': order('ab') });
    await expect(publish(undefined, '/order.json')).rejects.toMatchObject({ status: 404 });
    const [spec] = await publish(order('a'), '/order.json');
    const part = spec.provenance.artifacts.find(({ role, side }) => role === 'part' && side === 'old');
    expect(part).toMatchObject({ name: 'order.json', sha256: spec.changes[0].evidence[0].sha256 });
  });

  it('follows a $ref to another origin only if that is allowed', async () => {
    const other = await site({ '/order.json': order('a') });
    const root = receiving({ $ref: `${other.url}/order.json` });
    await expect(publishing(root)).rejects.toThrow(/allowRefs/);
    expect(other.requests).toEqual([]);
    expect((await publishing(root, {}, { options: { allowRefs: [other.url] } })).watched.baseline).toHaveLength(2);
  });

  it('cites the examples of both sides', async () => {
    const { publish, files, watched } = await publishing(
      shop('ab'),
      { '/examples.json': 'before' },
      { options: { examples: 'examples.json' } },
    );
    files['/examples.json'] = 'after';
    const [spec] = await publish(shop('a'));
    const cited = spec.provenance.artifacts.filter(({ role }) => role === 'examples');
    const texts = cited.map(async ({ side, sha256 }) => `${side} ${Buffer.from(await watched.artifacts.get(sha256))}`);
    expect(await Promise.all(texts)).toEqual(['old before', 'new after']);
  });

  it('drafts a Sunset header once', async () => {
    const { publish, headers } = await publishing(shop('a'));
    headers.sunset = 'Wed, 11 Nov 2026 11:11:11 GMT';
    expect(await publish(shop('a', '2'))).toMatchObject([{ changes: [{ sunsetOn: '2026-11-11' }] }]);
    expect(await publish(shop('a', '3'))).toEqual([]);
  });
});

describe('a document on GitHub', () => {
  const history = [shop('abcd', '1.0'), shop('abc', '1.1'), 'openapi: [', shop('ab', '1.2'), shop('a', '1.3')].map(
    (document) => ({ 'api.json': document }),
  );

  it.each([
    ['nothing', null, []],
    ['a date', '2025-01-02', ['c', 'b']],
    ['a date before the first commit', '2020-01-01', ['d', 'c', 'b']],
    ['a tag', 'release-2', ['c', 'b']],
    ['an info.version', '1.0', ['d', 'c', 'b']],
  ])('backfills since %s, passing over a broken commit', async (_name, since, removed) => {
    const { first, watched } = await watching(github('api.json', history, { since }));
    expect(removedIn(first)).toEqual(removed);
    expect(await watched.collect()).toEqual([]);
  });

  it('backfills since a commit', async () => {
    const { source, commits } = await github('api.json', history);
    expect(removedIn(await watchInMemory({ ...source, since: commits[3].slice(0, 8) }).collect())).toEqual(['b']);
  });

  it('refuses a `since` that it cannot find', async () => {
    await expect(watching(github('api.json', history, { since: '9.9' }))).rejects.toThrow(/has no "9.9"/);
  });

  it('repeats no spec when `since` is moved back', async () => {
    const { watched } = await watching(github('api.json', history, { since: '2025-01-02' }));
    watched.source.since = '2025-01-01';
    expect(await watched.collect()).toMatchObject([{ from: '1.0', to: '1.1', releasedOn: '2025-01-02' }]);
  });

  it('drafts each commit made between two captures, and then asks only whether there are more', async () => {
    const { watched, push, requests } = await watching(github('api.json', history.slice(0, 1)));
    history.slice(1).forEach(push);
    expect(removedIn(await watched.collect())).toEqual(['d', 'c', 'b']);
    requests.length = 0;
    await watched.collect();
    expect(requests).toMatchObject([{ headers: { 'if-none-match': expect.any(String) } }]);
  });

  it('forgets a held commit that the next one undoes', async () => {
    const { watched, push } = await watching(github('api.json', [{ 'api.json': offering('abcd') }]));
    push({ 'api.json': offering('a') });
    expect(await watched.collect()).toEqual([]);
    push({ 'api.json': offering('abc') });
    expect(removedIn(await watched.collect())).toEqual(['/d']);
  });

  it('follows a glob from version to version', async () => {
    const versions = { 'specs/v8.json': shop('abcd'), 'specs/v9.json': shop('abc'), 'specs/v10.json': shop('ab') };
    const { first, watched, push } = await watching(github('specs/v*.json', [versions], { since: 'v8' }));
    expect(first.map(({ to }) => to)).toEqual(['1 (specs/v9.json)', '1 (specs/v10.json)']);
    expect(first[1].appliesTo.apiVersion).toEqual({ from: '9', to: '10' });
    push({ 'specs/v9.json': shop('x') });
    push({ 'specs/v11.json': shop('a') });
    expect(removedIn(await watched.collect())).toEqual(['b']);
  });

  it('says so when "since" is before the history of the file', async () => {
    const revisions = [{ 'api.json': shop('ab') }, { 'api.json': shop('a') }];
    const { watched } = await watching(github('api.json', revisions, { since: '2020-01-01' }));
    expect(watched.reports.join()).toMatch(/history of api\.json begins on 2025-01-01/);
  });

  it('downloads only the parts that changed', async () => {
    const root = receiving({ allOf: [{ $ref: 'models/a.json' }, { $ref: '../shared/b.json' }] });
    const files = { 'spec/api.json': root, 'spec/models/a.json': order('a'), 'shared/b.json': order('bc') };
    const { watched, push, requests } = await watching(github('spec/api.json', [files]));
    push({ 'shared/b.json': order('b') });
    requests.length = 0;
    expect(removedIn(await watched.collect())).toEqual(['c']);
    expect(requests.filter(({ url }) => url.includes('models'))).toEqual([]);
  });

  it.each(['github:shop/api', 'github:shop/api/../x.json', 'api.json', 'ftp://shop.test/a'])(
    'refuses the location %s',
    (location) => {
      expect(collector.location.safeParse(location).success).toBe(false);
    },
  );
});

it("takes a step of `info.version` for one of the API where it has the catalog's form", async () => {
  const files = { '/api.json': shop('ab', '4.9') };
  const { watched } = await watching(site(files, { catalogued: { apiVersion: { form: '#.#' } } }));
  files['/api.json'] = shop('a', '4.10');
  expect(await watched.collect()).toMatchObject([{ appliesTo: { apiVersion: { from: '4.9', to: '4.10' } } }]);
});
