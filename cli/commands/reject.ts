import type { Command } from 'commander';
import { connect } from '../connect.ts';
import { print } from '../output.ts';
import { type DecisionOptions, decide, renderDecided } from '../review-targets.ts';

export default function (command: Command): void {
  command
    .argument('<specs...>', 'ID or ID@DIGEST')
    .requiredOption('--reason <text>', 'why')
    .option('--release', 'also the other drafts of the same release')
    .action(async (names: string[], options: DecisionOptions) => {
      print(command, await decide(connect(), 'reject', names, options), renderDecided);
    });
}
