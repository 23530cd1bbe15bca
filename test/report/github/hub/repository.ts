// The repository `acme/shop` on GitHub. Its git data is a real repository's, so git itself judges what is written.
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { page, refusal } from './server.ts';

const REPOSITORY = '/repos/{owner}/{repo}';
const BOT = { login: 'github-actions[bot]', type: 'Bot' };
export const NOT_ACCESSIBLE = refusal(403, 'Resource not accessible by integration');

function gitRoutes(dir) {
  const env = { ...process.env, GIT_INDEX_FILE: path.join(dir, '.git', 'hub-index') };
  const identity = ['-c', 'user.name=GitHub', '-c', 'user.email=hub@example.com'];
  const bytes = (args, input = '') => execFileSync('git', [...identity, ...args], { cwd: dir, env, input });
  const git = (args, input = '') => bytes(args, input).toString().trim();
  const holds = (...args) => spawnSync('git', args, { cwd: dir }).status === 0;
  // What is asked of an object by its hash never changes, and starting git is most of these tests' time.
  const known = new Map();
  const ofObject = (...args) => {
    const key = args.join(' ');
    if (!known.has(key) || !/ [\da-f]{40}$/.test(key)) known.set(key, bytes(args));
    return known.get(key);
  };
  const refOf = (ref) => ({ object: { sha: git(['rev-parse', ref]) } });

  return {
    [`GET ${REPOSITORY}/git/commits/{commit_sha}`]: ({ parameters: { commit_sha: sha } }) => ({
      sha,
      message: ofObject('log', '-1', '--format=%B', sha).toString().trim(),
      tree: { sha: ofObject('log', '-1', '--format=%T', sha).toString().trim() },
    }),
    [`GET ${REPOSITORY}/git/trees/{tree_sha}`]: ({ parameters }) => {
      const entries = ofObject('ls-tree', '-z', parameters.tree_sha)
        .toString()
        .matchAll(/(?<mode>\d+) (?<type>\w+) (?<sha>\w+)\t(?<path>[^\0]+)/g);
      return { tree: [...entries].map(({ groups }) => groups) };
    },
    [`GET ${REPOSITORY}/git/blobs/{file_sha}`]: ({ parameters }) => ({
      content: ofObject('cat-file', 'blob', parameters.file_sha).toString('base64').replace(/.{60}/g, '$&\n'),
    }),
    [`GET ${REPOSITORY}/git/ref/{ref}`]: ({ parameters: { ref } }) =>
      holds('show-ref', '--verify', `refs/${ref}`) ? refOf(`refs/${ref}`) : refusal(404, 'Not Found'),
    [`GET ${REPOSITORY}/compare/{basehead}`]: ({ parameters }) => {
      const [behind, ahead] = git(['rev-list', '--left-right', '--count', parameters.basehead]).split('\t').map(Number);
      return { status: behind ? (ahead ? 'diverged' : 'behind') : ahead ? 'ahead' : 'identical' };
    },
    // Every pull request leads from `main` to what is checked out.
    [`GET ${REPOSITORY}/pulls/{pull_number}/files`]: (request) => {
      const names = git(['diff', '--name-only', 'main...HEAD']).split('\n').filter(Boolean);
      const patchOf = (name) => git(['diff', 'main...HEAD', '--', name]).replace(/^.*?(?=^@@)/ms, '');
      return page(
        request,
        names.map((filename) => ({ filename, patch: patchOf(filename) })),
      );
    },
    [`POST ${REPOSITORY}/git/trees`]: ({ body }) => {
      git(['read-tree', body.base_tree]);
      for (const { path, mode, content } of body.tree)
        git(['update-index', '--add', '--cacheinfo', mode, git(['hash-object', '-w', '--stdin'], content), path]);
      return { sha: git(['write-tree']) };
    },
    [`POST ${REPOSITORY}/git/commits`]: ({ body }) => ({
      sha: git(['commit-tree', body.tree, ...body.parents.flatMap((parent) => ['-p', parent])], body.message),
    }),
    [`POST ${REPOSITORY}/git/refs`]: ({ body: { ref, sha } }) =>
      holds('update-ref', ref, sha, '') ? refOf(ref) : refusal(422, 'Reference already exists'),
    [`PATCH ${REPOSITORY}/git/refs/{ref}`]: ({ parameters: { ref }, body: { sha, force } }) => {
      if (!force && !holds('merge-base', '--is-ancestor', `refs/${ref}`, sha))
        return refusal(422, 'Update is not a fast forward');
      git(['update-ref', `refs/${ref}`, sha]);
      return refOf(`refs/${ref}`);
    },
  };
}

