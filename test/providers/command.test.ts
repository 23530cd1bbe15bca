import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { loopbackServer } from '../support/loopback.ts';

it('lists the catalog, and shows one provider in full', async () => {
  const [all, one, none] = await Promise.all([
    headwater(['providers', '--json']),
    headwater(['providers', '@slack/bolt']),
    headwater(['providers', 'no-such-thing']),
  ]);
  expect(all.json.providers.length).toBeGreaterThanOrEqual(40);
  expect(one.stdout).toMatch(/^Slack \(slack\)[\s\S]*npm +@slack\/web-api[\s\S]*headwater watch slack/);
  expect(none).toMatchObject({ code: 0, stdout: expect.stringContaining('No provider matches') });
});

it('tries each source through its collector, and stores nothing', async () => {
  const pages = {
    '/CHANGELOG.md': '# Changelog\n\n## 2.0.0 - 2025-01-02\n\n- Removed `total`.\n',
    '/openapi.json': JSON.stringify({
      openapi: '3.0.3',
      info: { title: 'Acme', version: '1' },
      paths: { '/a': { get: { responses: {} } } },
    }),
    '/login': '<html><body><p>Sign in</p></body></html>',
  };
  const origin = await loopbackServer((request, response) => {
    response.writeHead(request.url in pages ? 200 : 404).end(pages[request.url]);
  });
  const sources = [
    { kind: 'notes', location: `${origin}/CHANGELOG.md` },
    { kind: 'openapi', location: `${origin}/openapi.json` },
    { kind: 'notes', location: `${origin}/login` },
    { kind: 'notes', location: `${origin}/gone` },
    { kind: 'notes', location: `${origin}/CHANGELOG.md`, options: { selecter: 'main' } },
  ];
  const data = temporaryFolder({ 'providers/acme.yaml': JSON.stringify({ name: 'Acme', sources }) });
  const run = await headwater(['providers', 'check', 'acme', '--json'], {
    env: { HEADWATER_DATA: data, HEADWATER_ALLOW_HOSTS: '127.0.0.1' },
  });
  expect(run.code).toBe(1);
  expect(run.json.sources).toMatchObject([
    { provider: 'acme', ok: true },
    { kind: 'openapi', ok: true },
    { ok: false, error: expect.stringContaining('No release notes') },
    { ok: false, error: expect.stringContaining('404') },
    { ok: false, error: expect.stringContaining('selecter') },
  ]);
  expect(readdirSync(data)).toEqual(['providers']);
});

it('refuses an unknown id before it tries anything', async () => {
  const run = await headwater(['providers', 'check', 'no-such-thing']);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('no provider "no-such-thing"') });
});
