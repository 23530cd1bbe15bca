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
  const args = first === 'help' && second ? [second, '--help'] : process.argv.slice(2);
  void import('./run.ts').then(({ run }) => run(args));
}
