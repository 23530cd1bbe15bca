// 1,000 unchanged changelogs on loopback, checked by a running service: half answer 304, and half send no validator.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import type { Source } from '../../schema/resources/sources.ts';
import { type BenchOptions, type Figure, times } from '../measure.ts';
import { type BenchServer, startServer } from '../server.ts';

const SOURCES = 1000;

function changelog(name: string): string {
  const releases = Array.from(
    { length: 20 },
    (_, minor) => `## 1.${20 - minor}.0 - 2025-01-01\n\n- Added a field to ${name}.\n`,
  );
  return `# Changelog\n\n${releases.join('\n')}`;
}

async function settle({ admin }: BenchServer): Promise<void> {
  for (;;) {
    await sleep(250);
    const { items } = await admin.get<{ items: Source[] }>('/v1/sources');
    const failed = items.find(({ lastError }) => lastError);
    if (failed) throw new Error(`A capture failed: ${failed.lastError}`);
    if (!items.some(({ capturing }) => capturing)) return;
  }
}

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export default async function* sources({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const upstream = createServer(({ url = '', headers }, response) => {
    if (headers['if-none-match']) response.writeHead(304).end();
    else response.writeHead(200, Number(url.slice(1)) % 2 ? { etag: '"1"' } : {}).end(changelog(url));
  }).listen(0, '127.0.0.1');
  await once(upstream, 'listening');
  const urls = Array.from(
    { length: SOURCES },
    (_, index) => `http://127.0.0.1:${(upstream.address() as AddressInfo).port}/${index}`,
  );
  const artifactCount = () => readdirSync(path.join(scratch, 'artifacts'), { recursive: true }).length;
  const server = await startServer(scratch);
  try {
    await server.admin.post('/v1/apply', {
      sources: urls.map((url) => ({ target: `notes:${url}`, schedule: '0 0 1 1 *' })),
    });
    await settle(server);
    const before = artifactCount();
    const checked = await seconds(() => server.admin.post('/v1/collect').then(() => settle(server)));
    const bare = await seconds(async () => {
      for (const url of urls) await (await request(url)).body.dump();
    });
    const added = artifactCount() - before;
    yield {
      name: '1,000 unchanged sources',
      measured: `${checked.toFixed(2)} s, ${added} new artifacts`,
      beside: `the bare requests: ${bare.toFixed(2)} s`,
      ratio: times(checked / bare),
      target: 'under 10 s, no new artifact',
      met: checked < 10 && added === 0,
    };
  } finally {
    await server.stop();
    upstream.close();
  }
}
