import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { loopbackServer } from '../support/loopback.ts';
import { webhookRoute } from '../verify/acme.ts';
import { dependingOn, subscribedRepository } from './repository.ts';

test('none of pull, check and repair passes while a relay holds back a file that a spec cites', async () => {
  // It still reads the removed field, so only a run can show that it copes.
  const readsBoth = webhookRoute(`const either: any = plan;
    await db.plan.update({ id: plan.id, renewsAt: either.renews_at ?? either.lines[0].renews_at });`);
  const { service, draft, run, write, subscription } = await subscribedRepository(readsBoth);
  const sha256 = await service.artifacts.put(Buffer.from('{}'));
  const examples = { sha256, url: 'file:///gone/examples.json', capturedAt: '2026-01-01T00:00:00Z', role: 'examples' };
  const { body: spec } = await service.admin.get(`/v1/changespecs/${draft.id}`);
  spec.provenance.artifacts.push(examples);
  const edited = await service.admin.call('PUT', `/v1/changespecs/${draft.id}`, { digest: draft.digest, spec });
  await service.promote(edited.body);
  write(dependingOn({ acme: '2.0.0' }));

  let isHeldBack = true;
  const HEADWATER_URL = await loopbackServer(async (request, response) => {
    const { url, method, headers } = request;
    if (isHeldBack && url === `/v1/artifacts/${sha256}`) return response.writeHead(404).end();
    const answer = await fetch(service.url + url, {
      method,
      headers: { authorization: headers.authorization ?? '', 'content-type': 'application/json' },
      body: method === 'GET' ? undefined : await buffer(request),
    });
    response.writeHead(answer.status).end(Buffer.from(await answer.arrayBuffer()));
  });
  const env = { HEADWATER_URL, HEADWATER_TOKEN: readFileSync(subscription.tokenFile, 'utf8') };

  const untrusted = [{ id: draft.id, reason: expect.stringContaining('examples.json did not arrive') }];
  const doubted = { code: 4, json: { verdict: 'INDETERMINATE', untrusted } };
  expect(await run(['pull', '--json'], env)).toMatchObject(doubted);
  expect(await run(['check', '--base', 'HEAD', '--json'], env)).toMatchObject(doubted);
  expect(await run(['repair'], env)).toMatchObject({ code: 5, stderr: expect.stringContaining('did not arrive') });
  isHeldBack = false;
  expect(await run(['pull', '--json'], env)).toMatchObject({ code: 0, json: { state: 'clear', untrusted: [] } });
});
