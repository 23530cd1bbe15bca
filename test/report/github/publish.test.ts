import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { headwater } from '../../support/cli.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { departures, hasDescription } from './hub/description.ts';
import { refusal } from './hub/server.ts';
import { hubWith, patchOf, resultsWith } from './results.ts';

const CLEAR = { specs: [], verdict: 'PASS', state: 'clear' };

test.runIf(hasDescription)("the loopback GitHub notices what departs from GitHub's description", () => {
  const parameters = { owner: 'acme', repo: 'shop' };
  const check = (body) => departures('POST /repos/{owner}/{repo}/pulls', { parameters, body }).length;
  expect([{ head: 'a', base: 'b' }, { head: 'a' }, { head: 'a', base: 'b', is_draft: true }].map(check)).toEqual([
    0, 1, 1,
  ]);
  expect(() => departures('POST /repos/{owner}/{repo}/drafts', { parameters })).toThrow('GitHub has no');
});

test('annotations go fifty at a time, with paths from the top of the repository', async () => {
  const { send, checkRuns } = await hubWith();
  await send(resultsWith({ sites: 120, folder: 'apps/web' }));
  expect(checkRuns).toMatchObject([{ name: 'Headwater pull (apps/web)', conclusion: 'failure' }]);
  expect(new Set(checkRuns[0].annotations.map(({ start_line }) => start_line)).size).toBe(120);
  expect(checkRuns[0].annotations[0]).toMatchObject({ path: 'apps/web/src/plan.js', annotation_level: 'failure' });
});

test.each([
  ['PASS', 'clear', 'success'],
  ['PASS', 'not-covered', 'neutral'],
  ['SKIP', 'at-risk', 'neutral'],
  ['INDETERMINATE', 'at-risk', 'action_required'],
  ['ESCALATE', 'at-risk', 'action_required'],
  ['FAIL_REASONED', 'failing', 'failure'],
])('%s while %s concludes as %s', async (verdict, state, conclusion) => {
  const { send, checkRuns } = await hubWith();
  await send(resultsWith({ verdict, state }));
  expect(checkRuns[0].conclusion).toBe(conclusion);
});

test.each(['job', 'personal'])('one comment is updated in place, with a %s token', async (token) => {
  const { send, comments } = await hubWith();
  const stateAfter = async (options) => (await send(resultsWith(options), { issue: 3, token })).comment.state;
  expect(await stateAfter(CLEAR)).toBe('not-needed');
  comments.push(...Array.from({ length: 120 }, () => ({ body: 'Looks good', user: { login: 'lee', type: 'User' } })));
  expect(await stateAfter({})).toBe('created');
  // Someone else's copy of it comes first, and is not ours to edit.
  const copy = comments[120].body;
  comments[0].body = copy;
  expect([await stateAfter({}), await stateAfter(CLEAR)]).toEqual(['unchanged', 'updated']);
  expect([comments.length, comments[0].body]).toEqual([121, copy]);
  expect(comments[120].body).toContain('Headwater: Clear');
  expect(await stateAfter({ folder: 'api' })).toBe('created');
});

