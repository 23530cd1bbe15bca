import { readFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { loopbackServer } from '../support/loopback.ts';
import { webhookRoute } from '../verify/acme.ts';
import { dependingOn, subscribedRepository } from './repository.ts';

const UPGRADED = { ...dependingOn({ acme: '2.0.0' }), CODEOWNERS: '/app/ @acme/billing' };

test('a draft that touches the code is advisory, and its paths and owners are sent only when asked', async () => {
  const { service, draft, run, write, dir } = await subscribedRepository(UPGRADED);
  const findings = async () => (await service.admin.get('/v1/findings?detail=true')).body.items;
  const pulled = await run(['pull']);
  expect(pulled).toMatchObject({ code: 0, stdout: expect.stringMatching(/unreviewed draft.*renews_at.*route\.ts:8/s) });
  expect(await findings()).toMatchObject([{ specId: draft.id, status: 'draft', sites: 1, places: [], owners: [] }]);

  write({ 'headwater.yaml': `${readFileSync(path.join(dir, 'headwater.yaml'), 'utf8')}share: [paths, owners]\n` });
  const { json } = await run(['pull', '--json']);
  expect(json).toMatchObject({ verdict: 'SKIP', findings: [], pending: [{ impact: 'touches', sites: [{ line: 8 }] }] });
  expect(await findings()).toMatchObject([
    { places: [{ file: 'app/api/hook/route.ts', line: 8 }], owners: ['@acme/billing'] },
  ]);
});

test('a draft that touches no line leaves the repository clear', async () => {
  const harmless = webhookRoute('await db.plan.update({ id: plan.id });');
  const { service, run } = await subscribedRepository({ ...UPGRADED, ...harmless });
  const pulled = await run(['pull', '--json', '--strict']);
  expect(pulled).toMatchObject({ code: 0, json: { state: 'clear', pending: [{ impact: 'clear' }] } });
  expect((await service.admin.get('/v1/fleet')).body.repositories).toMatchObject([{ state: 'clear' }]);
});

test.each([
  [404, ['cursor', 'providers'], []],
  [400, ['cursor', 'findings', 'cleared', 'providers'], [expect.stringContaining('could not be read')]],
])(
  'drafts that a server refuses with %i stay unchecked, and the report still goes',
  async (status, fields, warnings) => {
    const { service, run, subscription } = await subscribedRepository(UPGRADED);
    const token = readFileSync(subscription.tokenFile, 'utf8').trim();
    let report = {};
    const url = await loopbackServer(async (request, response) => {
      if (request.url.startsWith('/v1/feed/drafts'))
        return response.writeHead(status, { 'content-type': 'application/problem+json' }).end('{"detail":"No."}');
      const sent = (await text(request)) || undefined;
      if (request.method === 'PUT') report = JSON.parse(sent);
      const answer = await service.as(token).call(request.method, request.url, sent);
      response.writeHead(answer.status).end(answer.body && JSON.stringify(answer.body));
    });
    const pulled = await run(['pull', '--json'], { HEADWATER_URL: url, HEADWATER_TOKEN: token });
    expect(pulled).toMatchObject({
      code: 0,
      json: { state: 'awaiting-review', pending: [{ impact: 'unchecked' }], warnings },
    });
    expect(Object.keys(report)).toEqual(fields);
  },
);
