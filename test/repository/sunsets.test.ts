import { expect, test } from 'vitest';
import { createCatalog } from '../../providers/catalog.ts';
import { assess } from '../../repository/pull/assess.ts';
import { openRepository } from '../../verify/verify.ts';
import { change, provider, specOf } from '../scan/support.ts';
import { temporaryFolder } from '../support/folders.ts';

const target = { kind: 'operation', method: 'GET', path: '/v1/leases' };
const told = (releasedOn, rule, more, status = 'verified') => ({
  ...specOf([change(rule, target, more)], { releasedOn }),
  status,
});
const announced = told('2030-01-01', 'sunset-announced', { action: 'deprecated', sunsetOn: '2031-03-01' });
const postponed = told('2030-02-01', 'sunset-postponed', { severity: 'info', sunsetOn: '2031-09-01' });
const calledOff = (on, status) => told(on, 'sunset-withdrawn', { severity: 'info', before: '2031-03-01' }, status);

async function standings(...specs) {
  const catalog = createCatalog([{ id: 'acme', ...provider }]);
  const dir = temporaryFolder({ 'app.js': "fetch('https://api.acme.test/v1/leases');" });
  const options = { catalog, today: '2031-04-01', scanOnly: true, allowDraft: true };
  const { findings } = await assess(await openRepository(dir, catalog), specs, options);
  return findings.map(({ standing }) => standing);
}

test('a sunset is due by the last verified word on it', async () => {
  expect(await standings(announced)).toEqual(['due']);
  expect(await standings(announced, postponed)).toEqual(['later']);
  expect(await standings(calledOff('2030-06-01'), announced, postponed)).toEqual([]);
  expect(await standings(announced, calledOff('2029-06-01'))).toEqual(['due']);
  expect(await standings(announced, calledOff('2030-06-01', 'draft'))).toEqual(['due']);
});
