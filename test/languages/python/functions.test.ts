import { expect, test } from 'vitest';
import { pythonParser } from '../../../diff/sdk/python/parser.ts';
import { pythonFunctionsAround } from '../../../languages/python/run/functions.ts';

const text = `# é😀
class Billing:
    @task
    async def sync(self, order: acme.Order, key: str, *rest, limit: int = 3, **more):
        def inner(row):
            return order.due
`;
const around = async (word) => pythonFunctionsAround(await pythonParser(), text, text.indexOf(word));

test('gives the functions around a place, innermost first, with their parameters', async () => {
  const parameters = [
    { name: 'order', annotation: 'acme.Order' },
    { name: 'key', annotation: 'string' },
    { name: 'limit', annotation: 'int' },
  ];
  expect(await around('due')).toEqual([
    { name: 'inner', offset: text.indexOf('def inner'), parameters: [{ name: 'row' }] },
    { name: 'sync', offset: text.indexOf('async'), parameters },
  ]);
  expect(await around('@task')).toMatchObject([{ name: 'sync' }]);
  expect(await around('Billing')).toEqual([]);
});
