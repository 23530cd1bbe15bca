import type { Command } from 'commander';
import { GITHUB_REPOSITORY } from '../../net/github/client.ts';
import { createOctokit } from '../../net/github/octokit.ts';
import { createUpstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { parseInput } from '../../platform/validate.ts';
import { listUnder, markdownProse } from '../../report/github/blocks.ts';
import { type Published, publish } from '../../report/github/publish.ts';
import { resultsMarkdown } from '../../report/github/summary.ts';
import type { GitHubTarget } from '../../report/github/target.ts';
import { repairReportSchema, repositoryRepairSchema } from '../../schema/repair.ts';
import { type Results, resultsSchema } from '../../schema/results.ts';
import { oneLine } from '../../text/markdown.ts';
import { EXIT } from '../exit-codes.ts';
import { addToSummary, annotateJob, pullRequestOf, runUrlOf } from '../github/run.ts';
import { repeated, wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { readJsonFile } from '../spec-file.ts';
import { variable } from '../variables.ts';

interface Options {
  repair?: string[];
  draftPullRequests?: boolean;
  commitFixes?: boolean;
  repository?: string;
  commit?: string;
  commentOn?: number;
}

const PATIENCE_MS = 120_000;
const READ_ONLY = 'not written, as the token may not. That is usual for a pull request from a fork.';

/** With no `--spec`, `repair` prints the reports of several specs. */
async function readRepairs(file: string) {
  const json = await readJsonFile(file);
  const what = `The result of repair in ${file}`;
  if ('reports' in Object(json)) return parseInput(repositoryRepairSchema, json, what).reports;
  return [parseInput(repairReportSchema, json, what)];
}

async function readResults(file: string, repairFiles: string[] = []): Promise<Results> {
  const results = parseInput(resultsSchema, await readJsonFile(file), `The result of pull or check in ${file}`);
  for (const each of repairFiles) results.repairs.push(...(await readRepairs(each)));
  return results;
}

async function placeOf(options: Options, env: NodeJS.ProcessEnv): Promise<Omit<GitHubTarget, 'octokit'>> {
  const pullRequest = await pullRequestOf(env);
  // For a pull request, GITHUB_SHA is a merge commit that its page does not show.
  const { repository = env.GITHUB_REPOSITORY ?? '', commit = pullRequest?.head.sha ?? env.GITHUB_SHA ?? '' } = options;
  if (!GITHUB_REPOSITORY.test(repository)) throw new HeadwaterError('input', 'Give --repository as OWNER/NAME.');
  if (!/^[0-9a-f]{40,64}$/.test(commit)) throw new HeadwaterError('input', 'Give --commit as a full commit id.');
  const [owner = '', repo = ''] = repository.split('/');
  return {
    repository: { owner, repo },
    commit,
    issue: options.commentOn ?? pullRequest?.number,
    botBranch: commit === pullRequest?.head.sha ? pullRequest.botBranch : undefined,
    runUrl: runUrlOf(env),
  };
}

function render({ checkRun, comment, fix, drafts }: Published): string {
  const line = (what: string, { state, url, reason }: { state: string; url?: string; reason?: string }) =>
    [`${what}:`, state === 'read-only' ? READ_ONLY : `${state.replace('-', ' ')}.`, reason, url].join(' ');
  const lines = [
    line('Check run', checkRun),
    ...(comment ? [line('Comment', comment)] : []),
    ...(fix ? [line('Fix', fix)] : []),
    ...drafts.map((draft) => line(`Draft for ${draft.spec}`, draft)),
  ];
  return lines.map(oneLine).join('\n');
}

function draftsMarkdown({ drafts }: Published): string {
  const lines = drafts.map(
    ({ spec, state, reason = '', url = '' }) => `${markdownProse(`${spec}: ${state}. ${reason}`)} ${url}`,
  );
  return listUnder('### Draft pull requests', lines);
}

const MORE_HELP = `
It needs GITHUB_TOKEN, and only a workflow's or an App's token can write a check run. For example:
  headwater pull --output findings.json --save-specs specs
  headwater repair --spec specs/ID.json --json > repair.json
  headwater publish findings.json --repair repair.json --draft-pull-requests

The exit code is 0 whatever the verdict, 2 for a bad file or a rejected patch, and 5 when GitHub fails.
A patch may only change or add UTF-8 files, at most 100 of them. The file may hold 64 MiB.`;

export default function (command: Command): void {
  command
    .argument('<file>', 'what `pull` or `check` wrote with --output, or the results file of the Action')
    .option('--repair <file>', 'what `repair --json` printed; repeat it for several specs', repeated)
    .option('--draft-pull-requests', 'open or update a draft pull request for each spec with a verified fix')
    .option('--commit-fixes', 'commit the verified fixes of a bump to the branch of Renovate or Dependabot')
    .option('--repository <owner/name>', "on GitHub (default: the run's)")
    .option('--commit <id>', "the commit that was verified (default: the run's)")
    .option('--comment-on <number>', "the pull request or issue for the comment (default: the run's)", wholeNumber(1))
    .addHelpText('after', MORE_HELP)
    .action(async (file: string, options: Options) => {
      const { env } = process;
      const results = await readResults(file, options.repair);
      const place = await placeOf(options, env);
      const token = variable('GITHUB_TOKEN');
      await addToSummary(env, resultsMarkdown(results));
      const { http, close } = createUpstreams({ env });
      const target = { ...place, octokit: createOctokit({ http, env, token, patienceMs: PATIENCE_MS }) };
      const published = await publish(target, results, {
        drafts: options.draftPullRequests,
        commitFixes: options.commitFixes,
      }).finally(close);
      if (published.checkRun.state === 'read-only' && env.GITHUB_ACTIONS) annotateJob(results);
      await addToSummary(env, draftsMarkdown(published));
      print(command, published, render);
      const states = published.drafts.map(({ state }) => state);
      if (states.includes('rejected')) process.exitCode = EXIT.badInput;
      else if (states.includes('refused')) process.exitCode = EXIT.unable;
    });
}
