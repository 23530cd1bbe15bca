import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Backend, Isolation, ViewEntry } from './backend.ts';
import { findSecrets } from './secrets.ts';
import { type Limits, type ProcessResult, type Session, supervise } from './supervise.ts';
import { installationOf, viewOf } from './view.ts';

const MEBIBYTE = 1024 * 1024;
const SESSION_SECONDS = 900;

const DEFAULT_LIMITS: Limits = {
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
  limits?: Partial<Limits>;
}

const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin', '/run/current-system/sw/bin'];

/** The launcher runs outside the sandbox, so it is found on the user's PATH and never on one that a request sets. */
function launcherPath(): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const trusted = folders.filter((folder) => path.isAbsolute(folder) && !folder.includes('node_modules'));
  return [...SYSTEM_PATH, ...trusted].join(path.delimiter);
}

function environment({ argv: [program = ''], env }: RunRequest, scratch: string): Record<string, string> {
  const folders = [...(path.isAbsolute(program) ? [path.dirname(program)] : []), ...SYSTEM_PATH];
  return { PATH: folders.join(path.delimiter), HOME: scratch, TMPDIR: scratch, LANG: 'C.UTF-8', TZ: 'UTC', ...env };
}

/** Each child is fresh, with a scratch folder of its own. Several may run at once. */
export class Sandbox {
  readonly isolation: Isolation;
  readonly #backend: Backend;
  readonly #secrets = new Map<string, ViewEntry[]>();

  constructor(backend: Backend) {
    this.#backend = backend;
    this.isolation = backend.isolation;
  }

  /** Runs a child to its end, with `input` as its standard input. */
  async run(request: RunRequest & { input?: string }): Promise<ProcessResult> {
    const session = this.#launch(request, false);
    session.stdin.end(request.input);
    return session.ended;
  }

  /** Starts a child to converse with. The caller times each exchange and bounds what it reads. */
  start(request: RunRequest): Session {
    return this.#launch({ ...request, limits: { seconds: SESSION_SECONDS, ...request.limits } }, true);
  }

  #secretsIn = (folder: string): ViewEntry[] => {
    const found = this.#secrets.get(folder) ?? findSecrets(folder);
    this.#secrets.set(folder, found);
    return found;
  };

  #launch(request: RunRequest, interactive: boolean): Session {
    const { argv, readable = [], writable = [] } = request;
    const programs = [...installationOf(argv[0] ?? ''), ...(request.programs ?? [])];
    const view = viewOf({ programs, readable, writable, secretsIn: this.#secretsIn });
    const limits = { ...DEFAULT_LIMITS, ...request.limits };
    const cwd = request.cwd === undefined ? undefined : realpathSync(request.cwd);

    const workspace = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'headwater-sandbox-')));
    const hostScratch = path.join(workspace, 'scratch');
    mkdirSync(hostScratch);
    writeFileSync(path.join(workspace, 'empty'), '');
    const scratch = this.#backend.scratch ?? hostScratch;

    // A launcher gets none of the environment: variables such as LD_PRELOAD must take effect only once inside.
    const hasLauncher = this.isolation.operatingSystem;
    const env = environment(request, scratch);
    const setEnv = hasLauncher ? ['/usr/bin/env', '-i', ...Object.entries(env).map((pair) => pair.join('='))] : [];
    const launch = {
      argv: [...setEnv, ...argv],
      cwd: cwd ?? scratch,
      view,
      workspace,
      scratchBytes: limits.scratchBytes,
    };
    const session = supervise({
      argv: this.#backend.wrap(launch),
      cwd: cwd ?? hostScratch,
      env: hasLauncher ? { PATH: launcherPath() } : env,
      interactive,
      limits,
    });
    return { ...session, ended: session.ended.finally(() => rm(workspace, { recursive: true, force: true })) };
  }
}
