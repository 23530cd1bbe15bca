// Reads from GitHub's REST API. A `repository` is `OWNER/NAME`.
import type { z } from 'zod';
import { HeadwaterError } from '../../platform/errors.ts';
import { HttpError, LONGEST_WAIT_MS, retryAfterOf } from '../errors.ts';
import type { Download, GetOptions, HttpClient } from '../http.ts';
import { parseAnswer } from '../json.ts';
import { baseUrl, publicUrl, webUrl } from '../urls.ts';
import type { GitHubCommit, GitHubRelease, GitHubTree } from './answers.ts';

export const GITHUB_REPOSITORY = /^[\w-]+\/(?!\.\.?$)[\w.-]+$/;

type ReadOptions = Pick<GetOptions, 'signal' | 'validators' | 'maxBytes'>;
type PageOptions = ReadOptions & { perPage?: number };
type Query = Record<string, string | number | undefined>;

/** `validators` apply to the first page. If it is `answer.notModified`, it has no items and is the last. */
interface Page<Item> {
  items: Item[];
  answer: Download;
}

export interface GitHubClient {
  /** Newest first, and no more than the 1,000 that GitHub lists. Each page is requested only when the loop asks for it. */
  releases(repository: string, options?: PageOptions): AsyncIterable<Page<GitHubRelease>>;
  /** The commits that touch `path`, newest first. */
  commits(
    repository: string,
    options?: PageOptions & { path?: string; ref?: string; since?: string; until?: string },
  ): AsyncIterable<Page<GitHubCommit>>;
  /** Every file at a commit, branch or tag. Throws if GitHub cuts the list short. */
  tree(repository: string, ref: string, options?: Pick<ReadOptions, 'signal'>): Promise<GitHubTree['tree']>;
  /** A file's bytes, on the default branch unless `ref` is given. */
  contents(repository: string, path: string, options?: ReadOptions & { ref?: string }): Promise<Download>;
  /** Every file at a commit, as a .tar.gz with one top folder. */
  archive(repository: string, ref: string, options?: ReadOptions): Promise<Download>;
}

const MOST_PAGES = 100;
const PUBLIC_API = 'https://api.github.com';
/** Serves the files of public repositories outside the API's rate limit. */
const PUBLIC_FILES = 'https://raw.githubusercontent.com';

function encodePath(path: string): string {
  const segments = path.split('/').filter((segment) => segment !== '' && segment !== '.');
  if (segments.includes('..')) throw new HeadwaterError('input', `The path ${path} must not contain "..".`);
  return segments.map(encodeURIComponent).join('/');
}

/** GitHub's API, or that of the server at `GITHUB_API_URL`. */
export function githubApiUrl(env: NodeJS.ProcessEnv): URL {
  return baseUrl(env.GITHUB_API_URL || PUBLIC_API, 'GITHUB_API_URL');
}

export function githubHeaders(token?: string, accept = 'application/vnd.github+json'): Record<string, string> {
  return { accept, 'x-github-api-version': '2022-11-28', ...(token && { authorization: `Bearer ${token}` }) };
}

