import { Command } from 'commander';
import { COMMAND_GROUPS } from '../../cli/command-table.ts';
import { loadCommand } from '../../cli/run.ts';
import { generatedPage, referenceTable } from './markdown.ts';

/** What `--help` prints for a command and for each of its subcommands, at a fixed width. */
function helpTexts(command: Command): string[] {
  let text = '';
  command.configureOutput({
    writeOut: (part) => {
      text += part;
    },
    getOutHelpWidth: () => 110,
    getOutHasColors: () => false,
  });
  command.outputHelp();
  return [`\`\`\`text\n${text.trimEnd()}\n\`\`\``, ...command.commands.flatMap(helpTexts)];
}

export async function commandReference(): Promise<string> {
  const program = new Command('headwater');
  const index = [['Command', 'Does']];
  const sections: string[] = [];
  for (const [group, commands] of Object.entries(COMMAND_GROUPS)) {
    sections.push(`## ${group}`);
    for (const [name, summary] of Object.entries(commands)) {
      const command = program.command(name).description(summary);
      await loadCommand(command);
      index.push([`[\`${name}\`](#${name})`, summary]);
      sections.push(`### ${name}`, ...helpTexts(command));
    }
  }
  return generatedPage('Commands', 'cli/commands/', [referenceTable(index), ...sections]);
}
