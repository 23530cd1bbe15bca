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

test('upgrades that ask for nothing share a line, and so do their changes that no line shows', () => {
  const names = ['alder', 'birch', 'cedar'];
  const upgrades = names.map((name) => ({ ecosystem: 'npm', name, from: '1.0.0', to: '2.0.0' }));
  const unchecked = names.map((name) => ({
    spec: findingOf(name, 1).spec,
    summary: 'Needs Node 20.',
    blocking: false,
  }));
  const text = FORMATS.text({ ...base, findings: [], upgrades, unchecked });
  expect(text).toContain('No line to change: alder 1.0.0 to 2.0.0, birch 1.0.0 to 2.0.0, cedar 1.0.0 to 2.0.0\n');
  expect(text).toContain('3 changes to read yourself, which --details lists: of alder, birch, cedar.');
});

test('a line that fails is not listed again as undecided', () => {
  const findings = [findingOf('acme', 1), findingOf('other', 2, { verdict: 'INDETERMINATE', summary: 'Doubt.' })];
  const { now } = agendaOf({ ...base, findings });
  expect(now.map(({ isProven, places }) => [isProven, places.length])).toEqual([
    [true, 1],
    [false, 1],
  ]);
});

test('a failure under a version that the code does not show is not called broken', () => {
  const findings = [findingOf('acme', 1, { exposure: 'unknown' })];
  expect(FORMATS.text({ ...base, findings })).toMatch(/^May be broken now: 1 line/);
});

test('a long address does not crowd out why its source failed', () => {
  const reason = `Request to https://acme.test/${'notes/'.repeat(40)} failed: it answered 503.`;
  const text = FORMATS.text({ ...base, coverage: [{ provider: 'acme', covered: false, reason }] });
  expect(text).toContain('Request to acme.test failed: it answered 503.');
});
