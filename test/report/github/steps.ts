// Runs the steps of action.yml as a runner would, with the inputs that a job of a workflow gives them.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { packagePath } from '../../../platform/package-path.ts';
import { isolatedEnv } from '../../support/cli.ts';
import { temporaryFolder } from '../../support/folders.ts';

export const action = parse(readFileSync(packagePath('action.yml'), 'utf8'));

/** Knows names, and `||` between them. */
function evaluate(value, context) {
  const lookUp = (name) => name.split('.').reduce((at, key) => at?.[key], context);
  return String(value).replace(/\$\{\{ (.+?) \}\}/g, (_, names) => names.split(' || ').map(lookUp).find(Boolean) ?? '');
}

const evaluateAll = (values, context) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, evaluate(value, context)]));

/** `results` is the content of the artifact, which a verifying job gives and a publishing one takes. */
export async function runJob(job, { cwd = undefined, secrets = {}, token = '', event = {}, env = {}, results = '' }) {
  const temp = temporaryFolder({
    'event.json': JSON.stringify(event),
    'headwater-results/results.json': results,
    output: '',
    summary: '',
  });
  const context = { secrets, github: { token }, runner: { temp } };
  const defaults = Object.entries<{ default?: string }>(action.inputs).map(([name, input]) => [name, input.default]);
  const given = job.steps.find((step) => step.with?.command).with;
  const inputs = evaluateAll({ ...Object.fromEntries(defaults), ...given }, context);
  const step = action.runs.steps.find(({ name }) => name === (inputs.command === 'publish' ? 'Publish' : 'Verify'));
  const settings = isolatedEnv({
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTION_PATH: packagePath(),
    GITHUB_EVENT_PATH: path.join(temp, 'event.json'),
    GITHUB_OUTPUT: path.join(temp, 'output'),
    GITHUB_STEP_SUMMARY: path.join(temp, 'summary'),
    GITHUB_SERVER_URL: 'https://hub.test',
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_RUN_ID: '7',
    RUNNER_TEMP: temp,
    ...env,
    ...evaluateAll(step.env, { ...context, inputs }),
  });
  const ended = await new Promise<{ code: unknown; log: string }>((resolve) => {
    execFile('sh', ['-c', step.run], { cwd: cwd ?? temp, env: settings }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, log: stdout + stderr }),
    );
  });
  const read = (file) => readFileSync(path.resolve(temp, file), 'utf8');
  const outputs = Object.fromEntries([...read('output').matchAll(/^(\w+)=(.*)$/gm)].map((found) => found.slice(1)));
  return { ...ended, settings, outputs, summary: read('summary'), results: outputs.results && read(outputs.results) };
}
