// Upgrades of a package in plain JavaScript, as a run of the two releases judges them.
import path from 'node:path';
import { expect, test } from 'vitest';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';

const TYPES = `export declare class Acme {
  constructor(key?: string);
  save(options: { name: string; OPTION }): void;
  METHOD
}`;
const script = (more, first = '') => `${first}
exports.Acme = class Acme {
  constructor() { if (!process.env.ACME_REGION) throw new Error('Set the environment variable ACME_REGION.'); }
  save() {}
  ${more}
};`;

async function verify(application, first) {
  const registry = await npmRegistry();
  const types = (option, method) => TYPES.replace('OPTION', option).replace('METHOD', method);
  const peek = "peek() { throw new Error('needs a request'); }";
  registry.publish('acme', '1.0.0', { 'index.d.ts': types('tag?: string', 'peek(): void'), 'index.js': script(peek) });
  registry.publish('acme', '2.0.0', { 'index.d.ts': types('', ''), 'index.js': script('', first) });
  const env = { ...registry.env, HEADWATER_DATA: temporaryFolder({}), HEADWATER_CACHE: temporaryFolder({}) };
  const diff = await headwater(['diff', 'npm:acme@1.0.0', 'npm:acme@2.0.0', '--json'], { env });
  const spec = path.join(temporaryFolder({ 'spec.json': diff.stdout }), 'spec.json');
  const dir = temporaryFolder({ 'package.json': '{ "dependencies": { "acme": "1.0.0" } }', 'app.js': application });
  const { json } = await headwater(['verify', dir, '--spec', spec, '--json', '--allow-draft', '--no-types'], { env });
  return json.sites.map(({ line, verdict, proof }) => [line, verdict, proof].join(' ').trim());
}

const APPLICATION = `import { Acme } from 'acme';
const peek = (client) => client.peek();
const save = (client) => client.save({ name: 'a', tag: 'b' });
export const read = () => peek(new Acme());
export const store = () => save(new Acme());`;

test('a removed method fails although the old one throws, and an ignored option is left to a person', async () => {
  expect(await verify(APPLICATION)).toEqual(['2 FAIL run', '3 ESCALATE']);
});

test('a new release that cannot be loaded in the sandbox fails nothing', async () => {
  const [peek] = await verify(APPLICATION, "require('native-addon');");
  expect(peek).toBe('2 INDETERMINATE');
});
