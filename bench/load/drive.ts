// Puts load on a server on this machine, and reads its cost from /proc, so it needs Linux.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { databaseStopwatch } from '../database.ts';
import { processorTime } from '../measure.ts';
import { type Connection, openConnections, type Reply } from './connection.ts';

const CONNECTIONS = 32;

export interface Target {
  url: string;
  pid: number;
}

export interface Traffic {
  /** The nth request. */
  request(nth: number): string;
  status: number;
}

export interface Rate {
  perSecond: number;
  /** The processor time of the server and its database for each request. */
  microseconds: number;
  bytes: number;
}

export function residentMegabytes(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

/** Counts on from one run to the next, so that a later run does not repeat an earlier one's requests. */
let sent = 0;

async function askNext(connection: Connection, { request, status }: Traffic): Promise<Reply> {
  const reply = await connection.ask(request(sent++));
  if (reply.status !== status) throw new Error(`Expected ${status}, and got ${reply.head}`);
  return reply;
}

/** As many requests as the server will take. */
export async function saturate({ url, pid }: Target, traffic: Traffic, seconds: number): Promise<Rate> {
  const connections = await openConnections(url, CONNECTIONS);
  const databaseTime = await databaseStopwatch();
  const [started, spent] = [performance.now(), processorTime(pid)];
  let [answered, bytes] = [0, 0];
  await Promise.all(
    connections.map(async (connection) => {
      for (; performance.now() - started < seconds * 1000; answered++) {
        const reply = await askNext(connection, traffic);
        bytes += reply.bytes;
      }
      connection.close();
    }),
  );
  return {
    perSecond: answered / ((performance.now() - started) / 1000),
    microseconds: (processorTime(pid) - spent + (await databaseTime())) / answered,
    bytes: bytes / answered,
  };
}

/**
 * Requests at a steady rate until `work` ends. Gives their latencies in milliseconds, sorted. Each counts from when it
 * was due, so a stall is charged to every request that it held up.
 */
export async function latenciesDuring(
  { url }: Target,
  traffic: Traffic,
  perSecond: number,
  work: () => Promise<unknown>,
) {
  const connections = await openConnections(url, CONNECTIONS);
  const latencies: number[] = [];
  const started = performance.now();
  let [ended, slots] = [Number.POSITIVE_INFINITY, 0];
  const nextDue = () => started + (slots++ * 1000) / perSecond;
  const asking = connections.map(async (connection) => {
    for (let due = nextDue(); due < ended; due = nextDue()) {
      if (due > performance.now()) await sleep(due - performance.now());
      const began = Math.min(due, performance.now());
      await askNext(connection, traffic);
      latencies.push(performance.now() - began);
    }
    connection.close();
  });
  const working = work().finally(() => {
    ended = performance.now();
  });
  await Promise.all([working, ...asking]);
  return latencies.sort((a, b) => a - b);
}

export const percentile = (sorted: number[], share: number) =>
  sorted[Math.floor((sorted.length - 1) * share)] ?? Number.NaN;
