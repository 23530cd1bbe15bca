#!/usr/bin/env node
import { overview } from './overview.ts';

const [first, second] = process.argv.slice(2);

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

if (first === undefined || first === '--help' || first === '-h' || (first === 'help' && second === undefined)) {
  process.stdout.write(overview());
} else {
  const { run } = await import('./run.ts');
  await run(first === 'help' && second ? [second, '--help'] : process.argv.slice(2));
}
