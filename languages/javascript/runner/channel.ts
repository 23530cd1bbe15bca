// The runner's side of the protocol. It is synchronous because `require` and property reads cannot wait.
import { readSync, writeSync } from 'node:fs';
import type { Asks, RunnerMessage } from '../../protocol.ts';

const { parse, stringify } = JSON;
const NEWLINE = 10;
const buffer = Buffer.allocUnsafe(1 << 16);
let unread = Buffer.alloc(0);

/** The next message, or undefined when the input has ended. */
export function receive<Message>(): Message | undefined {
  while (!unread.includes(NEWLINE)) {
    const length = readSync(0, buffer);
    if (length === 0) return undefined;
    unread = Buffer.concat([unread, buffer.subarray(0, length)]);
  }
  const end = unread.indexOf(NEWLINE);
  const line = unread.toString('utf8', 0, end);
  unread = unread.subarray(end + 1);
  return parse(line);
}

export function send(message: RunnerMessage): void {
  const bytes = Buffer.from(`${stringify(message)}\n`);
  for (let written = 0; written < bytes.length; ) written += writeSync(1, bytes, written);
}

export function ask<Kind extends keyof Asks>(kind: Kind, question: Asks[Kind]['question']): Asks[Kind]['reply'] {
  send({ ask: kind, ...question } as RunnerMessage);
  return receive<Asks[Kind]['reply']>() ?? process.exit();
}
