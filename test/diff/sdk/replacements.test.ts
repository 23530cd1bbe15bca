import { expect, it } from 'vitest';
import { client, compared } from './packages.ts';

async function replacementOf(old, next, name) {
  const { changes } = await compared(old, next);
  const { replacement } = changes.find(({ target, severity }) => target.name === name && severity === 'breaking');
  return replacement && `${replacement.path} ${replacement.cardinality}`;
}

it('follows a field to a twin of its type that a child already had', async () => {
  const sdk = (member, more = '') =>
    client({
      received: `id: 1; ${member}; given: { terms: Given.Terms }`,
      more: `export namespace Given { interface Terms { days: 1 } }\n${more}`,
    });
  const old = sdk('terms: Own.Terms', 'export namespace Own { interface Terms { days: 1 } }');
  expect(await replacementOf(old, sdk('other?: 1'), 'terms')).toBe('given.terms one');
});

it('does not take a method with a longer name for the one that is gone', async () => {
  const sdk = (name) => `export declare class Orders { ${name}(id: string): Promise<void> }`;
  expect(await replacementOf(sdk('cancelOrder'), sdk('batchCancelOrder'), 'cancelOrder')).toBeUndefined();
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
