// Runs parsers and differs in child processes, so that no input can stall or exhaust the server.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import os from 'node:os';
import { type ErrorKind, HeadwaterError } from '../../platform/errors.ts';
import { entryPath } from '../../platform/package-path.ts';
import type { SourceKind } from '../../schema/vocabulary.ts';
import { withoutLargeBytes } from './piped-bytes.ts';
import { withListsJoined, withListsSliced } from './sliced-lists.ts';

export interface Task {
  /** Whose `compute.ts` exports the task, or else `drafts.ts`. */
  kind: SourceKind | 'drafts';
  name: string;
  args: unknown[];
}

/** A task as it is sent: `piped` has the length of each piece of its arguments that follows through the input. */
export type SentTask = Task & { piped: number[] };

export type WorkerReply = { result: unknown } | { error: { kind: ErrorKind; message: string } };

export interface ComputeLimits {
  seconds: number;
  megabytes: number;
  processes: number;
}

/** One core is left to the server. */
const DEFAULT_LIMITS: ComputeLimits = {
  seconds: 120,
  megabytes: 2048,
  processes: Math.min(Math.max(os.availableParallelism() - 1, 1), 4),
};

/** A process stays warm for the next step of a backfill, then gives its memory back. */
const IDLE_MS = 10_000;
/** Enough for requests to go first, and not so much that a busy machine starves a diff. */
const NICENESS = 3;

export function createComputePool(overrides: Partial<ComputeLimits> = {}, entry = entryPath('compute')) {
  const { seconds, megabytes, processes } = { ...DEFAULT_LIMITS, ...overrides };
  const idle = new Map<ChildProcess, NodeJS.Timeout>();
  const waiting: (() => void)[] = [];
  let busy = 0;

  function end(child: ChildProcess): void {
    clearTimeout(idle.get(child));
    idle.delete(child);
    child.kill('SIGKILL');
  }

  function take(): ChildProcess {
    for (const [child, timer] of idle) {
      clearTimeout(timer);
      idle.delete(child);
      return child;
    }
    // The launcher chooses V8's other flags by the argument.
    const child = fork(entry, ['compute'], {
      execArgv: [`--max-old-space-size=${megabytes}`],
      env: {},
      serialization: 'advanced',
      stdio: ['pipe', 'ignore', 'ignore', 'ipc'],
    });
    // Its exit tells of the same failure.
    child.stdin?.on('error', () => {});
    if (child.pid) os.setPriority(child.pid, Math.max(os.getPriority(), NICENESS));
    return child.on('error', () => end(child)).on('exit', () => end(child));
  }

  async function ask(child: ChildProcess, task: Task, stop: AbortSignal): Promise<WorkerReply> {
    const settled = new AbortController();
    const giveUp = () => settled.abort(stop.reason);
    const overLimit = (limit: string) => settled.abort(new HeadwaterError('input', `Comparing was stopped ${limit}.`));
    const died = () => overLimit(`by a crash, most likely at the memory limit of ${megabytes} MB`);
    const timer = setTimeout(() => overLimit(`at the time limit of ${seconds} s`), seconds * 1000);
    stop.addEventListener('abort', giveUp);
    child.once('exit', died);
    try {
      const { args, piped } = withoutLargeBytes(task.args);
      child.send({ ...task, args, piped: piped.map(({ length }) => length) } satisfies SentTask);
      for (const bytes of piped) child.stdin?.write(bytes);
      const [answer] = await once(child, 'message', { signal: settled.signal });
      idle.set(child, setTimeout(end, IDLE_MS, child));
      return answer;
    } catch (error) {
      end(child);
      throw settled.signal.reason ?? error;
    } finally {
      clearTimeout(timer);
      stop.removeEventListener('abort', giveUp);
      child.off('exit', died);
    }
  }

  return {
    async run(task: Task, stop: AbortSignal): Promise<unknown> {
      if (busy < processes) busy += 1;
      else await new Promise<void>((resolve) => waiting.push(resolve));
      try {
        const args = await withListsSliced(task.args);
        stop.throwIfAborted();
        const answer = await ask(take(), { ...task, args }, stop);
        if ('error' in answer) throw new HeadwaterError(answer.error.kind, answer.error.message);
        return await withListsJoined(answer.result);
      } finally {
        const next = waiting.shift();
        if (next) next();
        else busy -= 1;
      }
    },

    /** Call it once no task is running. */
    close(): void {
      for (const child of idle.keys()) end(child);
    },
  };
}

export type ComputePool = ReturnType<typeof createComputePool>;
