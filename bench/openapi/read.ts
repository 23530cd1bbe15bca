import { readFileSync } from 'node:fs';

/** The two documents named on the command line, parsed in the fastest usual way. */
export function readDocuments(): Promise<unknown[]> {
  return Promise.all(
    process.argv.slice(2).map(async (file) => {
      const text = readFileSync(file, 'utf8');
      return file.endsWith('.json') ? JSON.parse(text) : (await import('js-yaml')).load(text, { json: true });
    }),
  );
}
