import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Backend, Entry } from './backend.ts';
import { type Limits, type RunResult, supervise } from './supervise.ts';
import { installationOf, viewOf } from './view.ts';

const MEBIBYTE = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  seconds: 30,
  megabytes: 1024,
  outputBytes: 32 * MEBIBYTE,
  processes: 128,
  scratchBytes: 256 * MEBIBYTE,
};

export interface RunRequest {
  /** The program, by its absolute path or as one of the system's, then its arguments. No shell reads them. */
  argv: string[];
  /** Inside a shared folder. The default is the scratch folder, which is also HOME and TMPDIR. */
  cwd?: string;
  /** Files and folders that the child may read, at their own paths and without the secrets in them. */
  readable?: string[];
  /** Likewise, but it may also write. Only for throwaway copies. */
  writable?: string[];
  /** Read-only and not searched for secrets: interpreters and published packages. */
  programs?: string[];
  /** The whole environment, apart from PATH, HOME, TMPDIR, the locale and the time zone. */
  env?: Record<string, string>;
  /** Standard input. */
  input?: string;
  limits?: Partial<Limits>;
}

const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin', '/run/current-system/sw/bin'];

/** The launcher runs outside the sandbox, so it is found on the user's PATH and never on one that a request sets. */
function launcherPath(): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const trusted = folders.filter((folder) => path.isAbsolute(folder) && !folder.includes('node_modules'));
  return [...SYSTEM_PATH, ...trusted].join(path.delimiter);
}

export async function runWith(
  backend: Backend,
  request: RunRequest,
  secretsIn: (folder: string) => Entry[],
): Promise<RunResult> {
  const { argv, readable = [], writable = [], programs = [] } = request;
  const [program = ''] = argv;
  const limits = { ...DEFAULT_LIMITS, ...request.limits };
  const view = viewOf({ programs: [...installationOf(program), ...programs], readable, writable, secretsIn });
  const workspace = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'headwater-sandbox-')));
  try {
    mkdirSync(path.join(workspace, 'scratch'));
    writeFileSync(path.join(workspace, 'empty'), '');
    const scratch = backend.scratch ?? path.join(workspace, 'scratch');
    const cwd = request.cwd === undefined ? undefined : realpathSync(request.cwd);
    const env = {
      PATH: [...(path.isAbsolute(program) ? [path.dirname(program)] : []), ...SYSTEM_PATH].join(path.delimiter),
      HOME: scratch,
      TMPDIR: scratch,
      LANG: 'C.UTF-8',
      TZ: 'UTC',
      ...request.env,
    };
    const { operatingSystem } = backend.isolation;
    // Variables such as LD_PRELOAD must take effect only once inside.
    const inner = operatingSystem ? ['/usr/bin/env', '-i', ...Object.entries(env).map((pair) => pair.join('='))] : [];
    const launch = {
      argv: [...inner, ...argv],
      cwd: cwd ?? scratch,
      view,
      workspace,
      scratchBytes: limits.scratchBytes,
    };
    return await supervise({
      argv: backend.wrap(launch),
      cwd: cwd ?? path.join(workspace, 'scratch'),
      env: operatingSystem ? { PATH: launcherPath() } : env,
      input: request.input,
      limits,
    });
  } finally {
    await rm(workspace, { recursive: true, force: true });
  }
}
