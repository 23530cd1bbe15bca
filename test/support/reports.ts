import { expect } from 'vitest';

/** A finding on one change of a spec: two places that fail at an upgrade, unless `overrides` says otherwise. */
export function findingOn({ id, digest, changes }, overrides = {}, index = 0) {
  const defaults = { verdict: 'FAIL', sites: 2, due: null, exposure: 'upgrade', snoozed: false };
  return { specId: id, digest, changeId: changes[index].id, ...defaults, ...overrides };
}

/** Reports as `pull` would, having read the feed to its end. `cleared` are specs. */
export async function reportImpact({ api }, { findings = [], cleared = [], ...provider } = {}) {
  const { cursor, pending } = (await api.get('/v1/feed/current')).body;
  const awaitingReview = pending.some(({ id }) => !cleared.some((spec) => spec.id === id));
  const counts = { failing: 0, undecided: 0, later: 0, snoozed: 0, passing: 0 };
  const answer = await api.call('PUT', '/v1/subscriptions/self/report', {
    cursor,
    providers: [
      { provider: 'acme', verdict: 'SKIP', counts, coverage: { covered: true, awaitingReview }, ...provider },
    ],
    findings,
    cleared: cleared.map(({ id, digest }) => ({ specId: id, digest })),
  });
  expect(answer.status, JSON.stringify(answer.body)).toBe(204);
}
