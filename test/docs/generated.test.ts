import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GENERATED_FOLDER, referencePages } from '../../scripts/reference/pages.ts';

test('the generated reference is what "npm run generate" writes', async () => {
  const pages = await referencePages();
  expect(readdirSync(GENERATED_FOLDER).sort()).toEqual(Object.keys(pages));
  for (const [file, text] of Object.entries(pages))
    expect(readFileSync(`${GENERATED_FOLDER}/${file}`, 'utf8'), file).toBe(text);
});
