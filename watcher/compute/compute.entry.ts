// The child process that runs collectors' parsers and differs, one task at a time.
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { withPipedBytes } from './piped-bytes.ts';
import type { SentTask, WorkerReply } from './pool.ts';
import { withListsJoined, withListsSliced } from './sliced-lists.ts';

async function answer({ kind, name, args, piped }: SentTask): Promise<WorkerReply> {
  try {
    const whole = piped.length > 0 ? await withPipedBytes(args, piped, process.stdin) : args;
    const tasks = await (kind === 'drafts' ? import('./drafts.ts') : import(`../collectors/${kind}/compute.ts`));
    return { result: await withListsSliced(await tasks[name](...(await withListsJoined(whole)))) };
  } catch (error) {
    return { error: { kind: error instanceof HeadwaterError ? error.kind : 'unavailable', message: messageOf(error) } };
  }
}

process.on('message', async (task: SentTask) => process.send?.(await answer(task)));
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group. The parent decides when this one ends.
process.on('SIGINT', () => {});
