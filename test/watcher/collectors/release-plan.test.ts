import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { npm } from '../../../watcher/collectors/npm/collector.ts';
import { pypi } from '../../../watcher/collectors/pypi/collector.ts';
import { historyOf } from '../../../watcher/collectors/releases/history.ts';
import { planSteps } from '../../../watcher/collectors/releases/plan.ts';

const words = (text) => text.split(' ').filter(Boolean);

/** Versions are in the order of publication. One with a `!` after it is withdrawn. */
function historyFrom(versions, { ecosystem = npm, prereleases = false } = {}) {
  const releases = words(versions).map((word, index) => ({
    version: word.replace(/!$/, ''),
    publishedAt: new Date(Date.UTC(2025, 0, 1 + index)).toISOString(),
    withdrawn: word.endsWith('!') ? { reason: '', pointer: '' } : undefined,
  }));
  return historyOf(releases, ecosystem, prereleases);
}

function plan(versions, { known = undefined, planned = '', since = null, installed = [], ...rest } = {}) {
  const pairs = words(planned).map((pair) => ({ from: pair.split('>')[0], to: pair.split('>')[1] }));
  const memory = known === undefined ? null : { known: words(known), since: null, planned: pairs, ...rest.memory };
  const steps = planSteps(historyFrom(versions, rest), memory, { since, installed, backfill: rest.backfill });
  return steps.map(({ from, to }) => `${from}>${to}`).join(' ');
}

const line = (major, count) => Array.from({ length: count }, (_, minor) => `${major}.${minor}.0`).join(' ');

it.each([
  ['a package that no repository has', [], ''],
  ['a version behind', ['2.3.0'], '2.4.0>2.5.0 2.3.0>2.4.0'],
  ['the newest version', ['2.5.0'], '2.4.0>2.5.0'],
])('a watch for repositories backfills only what they need: %s', (_, installed, steps) => {
  expect(plan(`${line(1, 3)} ${line(2, 6)}`, { installed, backfill: 'installed' })).toBe(steps);
});

describe('a first watch', () => {
  it.each([
    [
      'the last releases and the last major step',
      `${line(1, 3)} ${line(2, 6)}`,
      '2.4.0>2.5.0 2.3.0>2.4.0 2.2.0>2.3.0 1.2.0>2.0.0',
    ],
    [
      'a minor step for a major one below 1.0',
      '0.1.0 0.2.0 0.2.1 0.2.2 0.2.3',
      '0.2.2>0.2.3 0.2.1>0.2.2 0.2.0>0.2.1 0.1.0>0.2.0',
    ],
    ['no prerelease', '1.0.0 2.0.0-rc.1 2.0.0 3.0.0-rc.1', '1.0.0>2.0.0'],
    ['prereleases where there is nothing else', '1.0.0-beta.9 1.0.0-beta.10', '1.0.0-beta.9>1.0.0-beta.10'],
    ['nothing for a single release', '1.0.0', ''],
  ])('takes %s', (_name, versions, steps) => expect(plan(versions)).toBe(steps));
});

describe('later captures', () => {
  it("compare a backport with its own line's predecessor, and the next release with the newest", () => {
    expect(plan('6.12.0 7.0.0 6.13.0 7.0.1', { known: '6.12.0 7.0.0' })).toBe('7.0.0>7.0.1 6.12.0>6.13.0');
  });

  it('announce nothing for a version that vanishes or returns', () => {
    expect(plan('1.0.0 1.2.0', { known: '1.0.0 1.1.0 1.2.0' })).toBe('');
    expect(plan('1.0.0 1.1.0 1.2.0', { known: '1.0.0 1.1.0 1.2.0' })).toBe('');
  });

  it('announce nothing for an old version that the first listing left out', () => {
    expect(plan('1.0.0 1.1.0 1.2.0', { known: '1.0.0 1.2.0', memory: { watchedFrom: '2025-01-03' } })).toBe('');
  });

  it('compare the first stable release with the last prerelease', () => {
    expect(plan('1.0.0-rc.1 1.0.0', { known: '1.0.0-rc.1' })).toBe('1.0.0-rc.1>1.0.0');
  });

  it('follow prereleases on request, and still compare stable with stable', () => {
    const steps = plan('1.0.0 2.0.0-rc.1 2.0.0-rc.2 2.0.0', { known: '1.0.0', prereleases: true });
    expect(steps).toBe('1.0.0>2.0.0 2.0.0-rc.1>2.0.0-rc.2 1.0.0>2.0.0-rc.1');
  });
});

