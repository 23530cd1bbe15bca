// The fixtures in libraries/, and the provider that they use: it renames a parcel's `due_at` to `arrives_at`.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { python } from '../languages/python/driver.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';

const ROOT = path.join(import.meta.dirname, '../../libraries');
const API = 'https://api.parcels.test/v1';

function document(field) {
  const json = (schema) => ({ description: '', content: { 'application/json': { schema } } });
  const object = (properties) => ({ type: 'object', required: Object.keys(properties), properties });
  const parcel = { $ref: '#/components/schemas/Parcel' };
  const id = { name: 'id', in: 'path', required: true, schema: { type: 'string' } };
  const event = object({ type: { type: 'string', enum: ['parcel.shipped'] }, data: parcel });
  return JSON.stringify({
    openapi: '3.1.0',
    info: { title: 'Parcels', version: field },
    servers: [{ url: API }],
    paths: { '/parcels/{id}': { get: { parameters: [id], responses: { 200: json(parcel) } } } },
    webhooks: { 'parcel.shipped': { post: { requestBody: json(event), responses: { 200: { description: '' } } } } },
    components: {
      schemas: { Parcel: object({ id: { type: 'string' }, [field]: { type: 'string', format: 'date-time' } }) },
    },
  });
}

const PROVIDER_FILES = {
  'old.json': document('due_at'),
  'new.json': document('arrives_at'),
  'providers/parcels.yaml': `
name: Parcels
hosts: [api.parcels.test]
webhooks: { type: { path: type }, object: data }`,
};

/** Gives a function that runs a command on a repository with these files, for the provider's change. */
export async function withParcels(files) {
  const data = temporaryFolder(PROVIDER_FILES);
  const env = { HEADWATER_DATA: data, HEADWATER_PYTHON: python?.executable };
  const run = (...words) => headwater([...words, '--json'], { cwd: data, env });
  const { stdout } = await run('diff', 'old.json', 'new.json', '--provider', 'parcels');
  writeFileSync(path.join(data, 'spec.json'), stdout);
  const repository = temporaryFolder(files);
  return (command, ...flags) => run(command, repository, '--spec', 'spec.json', ...flags);
}

const SPELLINGS = {
  JavaScript: {
    fetched: `await (await fetch('${API}/parcels/' + id)).json()`,
    failing: 'parcel.due_at',
    passing: 'parcel.arrives_at ?? parcel.due_at',
  },
  Python: {
    fetched: `requests.get(f"${API}/parcels/{id}").json()`,
    failing: 'parcel.get("due_at")',
    passing: 'parcel.get("arrives_at") or parcel.get("due_at")',
  },
};

export const FIXTURES = readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
  .filter((file) => path.basename(file) === 'fixtures.yaml')
  .flatMap((file) => Object.entries(parse(readFileSync(path.join(ROOT, file), 'utf8'))))
  .flatMap(([id, fixtures]) =>
    fixtures.map((fixture, index) => ({
      ...fixture,
      id,
      folder: `${id}_${index + 1}`,
      language: Object.keys(fixture.files).some((file) => file.endsWith('.py')) ? 'Python' : 'JavaScript',
    })),
  );

/** One repository with a folder for each fixture. `side` is `failing` or `passing`. */
export function repositoryOf(fixtures, side) {
  return Object.fromEntries(
    fixtures.flatMap((fixture) => {
      const spelling = SPELLINGS[fixture.language];
      // A fixture with a case of its own must fail by that alone.
      const read = spelling[fixture.failing ? 'passing' : side];
      const texts = { API, FETCHED: spelling.fetched, READ: read, CASE: fixture[side] };
      return Object.entries(fixture.files).map(([file, text]) => [
        `${fixture.folder}/${file}`,
        text.replace(/\$(API|FETCHED|READ|CASE)/g, (_, name) => texts[name]),
      ]);
    }),
  );
}
