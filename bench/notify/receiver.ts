// Ten thousand endpoints on one loopback server, in a process of its own. The path's number says which one is meant.
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Expectation {
  /** It reports once it has answered this many. */
  answers: number;
  /** Every tenth endpoint gets no answer, until the next expectation. */
  hanging: boolean;
}

let expected: Expectation = { answers: 0, hanging: false };
const hung: ServerResponse[] = [];

const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
  request.resume().on('end', () => {
    if (expected.hanging && request.url?.endsWith('0')) return hung.push(response);
    response.end();
    expected.answers -= 1;
    if (expected.answers === 0) process.send?.('answered');
  });
});

server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }, () =>
  process.send?.((server.address() as AddressInfo).port),
);
process.on('disconnect', () => process.exit());
process.on('message', (expectation: Expectation) => {
  for (const response of hung.splice(0)) response.end();
  expected = expectation;
  process.send?.('ready');
});
