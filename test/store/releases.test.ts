import fc from 'fast-check';
import { expect, it } from 'vitest';
import { prepareDraft } from '../../store/specs/add-revision.ts';
import { watchSource } from '../../watcher/watch.ts';
import { testInstallation } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

const removal = (owner, name) => change(name, { target: { kind: 'property', owners: [owner], name } });
const prose = (quote) => change('', { severity: 'info', action: 'changed', target: { kind: 'other' }, summary: quote });
const npmPackage = (to) => ({ packages: [{ ecosystem: 'npm', name: 'acme', to }] });

const ONE_RELEASE = [
  {
    kind: 'npm',
    to: '18.0.0',
    releasedOn: '2026-04-01',
    changes: [removal('Acme.Checkout.Session', 'paidAt'), removal('Acme.Plan', 'trial_days')],
  },
  { kind: 'pypi', to: '12.0.0', releasedOn: '2026-04-02', changes: [removal('acme.checkout.Session', 'paid_at')] },
  { kind: 'openapi', name: 'Acme API', to: 'b2', changes: [removal('checkout.session', 'paid_at')] },
  {
    kind: 'notes',
    name: 'changelog',
    from: null,
    to: '18.0.0',
    appliesTo: npmPackage('18.0.0'),
    changes: [removal('Checkout.Session', 'paid_at')],
  },
];

/** Drafts each step from a source of its own kind. */
async function arrive(store, provider, steps) {
  for (const step of steps) {
    const spec = draft({ provider, ...step });
    await watchSource(store, { provider, kind: spec.source.kind, location: spec.source.name }, { actor: 'test' });
    const source = (await store.sources.list(provider)).find(({ kind }) => kind === spec.source.kind);
    await store.sources.collect(source.id);
    const [lease] = await store.jobs.claim(1);
    await store.jobs.commit(lease, { state: null, baseline: [], drafts: [prepareDraft(spec)] });
    await store.jobs.finish(lease, { outcome: 'succeeded' });
  }
  return (await store.releases.list({ provider, status: 'draft', limit: 50 })).items;
}

it('makes one release of four sources, in any order of arrival', async () => {
  const { store } = await testInstallation();
  const orders = fc.sample(fc.shuffledSubarray(ONE_RELEASE, { minLength: 4 }), { seed: 4, numRuns: 10 });
  for (const [index, order] of orders.entries()) {
    const provider = `acme${'.'.repeat(index)}`;
    const releases = await arrive(store, provider, order);
    expect(releases.map(({ specs }) => specs.length)).toEqual([4]);
  }
});

it('shows each fact once, and flags the break that the notes leave out', async () => {
  const { store } = await testInstallation();
  const [release] = await arrive(store, 'acme', ONE_RELEASE);
  const { facts } = await store.releases.get(release.specs.at(-1).id);
  expect(facts.map(({ sightings, unmentioned }) => [sightings.length, sightings[0].fromNotes, unmentioned])).toEqual([
    [4, false, false],
    [1, false, true],
  ]);
});

it('counts a break as mentioned when prose names it in passing, and flags nothing without notes', async () => {
  const { store } = await testInstallation();
  const [{ id }] = await arrive(store, 'acme', [ONE_RELEASE[0]]);
  const flags = async () =>
    (await store.releases.get(id)).facts
      .filter(({ severity }) => severity === 'breaking')
      .map(({ unmentioned }) => unmentioned);
  expect(await flags()).toEqual([false, false]);
  await arrive(store, 'acme', [{ ...ONE_RELEASE[3], changes: [prose('Plans no longer carry trial_days.')] }]);
  expect(await flags()).toEqual([true, false]);
});

it('keeps apart two SDKs that reach one number years apart, and two steps of one source', async () => {
  const { store } = await testInstallation();
  const releases = await arrive(store, 'acme', [
    { kind: 'npm', to: '12.0.0', releasedOn: '2023-04-01', changes: [removal('A', 'one')] },
    { kind: 'npm', to: '13.0.0', releasedOn: '2023-04-01', changes: [removal('A', 'one')] },
    { kind: 'pypi', to: '12.0.0', releasedOn: '2026-04-01', changes: [removal('A', 'two')] },
  ]);
  expect(releases).toHaveLength(3);
});

it('joins a changelog that has only dates to what was released that day', async () => {
  const { store } = await testInstallation();
  const dated = (day) => ({
    kind: 'notes',
    name: 'news',
    from: null,
    to: day,
    releasedOn: day,
    changes: [prose('News.')],
  });
  const releases = await arrive(store, 'acme', [dated('2026-04-01'), dated('2026-04-02'), ONE_RELEASE[0]]);
  expect(releases.map(({ specs }) => specs.map(({ to }) => to))).toEqual([['18.0.0', '2026-04-01'], ['2026-04-02']]);
});

it('leaves a late arrival a draft, and brings its release back to the queue', async () => {
  const { store } = await testInstallation();
  const [release] = await arrive(store, 'acme', ONE_RELEASE.slice(0, 2));
  await store.review.decide('promote', release.specs, { actor: 'test' });
  expect(await arrive(store, 'acme', [])).toEqual([]);
  const [again] = await arrive(store, 'acme', [ONE_RELEASE[2]]);
  expect(again.specs.map(({ status }) => status).sort()).toEqual(['draft', 'verified', 'verified']);
});
