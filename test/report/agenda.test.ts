import { expect, test } from 'vitest';
import { agendaOf } from '../../report/agenda.ts';
import { FORMATS } from '../../report/findings-text.ts';
import { notCheckedLines } from '../../report/not-checked.ts';
import { resultsWith } from './github/results.ts';

const base = resultsWith();
const [finding] = base.findings;

function findingOf(name, count, overrides, step = {}) {
  const sites = Array.from({ length: count }, (_, index) => ({
    ...finding.sites[0],
    line: index + 1,
    summary: `Change ${index} of ${name}.`,
    ...overrides,
  }));
  const spec = { ...finding.spec, id: `${name}${step.to ?? ''}`, source: { kind: 'npm', name }, ...step };
  return { ...finding, spec, standing: sites[0].standing, sites };
}

const WAITING = { standing: 'later', exposure: 'upgrade' };

test.each([1, 3, 200])('with %i of everything, the text fits 40 lines and has what is due first', (count) => {
  const names = Array.from({ length: Math.min(count, 30) }, (_, index) => `sdk${index}`);
  const text = FORMATS.text({
    ...base,
    findings: [
      ...names.map((name) => findingOf(name, count, WAITING)),
      findingOf('late', count, { standing: 'later', exposure: 'date', exposedOn: '2099-01-01' }),
      findingOf('soon', 1, { standing: 'later', exposure: 'date', exposedOn: '2098-01-01' }),
      findingOf('broken', count, { summary: 'Two\nlines' }),
    ],
    coverage: names.map((provider) => ({ provider, covered: false, reason: `${provider} was not read.` })),
  });
  expect(text.split('\n').length).toBeLessThanOrEqual(40);
  expect(text).toMatch(/^Broken now.*on a date.*soon.*late.*Before you upgrade.*sdk0.*Not checked.*sdk0.* repair$/s);
});

test("the specs of a package's releases make one plan", () => {
  const findings = [
    findingOf('acme', 1, { ...WAITING, file: 'b.js' }, { from: '9.0.0', to: '10.0.0' }),
    findingOf('acme', 2, WAITING, { from: '8.1.0', to: '9.0.0' }),
  ];
  expect(agendaOf({ ...base, findings }).upgrades).toMatchObject([{ title: 'acme 8.1.0 to 10.0.0: 3 lines' }]);
});

test('an upgrade that could not be compared does not read as harmless', () => {
  const sdk = { ecosystem: 'npm', name: 'acme' };
  const coverage = [{ provider: 'acme', package: sdk, covered: false, reason: 'The registry is down.' }];
  const { upgrades } = agendaOf({
    ...base,
    findings: [],
    coverage,
    upgrades: [{ ...sdk, from: '1.0.0', to: '2.0.0' }],
  });
  expect(upgrades).toMatchObject([{ title: 'acme 1.0.0 to 2.0.0: no line found, not checked in full' }]);
});

test.each([
  [{ standing: 'snoozed' }, '1 line snoozed'],
  [{ standing: 'due', exposure: 'unknown' }, '1 line'],
])('a plan counts a line that is %j', (site, counts) => {
  const upgrades = [{ ecosystem: 'npm', name: 'acme', from: '1.0.0', to: '2.0.0', specId: 'acme' }];
  const agenda = agendaOf({ ...base, findings: [findingOf('acme', 1, site)], upgrades });
  expect(agenda.upgrades).toMatchObject([{ title: `acme 1.0.0 to 2.0.0: ${counts}` }]);
});

test('sources that could not be read share a line, but for one whose copy was used', () => {
  const unread = (provider, cause) => ({ provider, covered: false, cause, reason: `${provider} did not answer.` });
  const coverage = [unread('alder', 'unreachable'), unread('birch', undefined), unread('cedar', 'unreachable')];
  expect(notCheckedLines({ ...base, coverage, warnings: [] })).toEqual([
    'birch did not answer.',
    'Sources that could not be read: alder, cedar.',
    '(1 of 2 sources) alder did not answer.',
  ]);
});
