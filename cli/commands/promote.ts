import type { Command } from 'commander';
import { connect } from '../connect.ts';
import { print } from '../output.ts';
import { type DecisionOptions, decide, renderDecided } from '../review-targets.ts';

export default function (command: Command): void {
  command
    .argument('<specs...>', 'ID@DIGEST, as `show` prints it; ID alone for a spec that was never revised')
    .option('--digest <digest>', 'the digest that you approve, instead of @DIGEST')
    .option('--release', 'also the other drafts of the same release')
    .option('--reason <text>', 'why, for the audit log')
    .action(async (names: string[], options: DecisionOptions) => {
      print(command, await decide(connect(), 'promote', names, options), renderDecided);
    });
}
