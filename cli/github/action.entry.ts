// What action.yml runs. Its inputs come in the environment, so none passes through a shell.
import { HeadwaterError } from '../../platform/errors.ts';
import { explain, run } from '../run.ts';

const input = (name: string) => process.env[`INPUT_${name}`]?.trim() ?? '';

function flag(name: string): boolean {
  const value = input(name).toLowerCase();
  if (value === 'true' || value === 'false') return value === 'true';
  throw new HeadwaterError('input', `The input "${name.toLowerCase().replaceAll('_', '-')}" must be true or false.`);
}

async function runAction(command: string): Promise<void> {
  if (command === 'publish') {
    const drafts = flag('DRAFT_PULL_REQUESTS') ? ['--draft-pull-requests'] : [];
    const commits = flag('COMMIT_FIXES') ? ['--commit-fixes'] : [];
    const comment = input('COMMENT_ON') ? [`--comment-on=${input('COMMENT_ON')}`] : [];
    return run([command, input('RESULTS'), ...drafts, ...commits, ...comment]);
  }
  if (command !== 'pull' && command !== 'check')
    throw new HeadwaterError('input', 'The input "command" must be pull, check or publish.');
  const { runVerifyJob } = await import('./verify-job.ts');
  process.exitCode = await runVerifyJob({
    command,
    directory: input('DIRECTORY'),
    base: input('BASE'),
    strict: flag('STRICT'),
    repair: flag('REPAIR'),
    annotate: flag('ANNOTATE'),
  });
}

runAction(input('COMMAND')).catch((error) => {
  process.exitCode = explain(error);
});
