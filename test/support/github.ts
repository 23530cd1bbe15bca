import { writeTarball } from '../../diff/sdk/package/tarball.ts';
import { sha256 } from '../../platform/hash.ts';
import { faultyServer } from './collector.ts';
import { sendWithEtag } from './registry.ts';

const objectId = (text) => sha256(text).slice(0, 40);
const nthDay = (day) => new Date(Date.UTC(2025, 0, 1 + day)).toISOString().replace('.000', '');

/** The reading side of GitHub's REST API on loopback until the test ends. Give `env` to the command. */
export async function githubServer() {
  const repositories = new Map();

  function repository(name) {
    if (!repositories.has(name)) repositories.set(name, { releases: [], commits: [] });
    return repositories.get(name);
  }

  function page(items, url) {
    const size = Number(url.searchParams.get('per_page') ?? 30);
    const number = Number(url.searchParams.get('page') ?? 1);
    const next = new URL(url);
    next.searchParams.set('page', String(number + 1));
    const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
    return { body: JSON.stringify(items.slice((number - 1) * size, number * size)), headers };
  }

  const filesAt = ({ commits }, ref) => (commits.find(({ sha }) => sha === ref) ?? commits[0])?.files ?? {};

  const resources = {
    releases({ releases }, url) {
      const skipped = (Number(url.searchParams.get('page') ?? 1) - 1) * Number(url.searchParams.get('per_page') ?? 30);
      if (skipped < 1000) return page(releases, url);
      return { status: 422, body: '{"message":"Only the first 1000 results are available."}' };
    },
    tarball(found, _url, ref) {
      const files = Object.entries(filesAt(found, ref)).map(
        ([path, text]) => [path, Buffer.from(String(text))] as const,
      );
      return { body: writeTarball(new Map(files)) };
    },
    commits({ commits }, url) {
      const [path, since] = [url.searchParams.get('path') ?? '', url.searchParams.get('since') ?? ''];
      const touching = commits.filter(
        ({ changed, date }) => date >= since && changed.some((file) => file.startsWith(path)),
      );
      return page(
        touching.map(({ sha, date }) => ({ sha, commit: { message: 'Update', committer: { date } } })),
        url,
      );
    },
    contents: (found, url, path) => ({ body: filesAt(found, url.searchParams.get('ref'))[path] }),
    'git/trees'(found, _url, ref) {
      const tree = Object.entries(filesAt(found, ref)).map(([path, text]) => ({
        path,
        type: 'blob',
        sha: objectId(text),
        size: Buffer.byteLength(String(text)),
      }));
      return { body: JSON.stringify({ sha: ref, truncated: false, tree }) };
    },
  };

  const server = await faultyServer((request, response) => {
    const url = new URL(request.url, server.url);
    const route = /^\/repos\/([^/]+\/[^/]+)\/(releases|commits|contents|tarball|git\/trees)\/?(.*)$/;
    const [, name, resource, rest] = route.exec(decodeURIComponent(url.pathname)) ?? [];
    const answer = repositories.has(name) ? resources[resource](repository(name), url, rest) : undefined;
    if (answer?.body === undefined) response.writeHead(404).end('{"message":"Not Found"}');
    else if (answer.status) response.writeHead(answer.status).end(answer.body);
    else sendWithEtag(request, response, answer.body, answer.headers);
  });

  return {
    ...server,
    env: { GITHUB_API_URL: server.url },

    /** The live `releases` and `commits` of `OWNER/NAME`, newest first. */
    repository,

    /** Publishes a release with at least a `tag_name`. Gives it live, to be edited. */
    release(name, fields) {
      const { releases } = repository(name);
      const id = Math.max(0, ...releases.map((release) => release.id)) + 1;
      const defaults = {
        id,
        name: fields.tag_name,
        body: '',
        draft: false,
        prerelease: false,
        published_at: nthDay(id),
      };
      releases.unshift({ ...defaults, html_url: `${server.url}/${name}/releases/tag/${fields.tag_name}`, ...fields });
      return releases[0];
    },

    /** Commits `files` (path to text) on top of the earlier ones. Gives the commit's hash. */
    commit(name, files) {
      const { commits } = repository(name);
      const sha = objectId(`${name} ${commits.length}`);
      commits.unshift({
        sha,
        date: nthDay(commits.length),
        changed: Object.keys(files),
        files: { ...commits[0]?.files, ...files },
      });
      return sha;
    },
  };
}
