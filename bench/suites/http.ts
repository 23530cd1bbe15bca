import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'undici';
import { createHttpClient } from '../../net/http-client.ts';
import { type Figure, median, times } from '../measure.ts';

const RECEIVER = `require('node:http')
  .createServer((request, response) => request.resume().on('end', () => response.end()))
  .listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;
const REQUESTS = 10_000;
const AT_ONCE = 64;
const ROUNDS = 5;

async function secondsToSend(send: () => Promise<unknown>): Promise<number> {
  let left = REQUESTS;
  const started = performance.now();
  const sender = async () => {
    while (left-- > 0) await send();
  };
  await Promise.all(Array.from({ length: AT_ONCE }, sender));
  return (performance.now() - started) / 1000;
}

export default async function* http(): AsyncIterable<Figure> {
  const receiver = spawn(process.execPath, ['-e', RECEIVER], { stdio: ['ignore', 'pipe', 'inherit'] });
  const client = createHttpClient({ allowHosts: ['127.0.0.1'], env: {} });
  const dispatcher = new Agent();
  try {
    const url = `http://127.0.0.1:${Number(await once(receiver.stdout, 'data'))}/`;
    const body = JSON.stringify({ data: 'x'.repeat(1000) });
    const ours: number[] = [];
    const bare: number[] = [];
    while (ours.length < ROUNDS) {
      ours.push(await secondsToSend(() => client.post(url, body)));
      bare.push(
        await secondsToSend(async () => (await request(url, { dispatcher, method: 'POST', body })).body.text()),
      );
    }
    const ratio = median(ours) / median(bare);
    yield {
      name: '10,000 POSTs of 1 KB through the address guard, with deadlines',
      measured: `${median(ours).toFixed(2)} s`,
      beside: `bare undici: ${median(bare).toFixed(2)} s`,
      ratio: times(ratio),
      target: 'at most 1.5×',
      met: ratio <= 1.5,
    };
  } finally {
    await Promise.all([client.close(), dispatcher.close()]);
    receiver.kill();
  }
}
