import { expect, it } from 'vitest';
import { client, compared } from './packages.ts';

async function replacementOf(old, next, name) {
  const { changes } = await compared(old, next);
  const { replacement } = changes.find(({ target, severity }) => target.name === name && severity === 'breaking');
  return replacement && `${replacement.path} ${replacement.cardinality}`;
}

it.each([
  [
    'onto each item',
    'due: number; items: { data: { id: 1 }[] }',
    'items: { data: { id: 1; due: number }[] }',
    'items.data[].due many',
  ],
  ['under a new parent', 'due: number', 'parent: { terms: { due: number } | null } | null', 'parent.terms.due one'],
  [
    'by the way that is always there',
    'due: number',
    'items: { due: number }[]; pending?: { due: number }[]',
    'items[].due many',
  ],
  ['into a list', 'due: number', 'dues: number[]', 'dues[] many'],
  ['to a new spelling', 'due: number', 'Due: number', 'Due one'],
  [
    'where its notice said',
    '/** @deprecated Use `deadline` instead. */ due: number; deadline: number',
    'deadline: number',
    'deadline one',
  ],
  ['nowhere when two places fit', 'due: number', 'a: { due: number }; b: { due: number }', undefined],
  ['nowhere when the namesake was there before', 'due: number; a: { due: number }', 'a: { due: number }', undefined],
  ['nowhere when the namesake has another type', 'due: number', 'a: { due: string[] }', undefined],
  ['nowhere through a field that may be an id', 'due: number', 'a: string | { due: number }', undefined],
])('follows a field %s', async (_, before, after, expected) => {
  const [old, next] = [before, after].map((members) => client({ received: `id: 1;\n${members}` }));
  expect(await replacementOf(old, next, 'due')).toBe(expected);
});

const script = (name) => `class Orders {\n  ${name}(id) {\n    return this.http.delete(\`/orders/\${id}\`);\n  }\n}`;

it('follows a method by the request that it sends', async () => {
  const sdk = (name) => ({
    'index.d.ts': `export declare class Orders { ${name}(id: string): Promise<void> }`,
    'index.js': script(name),
  });
  expect(await replacementOf(sdk('del'), sdk('remove'), 'del')).toBe('remove one');
});

it('follows the methods of a removed class to the new client', async () => {
  const old = {
    'index.d.ts': 'export declare class Api { deleteOrder(id: string): Promise<void> }',
    'index.js': script('deleteOrder'),
  };
  const next = {
    'index.d.ts':
      'declare class Orders { remove(id: string): Promise<void> }\nexport default class Acme { orders: Orders }',
    'index.js': script('remove'),
  };
  expect(await replacementOf(old, next, 'deleteOrder')).toBe('orders.remove one');
});