/** GitHub, or the server at `GITHUB_API_URL`, with `GITHUB_TOKEN` if it is set. */
export function githubClient(http: HttpClient, env: NodeJS.ProcessEnv): GitHubClient {
  const api = () => githubApiUrl(env);
  const token = env.GITHUB_TOKEN?.trim();
  /** GitHub may ban a client that goes on asking while it is limited. */
  let limitedUntil = 0;

  function urlOf(repository: string, resource: string, query: Query): URL {
    if (!GITHUB_REPOSITORY.test(repository)) {
      throw new HeadwaterError('input', `${JSON.stringify(repository)} is not a GitHub repository. Write OWNER/NAME.`);
    }
    const url = new URL(`repos/${repository}/${resource}`, api());
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, String(value));
    return url;
  }

  function rateLimitError(url: URL, status?: number): HttpError {
    const retryAfterMs = Math.max(limitedUntil - Date.now(), 0);
    const advice = token ? '' : '. Set GITHUB_TOKEN for a higher limit';
    const problem = `GitHub's rate limit is reached for the next ${Math.ceil(retryAfterMs / 1000)} s${advice}`;
    return new HttpError(publicUrl(url), { reason: 'status', problem, status, retryAfterMs });
  }

  async function get(url: URL, options: ReadOptions, accept?: string): Promise<Download> {
    // No wait is longer than a day, so a later time is from a clock that has since been put back.
    if (limitedUntil > Date.now() + LONGEST_WAIT_MS) limitedUntil = 0;
    if (Date.now() < limitedUntil) throw rateLimitError(url);
    const headers = githubHeaders(token, accept);
    try {
      const answer = await http.get(url.href, { ...options, headers, trustOrigin: env.GITHUB_API_URL && api().href });
      const wait = retryAfterOf(answer.headers);
      if (wait) limitedUntil = Math.max(limitedUntil, Date.now() + wait);
      return answer;
    } catch (error) {
      const limited = error instanceof HttpError && (error.status === 403 || error.status === 429);
      if (!limited || error.retryAfterMs === undefined) throw error;
      limitedUntil = Date.now() + error.retryAfterMs;
      throw rateLimitError(url, error.status);
    }
  }

  /** GitHub links to the page after the last that it lists, and answers it with 422. */
  async function laterPage(url: URL, options: ReadOptions): Promise<Download | undefined> {
    try {
      return await get(url, { ...options, validators: undefined });
    } catch (error) {
      if (error instanceof HttpError && error.status === 422) return undefined;
      throw error;
    }
  }

  /** Undefined where the API is to be asked: with a token, on another server, or if the file host fails. */
  async function publicFile(file: string, options: ReadOptions): Promise<Download | undefined> {
    if (token || api().origin !== PUBLIC_API) return undefined;
    try {
      return await http.get(`${PUBLIC_FILES}/${file}`, options);
    } catch (error) {
      if (error instanceof HttpError && error.status !== 404 && error.reason !== 'size') return undefined;
      throw error;
    }
  }

  async function* pages<Item>(first: URL, schema: z.ZodType<Item[]>, what: string, options: ReadOptions) {
    let url = first;
    for (let page = 1; page <= MOST_PAGES; page++) {
      const answer = page === 1 ? await get(url, options) : await laterPage(url, options);
      if (!answer) return;
      yield { items: answer.notModified ? [] : parseAnswer(answer, schema, what), answer };
      const link = /<([^<>]+)>;\s*rel="next"/.exec(answer.headers.link ?? '')?.[1];
      if (answer.notModified || !link) return;
      // The token goes with every page, so the next one is always asked of the API's own origin.
      const next = webUrl(link, url);
      url = Object.assign(new URL(url), { pathname: next?.pathname, search: next?.search });
    }
  }

  return {
    async *releases(repository, { perPage = 100, ...options } = {}) {
      const { releasesSchema } = await import('./answers.ts');
      yield* pages(urlOf(repository, 'releases', { per_page: perPage }), releasesSchema, 'a list of releases', options);
    },

    async *commits(repository, { perPage = 100, path, ref, since, until, ...options } = {}) {
      const { commitsSchema } = await import('./answers.ts');
      const url = urlOf(repository, 'commits', { path, sha: ref, since, until, per_page: perPage });
      yield* pages(url, commitsSchema, 'a list of commits', options);
    },

    async tree(repository, ref, options = {}) {
      const { treeSchema } = await import('./answers.ts');
      const answer = await get(urlOf(repository, `git/trees/${encodePath(ref)}`, { recursive: 1 }), options);
      const { tree, truncated } = parseAnswer(answer, treeSchema, 'a tree');
      if (truncated)
        throw new HttpError(answer.url, { reason: 'size', problem: 'it has more files than GitHub lists' });
      return tree;
    },

    async contents(repository, path, { ref, ...options } = {}) {
      const url = urlOf(repository, `contents/${encodePath(path)}`, { ref });
      const free = await publicFile(`${repository}/${encodePath(ref ?? 'HEAD')}/${encodePath(path)}`, options);
      return free ?? get(url, options, 'application/vnd.github.raw+json');
    },

    archive: async (repository, ref, options = {}) => get(urlOf(repository, `tarball/${encodePath(ref)}`, {}), options),
  };
}
