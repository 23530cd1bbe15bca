import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { testService } from '../support/service.ts';

const PREFIX = process.env.TEST_PATH_PREFIX ?? '';

/**
 * The service behind a proxy, which serves it under `TEST_PATH_PREFIX` and has nothing outside that path. `site` is
 * where a browser reaches it. Setting `network.formDelayMs` holds back the answer to each form, as a slow link does.
 */
export async function testSite({ env = {}, ...settings } = {}) {
  const network = { formDelayMs: 0 };
  const proxy = createServer().listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const site = `http://localhost:${proxy.address().port}${PREFIX}/`;
  const service = await testService({ ...settings, env: { ...env, HEADWATER_PUBLIC_URL: site } });
  onTestFinished(() => void proxy.close().closeAllConnections());

  proxy.on('request', (request, response) => {
    const { url, method, headers } = request;
    if (!url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end('Outside the prefix');
    const passed = forward(service.url + url.slice(PREFIX.length), { method, headers }, async (answer) => {
      if (method === 'POST') await sleep(network.formDelayMs);
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(passed.on('error', () => response.destroy()));
  });
  return { ...service, site, network };
}
