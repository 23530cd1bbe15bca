// The child process that runs collectors' parsers and differs, one task at a time.
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import type { Task, WorkerReply } from './pool.ts';

async function answer({ kind, name, args }: Task): Promise<WorkerReply> {
  try {
    const tasks = await (kind === 'drafts' ? import('./drafts.ts') : import(`../collectors/${kind}/compute.ts`));
    return { result: await tasks[name](...args) };
  } catch (error) {
    return { error: { kind: error instanceof HeadwaterError ? error.kind : 'unavailable', message: messageOf(error) } };
  }
}

process.on('message', async (task: Task) => process.send?.(await answer(task)));
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group. The parent decides when this one ends.
process.on('SIGINT', () => {});
