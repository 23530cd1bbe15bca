import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { planWorkflows, writeWorkflow } from '../../../cli/github/workflows.ts';
import { packagePath } from '../../../platform/package-path.ts';
import { gitRepository, subscribedRepository } from '../../repository/repository.ts';
import { action, runJob } from './steps.ts';

const githubAction = 'acme/headwater@v1';

/** Every kind that `subscribe` writes, in a repository that also holds the Action. */
async function everyWorkflow() {
  const { dir } = gitRepository({ 'apps/my web/a.js': '', 'tool/action.yml': readFileSync(packagePath('action.yml')) });
  const planned = [
    ...(await planWorkflows(dir, { githubAction })),
    ...(await planWorkflows(path.join(dir, 'apps/my web'), { githubAction, draftPullRequests: true })),
  ];
  return { dir, planned };
}

test('the job that runs code can write nothing, and the one that writes has no code and no secret', async () => {
  for (const { text } of (await everyWorkflow()).planned) {
    const { on, permissions, jobs } = parse(text);
    expect([permissions, jobs.verify.permissions]).toEqual([{}, { contents: 'read' }]);
    expect(jobs.verify.steps[0].with['persist-credentials']).toBe(false);
    expect(jobs.publish.steps).toMatchObject([{ uses: githubAction, with: { command: 'publish' } }]);
    expect(JSON.stringify(jobs.publish)).not.toContain('secrets');
    expect(on).not.toHaveProperty('pull_request_target');
    const opens = jobs.publish.steps[0].with['draft-pull-requests'] === true;
    expect(jobs.publish.permissions.contents === 'write').toBe(opens);
  }
});

test('no expression reaches a shell, and only publishing gets the GitHub token', () => {
  const { steps } = action.runs;
  expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  expect(steps.filter((step) => /github.token/.test(JSON.stringify(step)))).toMatchObject([{ name: 'Publish' }]);
  const restoring = steps.filter(({ uses }) => /^actions\/cache(?:\/restore)?@/.test(uses));
  expect(restoring).toMatchObject([{ if: expect.stringMatching(/^inputs.command != 'publish' && /) }]);
});

test('a folder of a monorepo has its own workflows and token', async () => {
  const { dir, planned } = await everyWorkflow();
  expect(planned[2].file).toBe(path.join(dir, '.github/workflows/headwater-apps-my-web.yml'));
  expect(parse(planned[2].text).jobs.verify.steps[1].with).toMatchObject({
    directory: 'apps/my web',
    token: expect.stringContaining('secrets.HEADWATER_TOKEN_APPS_MY_WEB '),
  });
});

test('subscribe writes workflows on request, and never replaces one', async () => {
  const { dir, run } = await subscribedRepository();
  for (const flags of [
    ['--github-action', 'headwater'],
    ['--github-action', 'a/b@c\nrun: x'],
    ['--draft-pull-requests'],
  ])
    expect((await run(['subscribe', ...flags])).code).toBe(2);
  expect(existsSync(path.join(dir, '.github'))).toBe(false);

  const subscribe = async () => (await run(['subscribe', '--github-action', githubAction, '--json'])).json.workflows;
  const written = await subscribe();
  expect(written.map(({ state }) => state)).toEqual(['written', 'written']);
  writeFileSync(written[0].file, 'mine');
  expect((await subscribe()).map(({ state }) => state)).toEqual(['kept', 'unchanged']);
  expect(readFileSync(written[0].file, 'utf8')).toBe('mine');
});

test.each([
  [{ command: 'check' }, { GITHUB_EVENT_NAME: 'pull_request_target' }, 'Use pull_request'],
  [{ command: 'check' }, {}, 'needs the input "base"'],
  [{ command: 'check', base: '$(touch x); --help' }, {}, 'does not know the revision "$(touch x); --help"'],
  [{ command: 'pull' }, {}, 'not subscribed'],
  [{ command: 'pull', repair: 'yes' }, {}, '"repair" must be true or false'],
  [{ command: 'serve' }, {}, 'must be pull, check or publish'],
])('the Action refuses %j with %j, and gives no verdict', async (inputs, env, cause) => {
  const { code, log, outputs } = await runJob(
    { steps: [{ with: inputs }] },
    { env, cwd: gitRepository({ a: '' }).dir },
  );
  expect([code, log, outputs]).toEqual([2, expect.stringContaining(cause), {}]);
});

test.runIf(process.env.TEST_ACTIONLINT)(
  'actionlint accepts the workflows, their use of the Action, and its steps',
  async () => {
    const { dir, planned } = await everyWorkflow();
    // actionlint reads only the inputs and outputs of an action, so its steps are checked as those of a workflow.
    const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }]));
    const outputs = Object.fromEntries(Object.keys(action.outputs).map((name) => [name, action.outputs[name].value]));
    const job = { 'runs-on': 'ubuntu-24.04', outputs, steps: action.runs.steps };
    const asWorkflow = JSON.stringify({ on: { workflow_call: { inputs } }, jobs: { job } }, null, 2);
    for (const { file, text } of [
      ...planned,
      { file: path.join(dir, '.github/workflows/steps.yml'), text: asWorkflow },
    ])
      await writeWorkflow({ file, text: text.replaceAll(githubAction, './tool') });
    const { status, stdout, stderr } = spawnSync(process.env.TEST_ACTIONLINT, [], { cwd: dir, encoding: 'utf8' });
    expect([status, stdout + stderr]).toEqual([0, '']);
  },
);
