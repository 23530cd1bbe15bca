import { expect, it } from 'vitest';
import { coverageOf } from '../../repository/pull/coverage.ts';
import { npmRegistry } from '../support/registry.ts';
import { testService } from '../support/service.ts';

it('covers the only release of a package, and no other version of it', async () => {
  const registry = await npmRegistry();
  registry.publish('acme', '1.0.0', { 'index.d.ts': 'export declare const one: 1;' });
  const service = await testService({ env: registry.env });
  const source = await service.admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' });
  await service.settled(source.body.id);
  const { api } = await service.subscribe();
  const [{ covered: ranges }, { items: watched }] = await Promise.all(
    ['/v1/feed/current', '/v1/watched'].map(async (path) => (await api.get(path)).body),
  );
  const isCovered = (version) => {
    const sdks = [{ provider: 'acme', ecosystem: 'npm' as const, name: 'acme', version }];
    return coverageOf({ subscribed: ['acme'], used: ['acme'], sdks, ranges, watched })[0].covered;
  };
  expect(['0.9.0', '1.0.0', '1.1.0'].map(isCovered)).toEqual([false, true, false]);
});
