import { expect, test } from 'vitest';
import { pullRequestOf } from '../../../cli/github/run.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { AFTER, BEFORE, hubWith, patchOf, resultsWith } from './results.ts';

const BUMP = { kind: 'package', name: 'acme', from: '1.0.0', to: '2.0.0', basis: 'local', reason: 'Compared here.' };
const BRANCH = 'renovate/acme-2.x';
const checked = (overrides = {}) => resultsWith({ command: 'check', bumps: [BUMP], ...overrides });

async function pullRequestChanging(files) {
  const hub = await hubWith();
  hub.git('switch', '--create', BRANCH);
  hub.commit(files);
  const commit = hub.head();
  const send = (results, options = {}) => hub.send(results, { issue: 3, botBranch: BRANCH, commit, ...options });
  return { ...hub, send, bumped: commit };
}

test("a bot's pull request gets the package's plan with its patch, and no commit unless that is asked for", async () => {
  const { send, comments, reviews, head, bumped } = await pullRequestChanging({ 'package.json': '{}' });
  expect((await send(checked())).fix).toEqual({ state: 'shown' });
  expect(comments[0].body).toMatch(/### acme 1\.0\.0 to 2\.0\.0: 1 line.*src\/plan\.js:1.*```diff.*lines\[0\]/s);
  expect([reviews, head()]).toEqual([[], bumped]);
});

test("a bot's pull request hears that nothing breaks, and a person's does not", async () => {
  const { send, comments } = await pullRequestChanging({ 'package.json': '{}' });
  const clear = checked({ specs: [], verdict: 'PASS', state: 'clear' });
  expect((await send(clear, { botBranch: undefined })).comment.state).toBe('not-needed');
  await send(clear);
  expect(comments[0].body).toContain('acme 1.0.0 to 2.0.0: no line to change');
});

test("where permitted, the patch is a commit on the bot's branch that never replaces a later push", async () => {
  const { send, comments, git, commit, head, bumped } = await pullRequestChanging({ 'package.json': '{}' });
  const fixWith = async (options) => (await send(checked(), { commitFixes: true, ...options })).fix;
  expect((await fixWith({ token: 'read-only' })).reason).toContain('contents: write');
  expect((await fixWith({ botBranch: undefined })).reason).toContain('Renovate or Dependabot');
  expect(head()).toBe(bumped);

  expect(await fixWith({})).toEqual({ state: 'committed' });
  expect([git('show', 'HEAD:src/plan.js'), git('rev-parse', 'HEAD^').trim()]).toEqual([AFTER, bumped]);
  expect(git('log', '-1', '--format=%B')).toContain('[dependabot skip]');
  expect(comments[0].body).toContain('committed to this branch');

  git('reset', '--hard', bumped);
  commit({ 'README.md': 'By a person\n' });
  const theirs = head();
  expect([(await fixWith({})).state, head()]).toEqual(['shown', theirs]);
});

test('a patch to lines that the pull request shows is suggested, once', async () => {
  const before = `// Plans\n${BEFORE}// The end\n`;
  const { send, reviews } = await pullRequestChanging({ 'src/plan.js': before });
  const patch = patchOf('src/plan.js', `import 'acme';\n// Plans\n${AFTER}// The end\n`, before);
  for (const _ of [1, 2]) expect((await send(checked({ patch }))).fix.state).toBe('suggested');
  expect(reviews.map(({ comments }) => comments)).toMatchObject([
    [
      { path: 'src/plan.js', line: 1, body: "```suggestion\nimport 'acme';\n// Plans\n```" },
      { path: 'src/plan.js', line: 2, body: `\`\`\`suggestion\n${AFTER}\`\`\`` },
    ],
  ]);
});

test('a patch to a workflow is neither committed nor suggested', async () => {
  const { send, head, bumped } = await pullRequestChanging({ 'package.json': '{}' });
  const { fix } = await send(checked({ patch: patchOf('.github/workflows/ci.yml') }), { commitFixes: true });
  expect([fix.state, head()]).toEqual(['rejected', bumped]);
});

test.each([
  ['dependabot/npm_and_yarn/acme-2', 'dependabot[bot]', 1, true],
  ['deps/acme', 'renovate[bot]', 1, true],
  ['renovate/acme', 'shop-robot', 1, true],
  ['renovate/acme', 'maya', 2, false],
  ['upgrade-acme', 'maya', 1, false],
])("%s by %s in repository %i is a bot's branch: %s", async (ref, login, id, expected) => {
  const sides = { head: { sha: 'a', ref, repo: { id } }, base: { sha: 'b', repo: { id: 1 } } };
  const folder = temporaryFolder({ event: JSON.stringify({ pull_request: { number: 3, user: { login }, ...sides } }) });
  expect((await pullRequestOf({ GITHUB_EVENT_PATH: `${folder}/event` })).botBranch).toBe(expected ? ref : undefined);
});
