import { expect, test } from 'vitest';
import { compareNpmStepsFor, readNpmTypes } from '../../../diff/sdk/npm.ts';
import { release } from './packages.ts';

const sdk = (field, method) => ({
  'index.d.ts': `import { Orders } from './orders';
import { Refunds } from './refunds';
export declare class Acme { refunds: Refunds; orders: Orders }
export interface PaidEvent { type: 'order.paid'; data: { ${field}: string } }
export interface LostEvent { type: 'order.lost'; data: { id: string } }
export type Event = PaidEvent | LostEvent;`,
  'orders.d.ts': `interface Result { customer: { ${field}: string } }
export declare class Orders { retrieve(id: string): Promise<Result>; list(): Promise<{ ${field}: number }> }`,
  'refunds.d.ts': `interface Result { ${field}: string }
export declare class Refunds { retrieve(id: string): Promise<Result>; ${method}(id: string): Promise<void> }`,
});
const [old, next] = [release(sdk('total', 'del')), release(sdk('amount', 'cancel'), { version: '2.0.0' })];

async function comparedFor(code) {
  const { comparison, ...rest } = await compareNpmStepsFor(new Set(code.match(/\w+/g)), old, next);
  const breaking = comparison.changes.filter(({ severity }) => severity === 'breaking');
  return { ...rest, removed: breaking.map(({ target }) => [target.owners?.[0], target.name].join('.')).sort() };
}

test.each([
  ['new Acme().orders.retrieve()', ['Refunds.del', 'Result.total']],
  ['new Acme().orders.list()', ['Orders.total', 'Refunds.del']],
  ['new Acme().refunds.del()', ['Refunds.del']],
  ["if (body.type === 'order.paid')", ['PaidEvent.total', 'Refunds.del']],
])('for `%s`, all data that it reaches is compared, and other methods only by name', async (code, removed) => {
  expect((await comparedFor(code)).removed).toEqual(removed);
});

test('the comparison says which words would make it incomplete', async () => {
  const { passedOver } = await comparedFor('new Acme().orders.retrieve()');
  expect(passedOver).toEqual(expect.arrayContaining(['list', 'refunds']));
  expect(passedOver).not.toContain('retrieve');
});

test('a run that reads the rest in full names types as the spec does', async () => {
  const { focus: words } = await comparedFor('new Acme().orders.retrieve()');
  const { types } = await readNpmTypes({ ...old, focus: { words, rest: 'full' } });
  expect(types.Result).toMatchObject({ members: { customer: {} } });
  expect(types['refunds.Result']).toMatchObject({ members: { total: {} } });
});
