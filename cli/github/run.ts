// The GitHub Actions run that this process is part of, if any.
import { appendFile } from 'node:fs/promises';
import { z } from 'zod';
import { parseInput } from '../../platform/validate.ts';
import { annotationsOf } from '../../report/github/annotations.ts';
import { workflowCommand } from '../../report/workflow-command.ts';
import type { Findings } from '../../schema/findings.ts';
import { readJsonFile } from '../spec-file.ts';

const sideSchema = z.object({ sha: z.string(), ref: z.string().optional(), repo: z.object({ id: z.int() }).nullish() });
const userSchema = z.object({ login: z.string() }).nullish();
const eventSchema = z.object({
  pull_request: z.object({ number: z.int(), user: userSchema, head: sideSchema, base: sideSchema }).optional(),
});

/** A Renovate of one's own may have any name, but its branches have its prefix by default. */
const BOT = { login: /^(?:dependabot|renovate)\[bot\]$/, branch: /^(?:dependabot|renovate)\// };

/** The pull request that started the run. */
export async function pullRequestOf({ GITHUB_EVENT_PATH: file }: NodeJS.ProcessEnv) {
  const pullRequest = file && parseInput(eventSchema, await readJsonFile(file), `The event in ${file}`).pull_request;
  if (!pullRequest) return undefined;
  const { user, head, base } = pullRequest;
  const isOwn = head.repo && head.repo.id === base.repo?.id;
  const isByBot = BOT.login.test(user?.login ?? '') || BOT.branch.test(head.ref ?? '');
  return { ...pullRequest, botBranch: isOwn && isByBot ? head.ref : undefined };
}

export function runUrlOf(env: NodeJS.ProcessEnv): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: id } = env;
  return server && repository && id ? `${server}/${repository}/actions/runs/${id}` : undefined;
}

export async function addToSummary({ GITHUB_STEP_SUMMARY: file }: NodeJS.ProcessEnv, markdown: string): Promise<void> {
  if (file) await appendFile(file, `${markdown}\n\n`);
}

/** Annotations that need no token. The runner reads them from either stream, and standard output may be JSON. */
export function annotateJob(findings: Findings): void {
  for (const { level, message, ...properties } of annotationsOf(findings))
    process.stderr.write(`${workflowCommand(level, properties, message)}\n`);
}
