// `pull --exec`: the user's own check, at least once for each verified spec.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Subscriber, Verified } from '../../repository/pull/pull.ts';
import { titleOf } from '../../repository/pull/titles.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Findings } from '../../schema/findings.ts';
import type { Verdict } from '../../schema/vocabulary.ts';
import { oneLine } from '../../text/markdown.ts';
import { note } from '../output.ts';
import { stateFile } from './local-state.ts';
import { writeJsonFile } from './verifying.ts';

function verdictOn({ id }: ChangeSpec, { findings, unaffected, unchecked }: Findings): Verdict {
  const finding = findings.find(({ spec }) => spec.id === id);
  if (!finding && unchecked.some(({ spec }) => spec.id === id)) return 'INDETERMINATE';
  return finding?.verdict ?? (unaffected.some((spec) => spec.id === id) ? 'PASS' : 'SKIP');
}

/** Gives how the command failed, if it did. */
async function runFor(spec: ChangeSpec, outcome: Findings, line: string, dir: string): Promise<string | undefined> {
  const folder = await mkdtemp(path.join(os.tmpdir(), 'headwater-exec-'));
  try {
    // The command is likely to run the repository's tests, which have no use for the token.
    const { HEADWATER_TOKEN, ...inherited } = process.env;
    const env = {
      ...inherited,
      HEADWATER_SPEC: await writeJsonFile(path.join(folder, 'spec.json'), spec),
      HEADWATER_FINDINGS: await writeJsonFile(path.join(folder, 'findings.json'), outcome),
      HEADWATER_SPEC_ID: spec.id,
      HEADWATER_PROVIDER: spec.provider,
      HEADWATER_VERDICT: verdictOn(spec, outcome),
    };
    // Its output goes to standard error, so that standard output holds only the result.
    const [code, signal] = await once(spawn(line, { shell: true, cwd: dir, env, stdio: ['ignore', 2, 2] }), 'close');
    return code === 0 ? undefined : signal ? `was ended by ${signal}` : `exited with ${code}`;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs `line` for each spec that it has not yet succeeded for, oldest first. Gives whether every run succeeded. */
export async function execForNew(
  line: string,
  dir: string,
  { server, subscription }: Subscriber,
  { specs, outcome }: Verified,
): Promise<boolean> {
  const state = stateFile(dir, 'handled', [server.url, subscription.id, realpathSync(dir), line]);
  const markOf = ({ id, revision, digest }: ChangeSpec) => `${id} ${revision} ${digest}`;
  const handled = new Set(state.read()?.split('\n'));
  const fresh = specs
    .filter((spec) => spec.status === 'verified' && !handled.has(markOf(spec)))
    .sort((a, b) => Date.parse(a.provenance.verifiedAt ?? '') - Date.parse(b.provenance.verifiedAt ?? ''));
  let succeeded = true;
  for (const spec of fresh) {
    const failure = await runFor(spec, outcome, line, dir);
    if (failure) note(`The command ${failure} for ${oneLine(titleOf(spec))}. It will be run for this spec again.`);
    else await state.write([...handled.add(markOf(spec))].join('\n'));
    succeeded &&= !failure;
  }
  return succeeded;
}
