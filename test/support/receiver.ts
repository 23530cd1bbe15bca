import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { loopbackServer } from './loopback.ts';

/** A webhook receiver on loopback. Set `answer` to change what it says; it is given the response and the request. */
export async function webhookReceiver(answer = (response, _request) => response.end('ok')) {
  const receiver = {
    url: '',
    answer,
    requests: [],
    /** Waits until exactly this many requests have come, and gives them. */
    async received(count) {
      await expect.poll(() => receiver.requests.length, { timeout: 20_000, interval: 10 }).toBe(count);
      return receiver.requests;
    },
  };
  const origin = await loopbackServer(async (incoming, response) => {
    const body = await text(incoming);
    const request = { path: incoming.url, headers: incoming.headers, body, json: JSON.parse(body), at: Date.now() };
    receiver.requests.push(request);
    receiver.answer(response, request);
  });
  return Object.assign(receiver, { url: `${origin}/hooks/very-secret-path` });
}

export const answering =
  (status, headers = {}, body = '') =>
  (response) =>
    response.writeHead(status, headers).end(body);
