// test/formats/openapi-spec-1.json is what `headwater diff --json` of release 0.1.0 wrote, and never changes.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { changeSpecSchema } from '../../schema/changespec.ts';
import { digestOf } from '../../specs/draft.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';

const file = path.resolve('test/formats/openapi-spec-1.json');

it('reads a spec file of release 0.1.0 whole, with the same digest', () => {
  const written = JSON.parse(readFileSync(file, 'utf8'));
  const spec = changeSpecSchema.parse(written);
  expect(spec).toEqual(written);
  expect(digestOf(spec)).toBe(written.digest);
});

it('finds the line that it breaks', async () => {
  const cwd = temporaryFolder({
    'weigh.js': `export async function weigh(id) {
  const crate = await (await fetch(\`https://api.crates.example/crates/\${id}\`)).json();
  return crate.weight_kg;
}`,
  });
  const { json } = await headwater(['scan', '--spec', file, '--json'], { cwd });
  expect(json.sites).toMatchObject([{ file: 'weigh.js', line: 3 }]);
});
