import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { HeadwaterError } from '../platform/errors.ts';
import { decodeText } from '../text/decode.ts';
import { endProcess, processTree } from './process-tree.ts';

export interface Limits {
  seconds: number;
  /** Over all of the child's processes. */
  megabytes: number;
  /** For each of standard output and standard error. */
  outputBytes: number;
  processes: number;
  scratchBytes: number;
}

export type Limit = 'time' | 'memory' | 'output' | 'processes';

export interface ProcessResult {
  /** The limit that ended the child, if one did. */
  exceeded?: Limit;
  /** Null when it was killed. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Session {
  stdin: Writable;
  stdout: Readable;
  /** Ends the child and all its processes. */
  kill(): void;
  /** Settles once nothing of the child is left. */
  ended: Promise<ProcessResult>;
}

const WATCH_MILLISECONDS = 250;
const DRAIN_MILLISECONDS = 1000;
const OUT_OF_MEMORY = /out of memory|allocation.failed|MemoryError|bad_alloc|Cannot allocate memory/i;

/**
 * The kernel's own limits, set loosely. They stop an allocation that outruns the watch, and a loop that outlives
 * Headwater. `ulimit -d` counts only writable memory, so V8's huge reservations pass.
 */
function withKernelLimits(argv: string[], { seconds, megabytes }: Limits): string[] {
  if (process.platform === 'win32') return argv;
  const limits = ['-c 0', `-t ${Math.ceil(seconds) * 8}`, `-d ${(megabytes * 2 + 512) * 1024}`];
  const script = `${limits.map((limit) => `ulimit ${limit} 2>/dev/null; `).join('')}exec "$@"`;
  return ['/bin/sh', '-c', script, 'sh', ...argv];
}

interface Child {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  /** The caller reads standard output and bounds it, so it is not collected. */
  interactive: boolean;
  limits: Limits;
}

/** Runs a child to its end or to a limit, and leaves none of its processes behind. */
export function supervise({ argv, cwd, env, interactive, limits }: Child): Session {
  const [program = '', ...args] = withKernelLimits(argv, limits);
  const child = spawn(program, args, { cwd, env, detached: true });
  const { pid } = child;
  const streams = [child.stdout, child.stderr];
  let exceeded: Limit | undefined;

  const endGroup = () => pid !== undefined && endProcess(-pid);
  const running = () => (pid !== undefined && child.exitCode === null && !child.signalCode ? processTree(pid) : []);
  const kill = () => {
    for (const descendant of running()) endProcess(descendant.pid);
    child.kill('SIGKILL');
  };
  const stop = (limit: Limit) => {
    if (exceeded) return;
    exceeded = limit;
    kill();
  };

  const collect = (stream: Readable) => {
    const chunks: Buffer[] = [];
    let room = limits.outputBytes;
    stream.on('data', (chunk: Buffer) => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) stop('output');
    });
    return chunks;
  };
  const stdout = interactive ? [] : collect(child.stdout);
  const stderr = collect(child.stderr);
  // A child need not read its input.
  for (const stream of [child.stdin, ...streams]) stream.on('error', () => stream.destroy());

  const deadline = setTimeout(stop, limits.seconds * 1000, 'time');
  const watch = setInterval(() => {
    const tree = running();
    if (tree.length > limits.processes) stop('processes');
    if (tree.reduce((sum, use) => sum + use.kilobytes, 0) > limits.megabytes * 1024) stop('memory');
  }, WATCH_MILLISECONDS);

  const ended = new Promise<ProcessResult>((resolve, reject) => {
    child.on('error', (cause) => {
      reject(new HeadwaterError('unavailable', `Cannot start ${argv[0]}: ${cause.message}.`, { cause }));
    });
    child.on('exit', () => {
      clearTimeout(deadline);
      endGroup();
      // Without a process namespace, a daemon that left the group could hold the pipes open for ever.
      setTimeout(() => streams.map((stream) => stream.destroy()), DRAIN_MILLISECONDS).unref();
    });
    child.on('close', (code) => {
      const output = { stdout: decodeText(Buffer.concat(stdout)), stderr: decodeText(Buffer.concat(stderr)) };
      if (code !== 0 && OUT_OF_MEMORY.test(output.stderr.slice(-8192))) exceeded ??= 'memory';
      resolve({ ...(exceeded && { exceeded }), code, ...output });
    });
  }).finally(() => {
    clearTimeout(deadline);
    clearInterval(watch);
  });
  return { stdin: child.stdin, stdout: child.stdout, kill, ended };
}
