import { afterEach, expect, it, vi } from 'vitest';
import { Records } from '../../../diff/sdk/typescript/records.ts';
import { surfaceOf } from './packages.ts';

const DECLARATIONS = `
export interface Order {
  /** Defaults to 10. */
  limit?: number;
  count: number;
  'odd-name': 'b' | 'a' | null;
  /** @deprecated Use \`state\`. */
  status?: 'b' | 'a' | null;
  /** @internal */
  secret: string;
  absent?: never;
  maybe: string | undefined;
  created: Date;
  lines: Array<Order.Line>;
  constructor: string[];
  untyped;
}
export namespace Order {
  interface Line { order: Order; inline: { count: number } }
  interface Empty {}
}
export namespace Shadowed {
  interface Array<T> { only: T }
  interface Holder { lines: Array<string> }
}
export interface Lists { lines: Array<string> }
export interface Merged { a: string }
export interface Merged { b: string }
export interface Indexed { [key: string]: number }
export interface Later { then: (done: (order: Order) => void) => void }
export interface Private { _id: string; send: () => void }
export declare class Acme { get(given: Merged): Later }
`;

afterEach(() => vi.restoreAllMocks());

it('reads plain interfaces from their syntax exactly as the checker does', async () => {
  const read = async () => {
    const { graph, locations, defaults, internal } = await surfaceOf(DECLARATIONS);
    return { graph, locations: [...locations], defaults: [...defaults], internal: [...internal.values()] };
  };
  const found = vi.spyOn(Records.prototype, 'fieldsOf');
  const fromSyntax = await read();
  expect(found.mock.results.some(({ value }) => value?.length === 11)).toBe(true);
  found.mockReturnValue(undefined);
  expect(fromSyntax).toEqual(await read());
  expect(fromSyntax.internal).toEqual([['secret']]);
});

it("reads the result of an SDK's own promise, also where that is a promise again", async () => {
  const { graph } = await surfaceOf(`
    export declare class Reply<T> extends Promise<T> { raw(): string }
    export declare class Listed<T> extends Promise<T[]> {}
    export interface Order { id: string }
    export declare class Acme { one(): Reply<Order>; nested(): Reply<Promise<Order>>; many(): Listed<Order> }`);
  const resultOf = (method) => graph.types.Acme.members[method].type.calls[0].returns;
  expect(['one', 'nested', 'many'].map(resultOf)).toEqual([
    { ref: 'Order' },
    { ref: 'Order' },
    { array: { ref: 'Order' } },
  ]);
});
