import { expect, test } from 'vitest';
import { acmeProvider, webhookRoute } from './acme.ts';

const IMPORTS = "import { acme } from '@/lib/acme';\nimport { db } from '@/lib/db';";
const handling = (
  body,
  signature,
) => `const event = acme.webhooks.unwrap(${body}, ${signature}, process.env.SIGNING_SECRET);
  if (event.type === 'plan.renewed') await db.plan.save({ at: event.data.renews_at });`;

const APPLICATIONS = {
  'an Express route with no name, in CommonJS': {
    'server.js': `const express = require('express');
const { Acme } = require('acme');
const db = require('some-orm').connect();
const acme = new Acme('key');
const app = express();
app.post('/hook', express.raw({ type: '*/*' }), async (req, res) => {
  ${handling('req.body', "req.headers['acme-signature']")}
  res.status(200).json({ ok: true });
});
app.listen(3000);`,
  },
  'a Fastify route inside a plug-in': {
    'routes.ts': `${IMPORTS}
import type { FastifyInstance } from 'fastify';
export default async function routes(app: FastifyInstance) {
  app.post('/hook', { config: { rawBody: true } }, async (request, reply) => {
    ${handling('request.rawBody', "request.headers['acme-signature']")}
    return reply.code(200).send('ok');
  });
}`,
  },
  'a Hono route after a top-level await': {
    'index.ts': `${IMPORTS}
import { Hono } from 'hono';
await db.connect();
const app = new Hono();
app.post('/hook', async (c) => {
  ${handling('await c.req.text()', "c.req.header('Acme-Signature')")}
  return c.json({ ok: true });
});
export default app;`,
  },
  'a Lambda handler': {
    'handler.ts': `${IMPORTS}
export const handler = async (input) => {
  ${handling('input.body', "input.headers['Acme-Signature']")}
  return { statusCode: 200, body: '' };
};`,
  },
  'a Next.js API route that reads its stream': {
    'pages/api/hook.ts': `${IMPORTS}
export default async function hook(req, res) {
  const body = await new Promise((resolve) => {
    const chunks = [];
    req.on('data', (chunk) => chunks.push(chunk)).on('end', () => resolve(Buffer.concat(chunks)));
  });
  ${handling('body', "req.headers['acme-signature']")}
  res.end();
}`,
  },
  'a Nest controller and its service': {
    'plans.service.ts': `import { Injectable } from '@nestjs/common';
import { Acme } from 'acme';
import { Repository } from 'typeorm';
@Injectable()
export class PlansService {
  private acme = new Acme('key');
  constructor(private readonly rows: Repository) {}
  async sync(id: string) {
    await this.rows.save({ at: (await this.acme.plans.retrieve(id)).renews_at });
  }
}`,
    'plans.controller.ts': `import { Controller, Param, Post } from '@nestjs/common';
import { PlansService } from './plans.service';
@Controller('plans')
export class PlansController {
  constructor(private readonly plans: PlansService) {}
  @Post(':id')
  sync(@Param('id') id: string) { return this.plans.sync(id); }
}`,
  },
  'a read that is followed by one of a column of the same name': webhookRoute(`const row = await db.plan.findFirst();
    await db.plan.update({ next: plan.renews_at, last: row.renews_at });`),
  'a read by a computed key': webhookRoute(`const pick = (object, key) => object?.[key];
    await db.plan.update({ id: pick(plan, 'id'), next: pick(plan, 'renews_at') });`),
  'a plain function in a workspace package': {
    'packages/rows/package.json': '{ "name": "@shop/rows", "main": "dist/index.js" }',
    'packages/rows/src/index.ts': "export * from './dates';\nexport * from 'some-orm';",
    'packages/rows/src/dates.ts': 'export const toDate = (seconds: number) => new Date(seconds * 1000).toISOString();',
    'lib/plans.ts': `import type { Plan } from 'acme';
import { save, toDate } from '@shop/rows';
export function store({ plan }: { plan: Plan }) { return save(toDate(plan.renews_at)); }`,
  },
};

test.each(Object.entries(APPLICATIONS))('proves a break in %s', async (_, files) => {
  const { verify } = await acmeProvider();
  const { json } = await verify(files);
  expect(json).toMatchObject({ verdict: 'FAIL', supply: [] });
  expect(json.runs[0].old.outcome).toMatch(/^(responded 200|returned)/);
});

test('finds its way past guards on rows, settings, metadata and payload values', async () => {
  const { verify } = await acmeProvider();
  const { json } = await verify(
    webhookRoute(`if (await db.seen.findUnique({ id: event.id })) return new Response('seen before');
    if (process.env.BILLING !== 'on') return new Response('off');
    const { teamId } = plan.metadata;
    if (!teamId) return new Response('no team', { status: 400 });
    const team = await db.team.findUnique({ id: teamId });
    if (team?.tier !== 'pro' || !['paused'].includes(plan.status)) return new Response('ignored');
    await db.$transaction(async (tx) => tx.team.update({ until: plan.renews_at }));`),
  );
  expect(json.verdict).toBe('FAIL');
  expect(json.runs[0].assumptions).toEqual([
    'Client().seen.findUnique() is null',
    'Client().team.findUnique().tier is "pro"',
    'the variable BILLING is "on"',
    'the payload\'s status is "paused"',
  ]);
});

test('a value that is lost only when the row is missing is FAIL', async () => {
  const { verify } = await acmeProvider();
  const { json } = await verify(
    webhookRoute(`const { renews_at } = plan;
    if (!(await db.plan.findFirst({ id: plan.id }))) await db.plan.create({ renews_at });`),
  );
  expect(json.verdict).toBe('FAIL');
});

test('the config file adds a stand-in, a setting and a recording', async () => {
  const { verify } = await acmeProvider();
  const { json } = await verify({
    ...webhookRoute(`const { isLicensed } = await import('licence');
    if (isLicensed(process.env.LICENCE).valueOf() + 1 === 2) await db.save({ id: plan.id, at: plan.renews_at });`),
    'test/licence.ts': "export const isLicensed = (key: string) => key.endsWith('!');",
    'test/event.json': JSON.stringify({
      type: 'plan.renewed',
      data: { id: 'real_1', renews_at: 1800000000, lines: [] },
    }),
    'headwater.yaml':
      'standIns: { licence: test/licence.ts }\nenv: { LICENCE: "yes!" }\nrecordings: [{ file: test/event.json }]',
  });
  expect(json).toMatchObject({
    verdict: 'FAIL',
    runs: [{ payload: 'recording', differences: [{ old: '1800000000' }] }],
  });
});
