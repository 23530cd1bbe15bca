import { expect, it } from 'vitest';
import { sha256 } from '../../../platform/hash.ts';
import collector from '../../../watcher/collectors/npm/collector.ts';
import * as tasks from '../../../watcher/collectors/npm/compute.ts';
import { headwater } from '../../support/cli.ts';
import { watchInMemory } from '../../support/collector.ts';
import { npmRegistry } from '../../support/registry.ts';

const SDK = `import type { Order } from '@acme/types';
import type { Agent } from '@other/http';
export declare class Acme { agent: Agent; get(id: string): Promise<Order> }`;

/** `@acme/types` loses `Order.due` in 2.0.0, and two releases of the SDK depend on it with these ranges. */
async function published(oldRange, nextRange) {
  const registry = await npmRegistry();
  const types = Object.entries({ '1.0.0': 'due: 1', '1.1.0': 'due: 1; note: 1', '2.0.0': '' }).map(([version, more]) =>
    registry.publish('@acme/types', version, { 'index.d.ts': `export interface Order { id: string; ${more} }` }),
  );
  for (const [version, range] of Object.entries({ '1.0.0': oldRange, '2.0.0': nextRange })) {
    const dependencies = { '@acme/types': range, '@acme/unimported': '1', '@other/http': '1' };
    registry.publish('@acme/sdk', version, { 'index.d.ts': SDK }, { manifest: { dependencies } });
  }
  const watched = watchInMemory({ collector, tasks, kind: 'npm', location: '@acme/sdk', env: registry.env });
  return { registry, types, watched };
}

it("finds a removal in the publisher's other package and cites it, in the service as in the command", async () => {
  const { registry, types, watched } = await published('^1.0.0', '^2.0.0');
  const { json } = await headwater(['diff', 'npm:@acme/sdk@1.0.0', 'npm:@acme/sdk@2.0.0', '--json'], registry);
  const [collected] = await watched.collect();
  for (const spec of [json, collected]) {
    expect(spec.changes).toMatchObject([{ severity: 'breaking', target: { owners: ['Order'], name: 'due' } }]);
    expect(spec.changes[0].evidence[0]).toEqual({ sha256: sha256(types[0]), pointer: 'index.d.ts:1', side: 'old' });
    expect(spec.provenance.artifacts.filter(({ role }) => role === 'part')).toMatchObject([
      { side: 'old', sha256: sha256(types[0]), name: 'node_modules/@acme/types/' },
      { side: 'new', sha256: sha256(types[2]) },
    ]);
  }
  expect(await watched.artifacts.has(sha256(types[0]))).toBe(true);
  expect(registry.requests.filter(({ url }) => /other|unimported/.test(url))).toEqual([]);
});

it('sees no downgrade in a range that starts lower', async () => {
  const [spec] = await (await published('^1.1.0', '^1.0.0')).watched.collect();
  expect(spec.changes).toEqual([]);
});

it('warns of one that the registry does not have', async () => {
  const [spec] = await (await published('^1.0.0', '^3.0.0')).watched.collect();
  expect(spec.changes).toEqual([]);
  expect(spec.warnings).toEqual(['Types that @acme/sdk takes from @acme/types were not compared.']);
});

it.each([
  ['its own scope, which is read', '@acme/core', ['retries']],
  ['another scope, which is not', '@other/core', []],
])('takes no option for removed that `Omit` now brings from a package of %s', async (_, core, removed) => {
  const registry = await npmRegistry();
  const client = 'export declare class Acme { constructor(options: Options) }';
  registry.publish(core, '1.0.0', { 'index.d.ts': 'export type Core = { host?: string; hook?: string };' });
  registry.publish('acme-node', '1.0.0', {
    'index.d.ts': `export type Options = { host?: string; retries?: number; key?: string };\n${client}`,
  });
  const next = `import type { Core } from '${core}';
    export type Options = Omit<Core, 'hook'> & { key?: string };\n${client}`;
  registry.publish('acme-node', '2.0.0', { 'index.d.ts': next }, { manifest: { dependencies: { [core]: '1.0.0' } } });
  const { json } = await headwater(['diff', 'npm:acme-node@1.0.0', 'npm:acme-node@2.0.0', '--json'], registry);
  expect(json.changes.filter(({ severity }) => severity === 'breaking').map(({ target }) => target.name)).toEqual(
    removed,
  );
});
