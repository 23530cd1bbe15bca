// npm run generate -- [MIGRATION_NAME]: rewrites the files that are derived from the source.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { changeSpecJsonSchema } from '../schema/json-schema.ts';
import { GENERATED_FOLDER, referencePages } from './reference/pages.ts';

const name = process.argv[2];
for (const dialect of ['sqlite', 'postgresql']) {
  execFileSync('npx', ['drizzle-kit', 'generate', ...(name ? ['--name', name] : [])], {
    env: { ...process.env, DIALECT: dialect },
    stdio: 'inherit',
  });
}
writeFileSync('schema/changespec.schema.json', `${JSON.stringify(changeSpecJsonSchema(), null, 2)}\n`);
for (const [file, text] of Object.entries(await referencePages())) writeFileSync(`${GENERATED_FOLDER}/${file}`, text);
