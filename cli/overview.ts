import { COMMAND_GROUPS } from './command-table.ts';

export function overview(): string {
  const groups = Object.entries(COMMAND_GROUPS).map(([title, commands]) => {
    const rows = Object.entries(commands).map(([name, summary]) => `  ${name.padEnd(15)}${summary}\n`);
    return `${title}:\n${rows.join('')}`;
  });
  return [
    'Usage: headwater COMMAND [options]\n',
    'Learn that an API you depend on changed, and prove whether that breaks your code.\n',
    ...groups,
    'Every command takes --json and --help.\n',
  ].join('\n');
}
