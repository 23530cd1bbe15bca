// One `watch` of a provider with four sources, through a running service.
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { githubServer } from '../support/github.ts';
import { loopbackServer } from '../support/loopback.ts';
import { pypiIndex } from '../support/pypi.ts';
import { npmRegistry } from '../support/registry.ts';
import { serverProcess } from '../support/server-process.ts';

function document(fields) {
  const content = { 'application/json': { schema: { $ref: '#/components/schemas/order' } } };
  const properties = Object.fromEntries(fields.map((field) => [field, { type: 'string' }]));
  return JSON.stringify({
    openapi: '3.1.0',
    info: { title: 'Acme API', version: 'v1' },
    paths: { '/v1/orders/{id}': { get: { responses: { 200: { description: 'An order', content } } } } },
    components: { schemas: { order: { type: 'object', properties } } },
  });
}

const declarations = (fields) =>
  `export interface Order { ${fields.map((field) => `${field}: string;`).join(' ')} }
   export class Acme { order(id: string): Promise<Order>; }`;

const python = (fields) =>
  `class Order:\n${fields.map((field) => `    ${field}: str\n`).join('')}\nclass Acme:\n    def order(self, id: str) -> Order: ...\n`;

async function watchedProvider() {
  const [github, npm, pypi] = await Promise.all([githubServer(), npmRegistry(), pypiIndex()]);
  let changelog = '';
  const site = await loopbackServer((_request, response) => response.end(changelog));
  const publishers = {
    openapi: ({ fields }) => github.commit('acme/api', { 'openapi.json': document(fields) }),
    npm: ({ major, fields }) => npm.publish('acme', `${major}.0.0`, { 'index.d.ts': declarations(fields) }),
    pypi: ({ major, fields }) => pypi.publish('acme', `0.${major}.0`, { 'acme/__init__.py': python(fields) }),
    notes: ({ major, entry }) => {
      changelog = `## ${major}.0.0 - 2025-01-0${major}\n\n- ${entry}\n\n${changelog}`;
    },
  };
  for (const publish of Object.values(publishers)) {
    publish({ major: 1, fields: ['id', 'coupon', 'gift_note'], entry: 'The first release.' });
  }
  const catalog = temporaryFolder({
    'acme.yaml': `name: Acme
sources:
  - { kind: openapi, location: "github:acme/api/openapi.json" }
  - { kind: notes, location: "${site}/CHANGELOG.md", options: { package: { ecosystem: npm, name: acme } } }
packages: [{ ecosystem: npm, name: acme }, { ecosystem: pypi, name: acme }]`,
  });
  const server = await serverProcess({ env: { ...github.env, ...npm.env, ...pypi.env, HEADWATER_PROVIDERS: catalog } });
  expect((await server.run(['watch', 'acme'])).code).toBe(0);
  const sources = (await server.admin.get('/v1/sources')).body.items;

  async function arrive(kind) {
    publishers[kind]({ major: 2, fields: ['id'], entry: '⚠️ Remove `coupon` on `Order`.' });
    const { id } = sources.find((source) => source.kind === kind);
    await server.admin.post(`/v1/sources/${id}/collect`);
    await server.settled(id);
  }
  return { ...server, arrive };
}

test.each([
  ['openapi', 'npm', 'notes', 'pypi'],
  ['notes', 'pypi', 'npm', 'openapi'],
  ['pypi', 'npm', 'openapi', 'notes'],
])('%s, %s and %s are one item, and %s joins it late as a draft', async (first, second, third, late) => {
  const { run, admin, arrive } = await watchedProvider();
  const queue = async () => (await admin.get('/v1/releases?status=draft')).body.items;
  expect(await queue()).toEqual([]);

  for (const kind of [first, second, third]) await arrive(kind);
  const [item, ...others] = await queue();
  expect([item.specs.length, others]).toEqual([3, []]);
  const { stdout } = await run(['show', item.specs[0].id]);
  const promotion = /If this is right: headwater (.*)/.exec(stdout)[1].split(' ');
  expect((await run(promotion)).code).toBe(0);

  await arrive(late);
  const { specs, facts } = (await admin.get(`/v1/releases/${item.specs[0].id}`)).body;
  expect(specs).toHaveLength(4);
  expect(specs.filter(({ status }) => status === 'draft').map(({ source }) => source.kind)).toEqual([late]);
  const seen = facts.map(({ factKey, sightings, unmentioned }) => [factKey, sightings.length, unmentioned]);
  expect(seen.sort()).toEqual([
    ['removed order.coupon', 4, false],
    ['removed order.giftnote', 3, true],
  ]);
});