test("others' words stay text: they mention no one, link nowhere and close nothing", async () => {
  const text =
    '@maya fixes #1 GH-2 [skip ci] <img src=x> [a](https://x.test) www.x.test ` ``` \n```\n</details>\n# Hi @team/all';
  const { send, comments, pulls, checkRuns, git } = await hubWith();
  const patch = patchOf('src/plan.js', `/*\n${text}\n*/\n`);
  await send(resultsWith({ text, patch, folder: '.', provider: 'gh-2' }), { issue: 3, drafts: true });
  for (const markdown of [comments[0].body, pulls[0].body, checkRuns[0].output.summary]) {
    const html = new MarkdownIt({ html: true }).render(markdown);
    expect(html).not.toMatch(/<(a|img|h1)\b/);
    expect(html.split('<details>').length).toBe(html.split('</details>').length);
    expect(html.replace(/<code[\s\S]*?<\/code>/g, '')).not.toMatch(/@\w|#\d|:\/\/|www\.|GH-\d/);
  }
  expect(git('log', '-1', '--format=%s', pulls[0].head)).toBe('Adapt to gh_2 2.0.0\n');
});

test('huge results stay within every limit, and keep what matters most', async () => {
  const { send, comments, pulls, checkRuns } = await hubWith();
  const results = resultsWith({
    text: '🌊*'.repeat(30_000),
    sites: 600,
    patch: patchOf('src/plan.js', 'x\n'.repeat(40_000)),
  });
  await send(results, { issue: 3, drafts: true });
  expect(checkRuns[0].annotations).toHaveLength(500);
  expect(comments[0].body).toContain('the rest in the JSON report');
  expect(pulls[0].body).toContain('b'.repeat(64));
});

test('waits out a short rate limit, and stops at a long one without taking it for a read-only token', async () => {
  const { send, hub, checkRuns } = await hubWith();
  const limited = (seconds) => refusal(403, 'You have exceeded a secondary rate limit', { 'retry-after': seconds });
  hub.intercept = () => (hub.requests.length === 1 ? limited('1') : undefined);
  await send(resultsWith());
  expect(checkRuns).toHaveLength(1);
  expect(hub.requests[1].at - hub.requests[0].at).toBeGreaterThan(900);

  hub.intercept = () => limited('900');
  await expect(send(resultsWith())).rejects.toMatchObject({ kind: 'unavailable', retryAfterMs: 900_000 });
  expect(hub.requests).toHaveLength(3);
});

test('a write that met a server error is not made twice', async () => {
  const { send, hub } = await hubWith();
  hub.intercept = () => refusal(502, 'Bad gateway');
  await expect(send(resultsWith())).rejects.toThrow('GitHub answered 502');
  expect(hub.requests).toHaveLength(1);
});

test('the command joins findings with repairs, and refuses what is not a result before it sends anything', async () => {
  const { hub, head, checkRuns } = await hubWith();
  const { repairs, ...findings } = resultsWith();
  const cwd = temporaryFolder({
    'findings.json': `\uFEFF${JSON.stringify(findings, null, 2).replaceAll('\n', '\r\n')}`,
    'repair.json': JSON.stringify(repairs[0]),
    'all.json': JSON.stringify({
      ...repairs[0],
      verification: undefined,
      reports: repairs,
      postponed: [],
      notChecked: [],
    }),
    'other.json': JSON.stringify({ ...findings, verdict: '@maya' }),
  });
  const env = { GITHUB_API_URL: hub.url, GITHUB_TOKEN: 'job', GITHUB_REPOSITORY: 'acme/shop', GITHUB_SHA: head() };
  const run = (args, more = {}) => headwater(['publish', ...args], { cwd, env: { ...env, ...more } });

  const refused = await Promise.all([
    run(['other.json']),
    run(['findings.json', '--repository', 'acme/..']),
    run(['findings.json'], { GITHUB_TOKEN: '' }),
  ]);
  expect(refused.map(({ code, stderr }) => [code, stderr])).toEqual(
    ['verdict', '--repository', 'GITHUB_TOKEN'].map((cause) => [2, expect.stringContaining(cause)]),
  );
  expect(hub.requests).toEqual([]);

  const { code, json } = await run(['findings.json', '--repair', path.join(cwd, 'repair.json'), '--json']);
  expect([code, json]).toEqual([0, { checkRun: { state: 'created', url: checkRuns[0].html_url }, drafts: [] }]);
  expect(checkRuns[0].output.summary).toContain('+export const due = (plan) => plan.lines[0].renews_at;');

  await run(['findings.json', '--repair', 'all.json']);
  expect(checkRuns[1].output.summary).toBe(checkRuns[0].output.summary);
});
