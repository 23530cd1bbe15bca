// Octokit on the one HTTP client, for everything that writes to GitHub. Its routes are typed by GitHub's description.
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from '@octokit/request';
import { RequestError } from '@octokit/request-error';
import { oneLine } from '../../text/markdown.ts';
import { truncate } from '../../text/words.ts';
import { failureOfStatus, HttpError, type ResponseHeaders } from '../errors.ts';
import type { HttpClient } from '../http.ts';
import { publicUrl } from '../urls.ts';
import { githubApiUrl, githubHeaders } from './client.ts';

export type Octokit = typeof request;

export interface OctokitSettings {
  http: HttpClient;
  env: NodeJS.ProcessEnv;
  token: string;
  /** The longest wait for a rate limit. A longer one is an error that names it. */
  patienceMs?: number;
  signal?: AbortSignal;
  /** The rest between writes. GitHub asks for a second. */
  writeGapMs?: number;
}

const MOST_ATTEMPTS = 3;
const SERVER_ERROR_WAIT_MS = 1000;
const PAGE_SIZE = 100;

function asGitHubError(error: unknown): unknown {
  if (!(error instanceof RequestError)) return error;
  if (!error.response) return error.cause ?? error;
  const { status, message, response } = error;
  const failure = failureOfStatus(status, response.headers as ResponseHeaders, message);
  const problem = `GitHub answered ${status}: ${truncate(oneLine(message.replace(/ - https:\S+$/, '')), 300)}`;
  return new HttpError(publicUrl(error.request.url), { ...failure, problem: problem.replace(/\.$/, '') });
}

/** A write that met a server error may have been made, so only a read is asked again. */
function waitAfter({ status = 0, retryAfterMs }: HttpError, isRead: boolean): number | undefined {
  if (status < 500) return retryAfterMs;
  return isRead ? (retryAfterMs ?? SERVER_ERROR_WAIT_MS) : undefined;
}

/** For one request at a time. Failures are `HttpError`s. */
export function createOctokit(settings: OctokitSettings): Octokit {
  const { http, env, token, signal, patienceMs = 0, writeGapMs = 1000 } = settings;
  const api = githubApiUrl(env).href;
  let nextWriteAt = 0;

  async function hook(send: Octokit, options: Parameters<Octokit>[0] & { method: string; url: string }) {
    const isRead = options.method === 'GET';
    for (let attempt = 1; ; attempt++) {
      if (!isRead) await sleep(Math.max(nextWriteAt - Date.now(), 0), undefined, { signal });
      if (!isRead) nextWriteAt = Date.now() + writeGapMs;
      try {
        return await send(options);
      } catch (thrown) {
        const error = asGitHubError(thrown);
        const waitMs = error instanceof HttpError ? waitAfter(error, isRead) : undefined;
        if (waitMs === undefined || waitMs > patienceMs || attempt === MOST_ATTEMPTS) throw error;
        await sleep(waitMs, undefined, { signal });
      }
    }
  }

  return request.defaults({
    baseUrl: api.slice(0, -1),
    headers: githubHeaders(token),
    request: { fetch: http.fetcher({ trustOrigin: env.GITHUB_API_URL && api }), hook, signal },
  });
}

/** Whether GitHub gave one of these statuses for the request's own sake, and not for a rate limit. */
export function isRefusal(error: unknown, ...statuses: number[]): error is HttpError {
  return error instanceof HttpError && error.retryAfterMs === undefined && statuses.includes(error.status ?? 0);
}

/** Undefined where GitHub refuses with one of these statuses. */
export async function unlessRefused<Data>(answer: Promise<{ data: Data }>, ...statuses: number[]) {
  try {
    return (await answer).data;
  } catch (error) {
    if (isRefusal(error, ...statuses)) return undefined;
    throw error;
  }
}

/** The pages of a list, each asked for only when the loop reaches it. */
export async function* pagesOf<Data>(
  read: (paging: { page: number; per_page: number }) => Promise<{ data: Data; headers: { link?: string } }>,
): AsyncGenerator<Data> {
  for (let page = 1; ; page++) {
    const { data, headers } = await read({ page, per_page: PAGE_SIZE });
    yield data;
    if (!headers.link?.includes('rel="next"')) return;
  }
}
