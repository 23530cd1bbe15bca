import { expect, test } from 'vitest';
import { CLIENT, documentSpec, scan, sdkSpec } from './support.ts';

const LIBRARY = {
  'lib/sync.ts': `${CLIENT} export const sync = async () => (await client.leases.retrieve('a')).renews_at;`,
  'sync.py': 'import acme\ndef sync(): return acme.Lease.retrieve("a").renews_at',
};
const JS = "import { sync } from '@/lib/sync';";
const PY = 'from sync import sync\n';

// biome-ignore format: one row for each framework
test.each([
  ['app/(shop)/api/hook/route.ts', `${JS} export const POST = withLogs(async () => sync());`, { framework: 'next-route', name: 'POST', method: 'POST', route: '/api/hook' }],
  ['pages/api/hook.ts', `${JS} export default function (req, res) { sync(); }`, { framework: 'next-api', name: 'default', route: '/api/hook' }],
  ['actions.ts', `'use server';\n${JS} export async function renew(form) { sync(); }`, { framework: 'next-action', name: 'renew', parameters: ['form'] }],
  ['app/routes/hook.ts', `${JS} export const action = ({ request }) => sync();`, { framework: 'remix', name: 'action' }],
  ['src/routes/hook/+server.ts', `${JS} export const PUT = () => sync();`, { framework: 'sveltekit', method: 'PUT', route: '/hook' }],
  ['a.js', `${JS} import express from 'express'; const app = express(); app.route('/a/:id').put(auth, () => sync());`, { framework: 'express', method: 'PUT', route: '/a/:id' }],
  ['a.ts', `${JS} import { Hono } from 'hono'; const api = new Hono(); api.get('/a', (c) => sync());`, { framework: 'hono', method: 'GET', receiver: 'api' }],
  ['a.js', `${JS} export default (fastify) => fastify.route({ method: 'POST', url: '/a', handler: () => sync() });`, { framework: 'fastify', method: 'POST', route: '/a' }],
  ['a.ts', `${JS} import { Controller, Post } from '@nestjs/common'; @Controller('a') class A { @Post('b') run() { sync(); } }`, { framework: 'nest', name: 'A.run', route: '/a/b' }],
  ['a.ts', `${JS} Deno.serve((request) => sync());`, { framework: 'fetch' }],
  ['a.js', "const { sync } = require('./lib/sync'); exports.handler = async (event) => sync();", { framework: 'lambda', name: 'handler' }],
  ['a.py', `${PY}from flask import Flask\napp = Flask(__name__)\n@app.route("/a", methods=["GET", "POST"])\ndef view(): sync()`, { framework: 'flask', name: 'view', method: 'POST', route: '/a' }],
  ['a.py', `${PY}import fastapi\nrouter = fastapi.APIRouter()\n@router.delete("/a/{id}")\nasync def view(id): sync()`, { framework: 'fastapi', method: 'DELETE', parameters: ['id'] }],
  ['a.py', `${PY}from django.views import View\nclass Hook(View):\n  def post(self, request): sync()`, { framework: 'django', name: 'Hook.post', method: 'POST' }],
  ['a.py', `${PY}def lambda_handler(event, context): sync()`, { framework: 'lambda', name: 'lambda_handler' }],
])('finds the entry point in %s: %#', async (file, text, expected) => {
  const { sites } = await scan({ ...LIBRARY, [file]: text });
  const site = sites.find(({ language }) => (language === 'python') === file.endsWith('.py'));
  expect(site.entryPoints[0]).toMatchObject({ file, ...expected });
  expect(site.entryPoints).toContainEqual(expect.objectContaining({ framework: 'function', name: 'sync' }));
});

test.each([
  [
    'a.ts',
    `${CLIENT}\nconst lease = await client.leases.retrieve('é😀');\n/* é😀 */ db.update({ at: new Date(lease['renews_at'] * 1000) });`,
  ],
  ['a.py', "import acme\nlease = acme.Lease.retrieve('é😀')\nx = 'é😀'; db.update(at=date(lease['renews_at'] * 1000))"],
])('gives offsets and sinks in %s, whatever its line ends and byte order mark', async (file, clean) => {
  const text = clean.replaceAll('\n', '\r\n');
  const [site] = (await scan({ [file]: `\ufeff${text}` })).sites;
  const at = ({ start, end }) => text.slice(start, end);
  expect([site.name, site.expression, site.object].map(at)).toEqual(['renews_at', "lease['renews_at']", 'lease']);
  expect(at(site.statement)).toMatch(/^db\.update\(/);
  expect(site).toMatchObject({
    line: 3,
    column: clean.split('\n')[2].indexOf('renews_at') + 1,
    sinks: [{ kind: 'database', callee: 'db.update' }],
  });
  expect(site.why.origin).toMatchObject({ kind: 'sdk', module: 'acme', operation: 'GET /v1/leases/{id}', line: 2 });
});

test('says where it gave up, for which specs, and goes on', async () => {
  const { sites, gaps } = await scan({
    ...LIBRARY,
    'broken.ts': `${CLIENT}\nconst = lease.renews_at {`,
    'broken.py': 'import acme\ndef (:',
    'deep.js': `${CLIENT} use(${'a + '.repeat(20_000)}a);`,
    'dynamic.ts': `${CLIENT} export const get = async (key) => (await client.leases.retrieve('a'))[key];`,
    'missing.ts': `${CLIENT} import { save } from './generated'; save(await client.leases.retrieve('a'));`,
  });
  expect(sites).toHaveLength(2);
  expect(gaps.map(({ file, kind, specIds }) => [file, kind, specIds.length])).toEqual([
    ['broken.py', 'unparsable', 0],
    ['broken.ts', 'unparsable', 1],
    ['deep.js', 'bound', 1],
    ['dynamic.ts', 'dynamic-member', 1],
    ['missing.ts', 'escaped', 1],
  ]);
});

test('ends on cycles, and takes any name as an ordinary one', async () => {
  const { sites, gaps } = await scan({
    'a.ts': `${CLIENT} export * from './b'; import { pong } from './b';
      export function ping(lease) { lease.constructor.__proto__.toString(); return pong({ lease }.lease.last_bill); }
      class A extends A {} const self = { __proto__: null, constructor: 1 }; self.self = self; use({ ...self });
      ping(await client.leases.retrieve('a'));`,
    'b.ts': "export * from './a'; import { ping } from './a'; export const pong = (bill) => ping(bill.lease);",
  });
  expect(sites).toMatchObject([{ file: 'b.ts' }]);
  expect(gaps).toEqual([]);
});

test('several specs in one pass give what each gives alone', async () => {
  const [together, ...alone] = await Promise.all([
    scan(LIBRARY, sdkSpec, documentSpec),
    scan(LIBRARY, sdkSpec),
    scan(LIBRARY, documentSpec),
  ]);
  expect(together.sites).toHaveLength(4);
  expect(together.sites).toEqual(expect.arrayContaining(alone.flatMap(({ sites }) => sites)));
});
