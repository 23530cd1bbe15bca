import type { Outcome } from '../../protocol.ts';
import { ProcessExit } from './environment.ts';
import { failureOf, pathOf, record } from './record.ts';
import { type AnyObject, isAnyObject } from './trace.ts';

const MOST_STREAMED_ITEMS = 100;

/** Thrown, as frameworks do, to end a handler with a response. */
export class EarlyResponse extends Error {
  constructor(
    readonly status: number,
    readonly location?: string,
  ) {
    super(location ? 'NEXT_REDIRECT' : `status ${status}`);
  }
}

async function responded(response: Response): Promise<Outcome> {
  const location = response.headers.get('location') ?? undefined;
  return { kind: 'responded', status: response.status, body: await response.text(), location };
}

/** A stream or a generator does its work only as it is read. */
async function drained(source: AsyncIterable<unknown>): Promise<unknown[]> {
  const items: unknown[] = [];
  for await (const item of source) if (items.push(item) >= MOST_STREAMED_ITEMS) break;
  return items;
}

export async function outcomeOfValue(value: unknown): Promise<Outcome> {
  if (value instanceof Response) return responded(value);
  if (isAnyObject(value) && pathOf(value) === undefined) {
    const { statusCode, body = null } = value as AnyObject;
    if (typeof statusCode === 'number') return { kind: 'responded', status: statusCode, body: record(body) };
    if (Symbol.asyncIterator in value && !('data' in value)) {
      return { kind: 'returned', value: record(await drained(value as unknown as AsyncIterable<unknown>)) };
    }
  }
  return { kind: 'returned', value: record(value) };
}

export async function outcomeOfError(error: unknown): Promise<Outcome> {
  if (error instanceof Response) return responded(error);
  if (error instanceof EarlyResponse) {
    return { kind: 'responded', status: error.status, body: null, location: error.location };
  }
  if (error instanceof ProcessExit && error.message.endsWith(' 0')) return { kind: 'returned', value: null };
  return { kind: 'threw', error: failureOf(error) };
}
