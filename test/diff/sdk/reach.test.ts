import { expect, it } from 'vitest';
import { reachOf } from '../../../diff/graph/reach.ts';
import { typeGraphSchema } from '../../../schema/type-graph.ts';
import { compared } from './packages.ts';

const sdk = ({ due = '', method = '' }) => `
  interface Order { object: 'order'; id: string; ${due} }
  interface Invoice { total: number; order: string | Order }
  interface Pet { name: string }
  interface Receipt { url: string }
  export interface Paid { type: 'invoice.paid'; data: { object: Invoice } }
  export interface Fed { type: 'pet.fed'; data: { object: Pet } }
  export declare class Acme {
    invoices: { get(id: string, timeout?: number): Promise<Invoice> };
    pets: { get(id: string): Promise<Pet>; ${method} };
  }
  export {};`;

it('keeps the ways to a changed type, and nothing else', async () => {
  const { reach } = await compared(sdk({ due: 'due: number' }), sdk({}));
  expect(typeGraphSchema.parse(reach)).toEqual(reach);
  expect(Object.keys(reach.types).sort()).toEqual(['"acme"', 'Acme', 'Invoice', 'Order', 'Paid']);
  expect(Object.keys(reach.types.Acme.members)).toEqual(['invoices']);
  expect(Object.keys(reach.types.Order.members)).toEqual(['object', 'due']);
  expect(reach.events).toEqual({ 'invoice.paid': { ref: 'Paid' }, 'pet.fed': { ref: 'Fed' } });
});

it('keeps what a removed call returned', async () => {
  const { reach } = await compared(sdk({ method: 'buy(): Promise<Receipt>' }), sdk({}).replace(/.*Receipt.*/, ''));
  expect(reach.types.Acme.members.pets.type.members.buy.type.calls[0].returns).toEqual({ ref: 'Receipt' });
  expect(reach.types.Receipt.members).toEqual({ url: { type: 'string' } });
});

it('is absent when nothing matters', async () => {
  expect(await compared(sdk({}), sdk({ due: 'due: number' }))).not.toHaveProperty('reach');
});

it('keeps the changed part of an operation that has no named types', () => {
  const body = { members: { a: { type: { array: { members: { b: { type: 'string' }, c: { type: 'string' } } } } } } };
  const graph = {
    modules: {},
    types: {},
    events: {},
    operations: { 'GET /a': { response: body }, 'GET /b': { response: 'string' } },
  };
  const change = {
    severity: 'breaking',
    action: 'removed',
    target: { kind: 'property', method: 'GET', path: '/a', within: ['a'], name: 'b' },
  };
  expect(reachOf(graph, [change]).operations).toEqual({
    'GET /a': { response: { members: { a: { type: { array: { members: { b: { type: 'string' } } } } } } } },
  });
});
