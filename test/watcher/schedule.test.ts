import { describe, expect, it } from 'vitest';
import { HttpError } from '../../net/errors.ts';
import { createCatalog } from '../../providers/catalog.ts';
import { retryDelay } from '../../watcher/backoff.ts';
import { nextRun } from '../../watcher/schedule.ts';
import { sourcesOf } from '../../watcher/targets.ts';

const HOUR = 3_600_000;

it('spreads hourly sources over the first ten minutes, each at its own fixed time', () => {
  const lateness = (id) => Date.parse(nextRun({ id, schedule: '0 * * * *' })) % HOUR;
  const all = Array.from({ length: 200 }, (_, index) => lateness(`src_${index}`));
  expect(new Set(all.map((late) => Math.floor(late / 60_000)))).toEqual(new Set([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]));
  expect(lateness('src_7')).toBe(all[7]);
});

describe('a failed capture', () => {
  const status = (status, retryAfterMs = undefined) =>
    new HttpError('https://acme.test/', { reason: 'status', problem: '', status, retryAfterMs });
  const delay = (error, tries, untilScheduled = HOUR) => retryDelay(error, tries, untilScheduled, () => 0.5);

  it('backs off, and then waits for its schedule', () => {
    expect([1, 2, 3, 6].map((tries) => delay(status(500), tries))).toEqual([5000, 20_000, 80_000, undefined]);
    expect(delay(status(500), 3, 60_000)).toBeUndefined();
  });

  it('waits as long as the upstream asks, past its schedule', () => {
    expect(delay(status(429, 2 * HOUR), 1)).toBe(2 * HOUR);
  });

  it('is not retried where that cannot help', () => {
    expect(delay(status(404), 1)).toBeUndefined();
  });
});

describe('a target', () => {
  const sources = [{ kind: 'notes', location: 'https://acme.test/news' }];
  const catalog = createCatalog([
    {
      id: 'acme',
      name: 'Acme',
      sources,
      packages: [{ ecosystem: 'npm', name: '@acme/sdk' }],
      hosts: ['api.acme.test'],
    },
  ]);

  it.each([
    ['npm:@acme/sdk', 'acme'],
    ['notes:https://acme.test/news', 'acme'],
    ['openapi:https://api.acme.test/openapi.json', 'acme'],
    ['npm:@Other/web-api', 'other-web-api'],
    ['notes:https://docs.other.test/changelog', 'other.test'],
    ['github:other/sdk', 'other-sdk'],
  ])('%s belongs to %s', (target, provider) => {
    expect(sourcesOf({ target }, catalog)).toMatchObject([{ provider }]);
  });

  it('stands for all the sources of a catalog provider', () => {
    expect(sourcesOf({ target: 'acme' }, catalog).map(({ kind }) => kind)).toEqual(['notes', 'npm']);
    expect(() => sourcesOf({ target: 'nobody' }, catalog)).toThrow(/npm:NAME/);
  });
});
