import type { Command } from 'commander';
import { readRepositoryConfig } from '../../checkout/config.ts';
import { isDefaultBranch } from '../../checkout/identity.ts';
import { pull } from '../../repository/pull/pull.ts';
import { EXIT } from '../exit-codes.ts';
import { requireSubscriber } from '../repository/access.ts';
import { execForNew } from '../repository/exec.ts';
import { addVerifyingOptions, deliver, type VerifyingFlags } from '../repository/verifying.ts';
import { type FeedPoll, watchFeed } from '../repository/watch-feed.ts';
import { withResources } from '../resources.ts';

interface Flags extends VerifyingFlags {
  watch?: boolean;
  exec?: string;
  strict?: boolean;
  allowDraft?: boolean;
  report?: boolean;
}

const MORE_HELP = `
--exec runs a shell command in the repository for each verified revision that it has not yet succeeded
for, oldest first. A failure gives exit code 1, and is tried again at the next pull. The record is in
the data folder, so a fresh machine runs it for every spec. Its output goes to standard error. It does
not get HEADWATER_TOKEN, and gets these:
  HEADWATER_SPEC, HEADWATER_FINDINGS      the paths of the spec's JSON and of the whole pull's
  HEADWATER_SPEC_ID, HEADWATER_PROVIDER   the spec's id and provider
  HEADWATER_VERDICT                       Headwater's own verdict on it

--watch also pulls every hour, and a minute after a failed command, and prints only a result that has
changed. It waits for a server that has gone away, and ends when its token is revoked.`;

export default function (command: Command): void {
  addVerifyingOptions(command)
    .option('--watch', 'stay, and pull again whenever the feed has news')
    .option('--exec <command>', 'run this once for each new verified spec, with its path in HEADWATER_SPEC')
    .option('--strict', 'exit with 4 while anything is not covered or awaits review')
    .option('--allow-draft', 'also run drafts, if the subscription receives them; the result is then advisory')
    .option('--report', 'send the verdicts, counts and dates to the server (default: on the default branch)')
    .option('--no-report', 'send no verdicts, counts or dates')
    .addHelpText('after', MORE_HELP)
    .action(async (dir: string, flags: Flags) => {
      const { strict, allowDraft, exec } = flags;
      let shown: string | undefined;
      const round = async (): Promise<FeedPoll> => {
        const subscriber = await requireSubscriber(dir, await readRepositoryConfig(dir));
        const report = flags.report ?? isDefaultBranch(dir, process.env);
        const pulled = await withResources(flags, (options) =>
          pull(dir, subscriber, { ...options, strict, allowDraft, report }),
        );
        const result = JSON.stringify(pulled.outcome);
        if (result !== shown) await deliver(command, dir, pulled, flags);
        shown = result;
        const finished = !exec || (await execForNew(exec, dir, subscriber, pulled));
        if (!finished) process.exitCode = EXIT.failed;
        return { server: subscriber.server, cursor: pulled.cursor, finished };
      };
      await (flags.watch ? watchFeed(round) : round());
    });
}