describe('since', () => {
  it('drafts every later release, newest first, and never a major against a later backport', () => {
    expect(plan('6.11.0 6.12.0 7.0.0 6.13.0', { since: '6.11.0' })).toBe('6.12.0>7.0.0 6.12.0>6.13.0 6.11.0>6.12.0');
  });

  it('starts from a backport when that is the baseline', () => {
    expect(plan('6.12.0 7.0.0 6.13.0', { since: '6.13.0' })).toBe('6.13.0>7.0.0');
  });

  it('adds only what is missing when it is moved back', () => {
    expect(plan(line(1, 4), { known: line(1, 4), planned: '1.2.0>1.3.0', since: '1.1.0' })).toBe('1.1.0>1.2.0');
  });

  it('orders by PEP 440 on PyPI', () => {
    expect(plan('1.9 1.10.dev1 1.10rc1 1.10 1.10.post1 1!0.1', { since: '1.9', ecosystem: pypi })).toBe(
      '1.10.post1>1!0.1 1.10>1.10.post1 1.9>1.10',
    );
  });
});

describe('an installed version', () => {
  const versions = `${line(1, 6)} ${line(2, 6)} ${line(3, 6)}`;
  const watched = { known: versions, planned: '2.5.0>3.0.0 3.3.0>3.4.0 3.4.0>3.5.0' };

  it('is bridged release by release when it is near', () => {
    expect(plan(versions, { ...watched, installed: ['3.1.0'] })).toBe('3.2.0>3.3.0 3.1.0>3.2.0');
  });

  it('is bridged major by major when it is far behind, through the steps that exist', () => {
    expect(plan(versions, { ...watched, installed: ['1.2.0'] })).toBe(
      '3.0.0>3.3.0 2.0.0>2.5.0 1.5.0>2.0.0 1.2.0>1.5.0',
    );
  });

  it('needs one step to join a bridge', () => {
    const planned = `${watched.planned} 3.0.0>3.3.0 2.0.0>2.5.0 1.5.0>2.0.0`;
    expect(plan(versions, { known: versions, planned, installed: ['1.0.0'] })).toBe('1.0.0>1.5.0');
  });

  it('is not bridged to a withdrawn newest release', () => {
    expect(plan('1.0.0 1.1.0 9.0.0!', { known: '1.0.0 1.1.0 9.0.0', installed: ['1.0.0'] })).toBe('1.0.0>1.1.0');
  });

  it('crosses a hundred majors in a bounded number of steps', () => {
    const many = Array.from({ length: 100 }, (_, index) => line(index + 1, 2)).join(' ');
    expect(words(plan(many, { known: many, installed: ['1.0.0'] })).length).toBeLessThanOrEqual(33);
  });

  it('always has an unbroken chain to the present, and planning again adds nothing', () => {
    const version = fc
      .tuple(fc.nat(4), fc.nat(4), fc.nat(1), fc.constantFrom('', '', '', '-rc.1'))
      .map(([a, b, c, tag]) => `${a}.${b}.${c}${tag}`);
    const published = fc.uniqueArray(version, { minLength: 1, maxLength: 40, size: 'max' });
    const property = fc.property(published, fc.array(fc.nat(), { maxLength: 4 }), (all, picks) => {
      const history = historyFrom(all.join(' '));
      const wishes = { since: null, installed: picks.map((pick) => all[pick % all.length]) };
      const planned = planSteps(history, null, wishes);
      for (const { from, to } of planned) expect(npm.compare(from, to)).toBe(-1);
      expect(new Set(planned.map(({ from, to }) => from + to)).size).toBe(planned.length);
      const arrives = (at) =>
        npm.compare(at, history.present) >= 0 || planned.some(({ from, to }) => from === at && arrives(to));
      expect(wishes.installed.filter((installed) => !arrives(installed))).toEqual([]);
      expect(planSteps(history, { known: all, since: null, planned }, wishes)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
