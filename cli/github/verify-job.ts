// The job that runs a repository's code: `pull` or `check`, then `repair`, gathered into one results file.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { appendFile, mkdtemp } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { readRepositoryConfig } from '../../checkout/config.ts';
import { readInventory } from '../../inventory/read.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { entryPath } from '../../platform/package-path.ts';
import { loadCatalog, providerFolders } from '../../providers/catalog.ts';
import { resultsMarkdown } from '../../report/github/summary.ts';
import { renderRepair } from '../../report/repair-text.ts';
import { isOpen } from '../../report/sections.ts';
import { isFailure } from '../../repository/pull/standing.ts';
import { readUsage } from '../../repository/pull/subscription.ts';
import type { Findings } from '../../schema/findings.ts';
import type { RepairReport } from '../../schema/repair.ts';
import { EXIT } from '../exit-codes.ts';
import { dataFolder } from '../folders.ts';
import { requireSubscriber } from '../repository/access.ts';
import { writeJsonFile } from '../repository/verifying.ts';
import { readJsonFile } from '../spec-file.ts';
import { addToSummary, annotateJob, pullRequestOf } from './run.ts';

export interface VerifyInputs {
  command: 'pull' | 'check';
  directory: string;
  base: string;
  strict: boolean;
  repair: boolean;
  annotate: boolean;
}

async function headwater(args: string[]): Promise<{ code: number; output: string }> {
  const child = spawn(process.execPath, [entryPath('headwater'), ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
  // One stream for the whole log keeps it between the lines that pause commands.
  child.stderr.pipe(process.stdout);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  return { code: code ?? EXIT.unable, output };
}

/** The log shows the repository's code and providers' text, which the runner must not take for commands. */
async function withCommandsPaused<Result>(work: () => Promise<Result>): Promise<Result> {
  const resume = randomUUID();
  console.log(`::stop-commands::${resume}`);
  return work().finally(() => console.log(`\n::${resume}::`));
}

/** A subscription that the GitHub App made has no providers, as the service reads no code. */
async function nameProviders(dir: string): Promise<void> {
  const { server, subscription } = await requireSubscriber(dir, await readRepositoryConfig(dir));
  if (subscription.providers.length > 0) return;
  const catalog = await loadCatalog({ folders: providerFolders(dataFolder()) });
  const { used: providers } = await readUsage(server, await readInventory(dir, catalog));
  if (providers.length > 0) await server.patch('/v1/subscriptions/self', { providers });
}

async function flagsOf({ command, base, strict }: VerifyInputs): Promise<string[]> {
  if (command === 'pull') return strict ? ['--strict'] : [];
  const revision = base || (await pullRequestOf(process.env))?.base.sha;
  if (!revision) throw new HeadwaterError('input', 'Outside a pull request, "check" needs the input "base".');
  return [`--base=${revision}`];
}

/** A repair that cannot run leaves the findings as they are. */
async function repairAll(dir: string, { findings }: Findings, specs: string): Promise<RepairReport[]> {
  const reports: RepairReport[] = [];
  for (const { spec, sites, report } of findings) {
    if (!sites.some((site) => isOpen(site) && isFailure(site.verdict))) continue;
    const flags = ['--spec', path.join(specs, `${spec.id}.json`), ...(report.advisory ? ['--allow-draft'] : [])];
    const { output } = await headwater(['repair', dir, '--json', ...flags]);
    if (!output) continue;
    const repaired: RepairReport = JSON.parse(output);
    console.log(`\n${renderRepair(repaired)}`);
    reports.push(repaired);
  }
  return reports;
}

/** Gives the exit code of `pull` or `check`. */
export async function runVerifyJob(inputs: VerifyInputs): Promise<number> {
  const { env } = process;
  if (env.GITHUB_EVENT_NAME === 'pull_request_target') {
    const problem = "On pull_request_target a job holds secrets and a write token, so it must not run a fork's code.";
    throw new HeadwaterError('input', `${problem} Use pull_request.`);
  }
  const dir = path.resolve(inputs.directory);
  const folder = await mkdtemp(path.join(env.RUNNER_TEMP ?? os.tmpdir(), 'headwater-'));
  const [file, specs] = [path.join(folder, 'results.json'), path.join(folder, 'specs')];
  const flags = [...(await flagsOf(inputs)), '--output', file, '--save-specs', specs];
  if (inputs.command === 'pull') await nameProviders(dir);

  const { code, results } = await withCommandsPaused(async () => {
    const { code, output } = await headwater([inputs.command, dir, ...flags]);
    console.log(output);
    if (!existsSync(file)) return { code };
    const findings = (await readJsonFile(file)) as Findings;
    return { code, results: { ...findings, repairs: inputs.repair ? await repairAll(dir, findings, specs) : [] } };
  });
  if (!results) return code;
  await writeJsonFile(file, results);
  if (env.GITHUB_OUTPUT)
    await appendFile(env.GITHUB_OUTPUT, `verdict=${results.verdict}\nstate=${results.state}\nresults=${file}\n`);
  if (inputs.annotate) {
    annotateJob(results);
    await addToSummary(env, resultsMarkdown(results));
  }
  return code;
}
