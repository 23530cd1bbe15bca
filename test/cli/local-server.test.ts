import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { serverProcess } from '../support/server-process.ts';

it('leads commands to a server that runs, whichever of those on one data folder stops', async () => {
  const env = { HEADWATER_DATA: temporaryFolder({ 'server.json': '{"url": "ht' }) };
  const start = () => serverProcess({ env, args: ['--no-workers'] });
  const recorded = () => JSON.parse(readFileSync(path.join(env.HEADWATER_DATA, 'server.json'), 'utf8')).url;
  const first = await start();
  const [second, third] = await Promise.all([start(), start()]);
  await second.stop();
  expect(recorded()).toBe(first.url);
  await first.stop('SIGKILL');
  await expect.poll(recorded, { timeout: 20_000 }).toBe(third.url);
});