/** The token `read-only` can write nothing, and `personal` is that of the user `maya`. Any other is a workflow's. */
export function hubRepository(dir) {
  const state = { checkRuns: [], comments: [], pulls: [], reviews: [] };
  const userOf = (token) => (token === 'personal' ? { login: 'maya', type: 'User' } : BOT);
  const add = (list, item) => {
    const id = state[list].length + 1;
    state[list].push({ id, number: id, html_url: `https://hub.test/acme/shop/${list}/${id}`, ...item });
    return state[list].at(-1);
  };

  const routes = {
    ...gitRoutes(dir),
    'GET /user': ({ token }) => (token === 'personal' ? userOf(token) : NOT_ACCESSIBLE),
    [`GET ${REPOSITORY}`]: () => ({ default_branch: 'main' }),
    [`POST ${REPOSITORY}/check-runs`]: ({ token, body }) =>
      token === 'personal'
        ? refusal(403, 'You must authenticate via a GitHub App.')
        : add('checkRuns', { ...body, annotations: [...body.output.annotations] }),
    [`PATCH ${REPOSITORY}/check-runs/{check_run_id}`]: ({ parameters, body }) => {
      const run = state.checkRuns[parameters.check_run_id - 1];
      run.annotations.push(...body.output.annotations);
      return run;
    },
    [`GET ${REPOSITORY}/issues/{issue_number}/comments`]: (request) => page(request, state.comments),
    [`POST ${REPOSITORY}/issues/{issue_number}/comments`]: ({ token, parameters, body }) =>
      add('comments', { ...body, issue: Number(parameters.issue_number), user: userOf(token) }),
    [`PATCH ${REPOSITORY}/issues/comments/{comment_id}`]: ({ parameters, body }) =>
      Object.assign(state.comments[parameters.comment_id - 1], body),
    [`GET ${REPOSITORY}/pulls`]: (request) => {
      const { head, state: wanted = 'open' } = request.parameters;
      const isWanted = (pull) => (!head || `acme:${pull.head}` === head) && ['all', pull.state].includes(wanted);
      const shaOf = (branch) => spawnSync('git', ['rev-parse', branch], { cwd: dir }).stdout.toString().trim();
      const shown = (pull) => ({ ...pull, head: { ref: pull.head, sha: pull.forkSha ?? shaOf(pull.head) } });
      return page(request, state.pulls.filter(isWanted).reverse().map(shown));
    },
    [`GET ${REPOSITORY}/pulls/{pull_number}/reviews`]: (request) => page(request, state.reviews),
    [`POST ${REPOSITORY}/pulls/{pull_number}/reviews`]: ({ body }) => add('reviews', body),
    [`POST ${REPOSITORY}/pulls`]: ({ body }) => add('pulls', { ...body, state: 'open', merged_at: null }),
    [`PATCH ${REPOSITORY}/pulls/{pull_number}`]: ({ parameters, body }) =>
      Object.assign(state.pulls[parameters.pull_number - 1], body),
  };

  const guarded = Object.entries(routes).map(([route, answer]) => [
    route,
    (request) => {
      const { owner = 'acme', repo = 'shop' } = request.parameters;
      if (!request.token || `${owner}/${repo}` !== 'acme/shop') return refusal(404, 'Not Found');
      return request.token === 'read-only' && request.method !== 'GET' ? NOT_ACCESSIBLE : answer(request);
    },
  ]);
  return { ...state, routes: Object.fromEntries(guarded) };
}
