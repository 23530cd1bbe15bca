import { chmodSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { refusal } from './hub/server.ts';
import { AFTER, BEFORE, hubWith, patchOf, resultsWith } from './results.ts';

const BRANCH = 'headwater-fix/s1';
const BETTER = 'export const due = (plan) => plan.lines.at(0).renews_at;\n';
const better = { patch: patchOf('src/plan.js', BETTER) };

async function setUp(files = {}) {
  const github = await hubWith(files);
  const { git, commit, hub, send } = github;
  const drafts = async (options = {}, more = {}) =>
    (await send(resultsWith(options), { drafts: true, ...more })).drafts;
  return {
    ...github,
    drafts,
    draft: async (options = {}, more = {}) => (await drafts(options, more))[0],
    gitWrites: () => hub.requests.filter(({ method, route }) => method !== 'GET' && route.includes('/git/')),
    onBranch(work = () => commit({ 'README.md': 'Mine\n' })) {
      git('checkout', BRANCH);
      work();
      git('checkout', 'main');
      return git('rev-parse', BRANCH);
    },
  };
}

test('opens nothing unless asked', async () => {
  const { send, hub } = await setUp();
  expect((await send(resultsWith())).drafts).toEqual([]);
  expect(hub.requests).toHaveLength(1);
});

test('one draft for a spec: left while its fix is the same, and moved forward when it is not', async () => {
  const { draft, pulls, git, commit, gitWrites } = await setUp();
  expect(await draft()).toMatchObject({ state: 'opened', url: pulls[0].html_url });
  expect(pulls[0].body).toMatch(/\$ npm test It moved\.\n12 passed[\s\S]+\(exit 0\)/);
  const first = git('rev-parse', BRANCH).trim();
  commit({ 'README.md': 'A shop\n' });
  expect([(await draft()).state, gitWrites().length]).toEqual(['unchanged', 3]);

  expect((await draft({ ...better, text: 'A better way.' })).state).toBe('updated');
  expect(pulls).toMatchObject([
    { draft: true, head: BRANCH, base: 'main', body: expect.stringContaining('A better way') },
  ]);
  expect(git('diff', '--name-only', `main...${BRANCH}`)).toBe('src/plan.js\n');
  expect([git('show', `${BRANCH}:src/plan.js`), git('show', 'main:src/plan.js')]).toEqual([BETTER, BEFORE]);
  expect(git('rev-parse', `${BRANCH}^`).trim()).toBe(first);
});

test.each([
  ['declined', { state: 'closed' }],
  ['merged', { state: 'closed', merged_at: '2026-01-01T00:00:00Z' }],
  ['ready for review', { draft: false }],
])('one that was %s is left, even with its branch gone', async (word, change) => {
  const { draft, pulls, git, gitWrites } = await setUp();
  await draft();
  Object.assign(pulls[0], change);
  git('branch', '-D', BRANCH);
  expect(await draft(better)).toMatchObject({ state: 'left', reason: expect.stringContaining(word) });
  expect([pulls.length, gitWrites().length]).toEqual([1, 3]);
});

test.each(['commit', 'amendment'])("a person's %s is never overwritten", async (kind) => {
  const { draft, git, write, onBranch } = await setUp();
  await draft();
  const amend = () => {
    write({ 'README.md': 'Mine\n' });
    git('commit', '--all', '--amend', '--no-edit');
  };
  const theirs = onBranch(kind === 'amendment' ? amend : undefined);
  expect([(await draft(better)).state, git('rev-parse', BRANCH)]).toEqual(['left', theirs]);
});

test('nor is one that is pushed during the update', async () => {
  const { draft, git, hub, onBranch } = await setUp();
  await draft();
  let theirs = '';
  hub.intercept = ({ route }) => {
    if (route.endsWith('/git/refs/{ref}')) theirs = onBranch();
  };
  expect([(await draft(better)).state, git('rev-parse', BRANCH)]).toEqual(['refused', theirs]);
});

test('a late run of an older commit does not undo what came since', async () => {
  const { draft, commit, head } = await setUp();
  const older = head();
  commit({ 'README.md': 'A shop\n' });
  await draft();
  expect(await draft(better, { commit: older })).toMatchObject({
    state: 'skipped',
    reason: expect.stringContaining('newer'),
  });
});

test.each([
  [422, 'Draft pull requests are not supported in this repository.', 'never opened as an ordinary'],
  [403, 'GitHub Actions is not permitted to create or approve pull requests.', 'Actions, General'],
])('where GitHub answers %i, nothing is opened until it allows a draft', async (status, message, advice) => {
  const { draft, hub, pulls, gitWrites } = await setUp();
  hub.intercept = ({ body }) => (body?.draft ? refusal(status, message) : undefined);
  expect(await draft()).toMatchObject({ state: 'refused', reason: expect.stringContaining(advice) });
  expect(pulls).toEqual([]);
  hub.intercept = () => undefined;
  expect([(await draft()).state, gitWrites().length]).toEqual(['opened', 3]);
});

test('needs a verified spec, and results of this very commit on the default branch', async () => {
  const { draft, git, commit, gitWrites } = await setUp();
  expect((await draft({ advisory: true })).reason).toContain('No person');
  expect((await draft({ commit: 'c'.repeat(40) })).reason).toContain('not those of');
  git('checkout', '-b', 'feature');
  commit({ 'README.md': 'Unreviewed\n' });
  expect((await draft()).reason).toContain('not on main');
  expect(gitWrites()).toEqual([]);
});

test('opens five in a run, and the rest in the next', async () => {
  const { drafts, pulls } = await setUp();
  const specs = ['a', 'b', 'c', 'd', 'e', 'f', 'a'];
  expect((await drafts({ specs })).at(-1).state).toBe('skipped');
  expect([(await drafts({ specs })).at(-1).state, pulls.length]).toEqual(['opened', 6]);
});

test('keeps the bytes and the mode of a file, in a folder of a monorepo, through patches in order', async () => {
  const saved = (text) => `\uFEFF// é 🌊\r\n${text.replace('\n', '\r\n')}// end`;
  const file = 'apps/web/my "plän".js';
  const { draft, git, commit, dir, pulls } = await setUp({ [file]: saved(BEFORE) });
  chmodSync(path.join(dir, file), 0o755);
  commit();
  const step = (from, to) => patchOf(path.basename(file), saved(to), saved(from));
  const outcome = await draft({ folder: 'apps/web', patch: step(BEFORE, AFTER) + step(AFTER, BETTER) });
  expect(outcome).toMatchObject({ state: 'opened' });
  expect(git('show', `${pulls[0].head}:${file}`)).toBe(saved(BETTER));
  expect(git('ls-tree', '-r', pulls[0].head, 'apps')).toMatch(/^100755 [^\n]+\n$/);
});

test('a patch cannot touch a workflow, leave the tree or pass through a link', async () => {
  const { draft, dir, commit, gitWrites } = await setUp({
    '.github/workflows/ci.yml': BEFORE,
    'latin.js': Buffer.of(0xe9),
  });
  symlinkSync('.github/workflows', path.join(dir, 'flows'));
  symlinkSync('src/plan.js', path.join(dir, 'alias.js'));
  commit();
  const adding = (file) => `--- /dev/null\n+++ b/${file}\n@@ -0,0 +1,1 @@\n+x\n`;
  const cases = [
    ...['.github/workflows/ci.yml', '.GitHub/workflows/new.yml', '.git/config', 'a/.git/config', '.npmrc'].map(adding),
    ...['tools/action.yml', 'docs/CODEOWNERS', 'headwater.yaml', 'flows/new.yml', 'src/plan.js', 'README.md/a'].map(
      adding,
    ),
    ...['../out.js', 'src/../.github/a.yml', '/etc/a', 'src//a.js', 'src\\a.js', 'GITHUB~1/a.yml'].map(adding),
    ...['alias.js', 'src', 'missing.js', 'latin.js', 'README.md'].map((file) => patchOf(file)),
    patchOf().replace('+++ b/src/plan.js', '+++ /dev/null'),
    patchOf().replace('+++ b/src/plan.js', '+++ b/src/other.js'),
    patchOf().replace('@@ -1,1', '@@ -1,9'),
    Array.from({ length: 101 }, (_, index) => adding(`${index}.js`)).join(''),
    'no diff',
    '',
  ].map((patch) => ({ patch, folder: '.' }));
  const folders = ['.github/workflows', '..', 'flows', ''].map((folder) => ({ folder, patch: patchOf('ci.yml') }));
  for (const each of [...cases, ...folders]) expect((await draft(each)).state, JSON.stringify(each)).toBe('rejected');
  expect(gitWrites()).toEqual([]);
});

test('closes a draft whose spec was withdrawn, and opens another if it returns', async () => {
  const { draft, drafts, pulls } = await setUp();
  await draft();
  expect(await drafts({ specs: [] })).toEqual([]);
  expect(await drafts({ specs: [], inForce: ['s1'] })).toEqual([]);
  expect(await drafts({ specs: [], inForce: [], folder: 'apps/web' })).toEqual([]);
  expect(await drafts({ specs: [], inForce: [] })).toMatchObject([{ spec: 's1', state: 'closed' }]);
  expect(pulls).toMatchObject([{ state: 'closed', body: expect.stringContaining('withdrawn') }]);
  expect(await draft({ inForce: ['s1'] })).toMatchObject({ state: 'opened' });
});

test('closes a draft whose break was fixed another way, but not by older results', async () => {
  const { draft, commit, head } = await setUp();
  const older = head();
  commit({ 'README.md': 'Later\n' });
  await draft();
  const fixed = { specs: [], inForce: ['s1'], unaffected: [{ id: 's1', provider: 'acme', from: '1', to: '2' }] };
  expect(await draft(fixed, { commit: older })).toMatchObject({ state: 'skipped' });
  expect(await draft(fixed)).toMatchObject({ state: 'closed', reason: 'Its spec no longer breaks the code.' });
});

test("never closes a person's pull request", async () => {
  const { draft, pulls, onBranch } = await setUp();
  await draft();
  const withdrawn = async () => (await draft({ specs: [], inForce: [] })).state;
  pulls[0].forkSha = 'f'.repeat(40);
  expect(await withdrawn()).toBe('left');
  Object.assign(pulls[0], { forkSha: undefined, draft: false });
  expect(await withdrawn()).toBe('left');
  pulls[0].draft = true;
  onBranch();
  expect([await withdrawn(), pulls[0].state]).toEqual(['left', 'open']);
});
