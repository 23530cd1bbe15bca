import { expect, test } from 'vitest';
import { compile } from '../../../languages/javascript/run/compile.ts';
import { inventoryOf } from '../../inventory/repositories.ts';

test('an imported file that is too deep for the parser fails to load, and does not end the process', async () => {
  const text = `export const deep = ${'['.repeat(200_000)}${']'.repeat(200_000)};`;
  const code = await compile('deep.js', text, { probes: new Map(), entries: new Set() });
  expect(code).toMatch(/throw new SyntaxError.*deep\.js is nested too deeply/);
});

test('an SDK that only a component imports is in the inventory', async () => {
  const { providers } = await inventoryOf({ 'Pay.vue': "<script setup>\nimport Acme from 'acme';\n</script>" });
  expect(providers.map(({ id }) => id)).toEqual(['acme']);
});
