import { describe, expect, test } from 'vitest';
import { isDefaultBranch, remoteName } from '../../checkout/identity.ts';
import { createCatalog } from '../../providers/catalog.ts';
import { findingsMarkdown } from '../../report/findings-markdown.ts';
import { assess } from '../../repository/pull/assess.ts';
import { conclude } from '../../repository/pull/conclude.ts';
import { coverageOf } from '../../repository/pull/coverage.ts';
import { sortByTrust, trustedKeys } from '../../repository/pull/trust.ts';
import { generateSigningKey, signReview } from '../../specs/signature.ts';
import { openRepository } from '../../verify/verify.ts';
import { temporaryFolder } from '../support/folders.ts';
import { change, draft } from '../support/specs.ts';
import { dependingOn, gitRepository } from './repository.ts';

const TIME = '2030-01-01T00:00:00.000Z';

describe('trust', () => {
  const first = generateSigningKey(TIME);
  const second = generateSigningKey(TIME, first);
  const stranger = generateSigningKey(TIME, generateSigningKey(TIME));
  const signed = (key) => {
    const spec = { ...draft(), status: 'verified' as const };
    return { ...spec, signature: signReview(key, spec) };
  };
  const forged = { ...stranger.published, endorsement: second.published.endorsement };
  const keys = trustedKeys([first.published, second.published, stranger.published, forged], first.published.publicKey);

  test('follows endorsements from the pinned key, and only forwards', () => {
    expect(keys).toEqual([first.published, second.published]);
    expect(trustedKeys(keys, second.published.publicKey)).toEqual([second.published]);
    expect(sortByTrust([signed(first), signed(second), draft()], keys).untrusted).toEqual([]);
  });

  test.each([
    [{ ...signed(first), extra: 'slipped in' }, /digest/],
    [{ ...signed(first), revision: 2 }, /signature is wrong/],
    [{ ...draft(), status: 'verified' }, /no signature/],
    [signed(stranger), /does not descend/],
    [{ ...signed(first), id: '../x' }, /not a ChangeSpec/],
    [null, /not a ChangeSpec/],
  ])('refuses case %#', (spec, reason) => {
    expect(sortByTrust([spec as never], keys)).toEqual({
      specs: [],
      untrusted: [expect.objectContaining({ reason: expect.stringMatching(reason) })],
    });
  });
});

describe('coverage', () => {
  const source = { provider: 'acme', kind: 'npm', package: 'acme', health: 'healthy', lastSuccessAt: TIME };
  const ranges = [
    ['1.0.0', '1.9.0'],
    ['2.0.0', '3.0.0'],
  ].map(([from, to]) => ({ ecosystem: 'npm', name: 'acme', from, to }));
  const cover = (version, more = {}) => {
    const sdks = [{ provider: 'acme', ecosystem: 'npm', name: 'acme', version }];
    return coverageOf({ subscribed: ['acme'], used: ['acme'], sdks, ranges, watched: [source], ...more } as never)[0];
  };

  test.each([
    ['2.5.0', true, 'from 2.5.0 to 3.0.0'],
    ['3.0.0', true, 'up to 3.0.0'],
    ['0.4.0', false, '0.4.0 → 1.0.0, 1.9.0 → 2.0.0'],
    ['3.1.0', false, 'not compared acme 3.1.0'],
    [undefined, false, 'Nothing says'],
  ])('of version %s', (version, covered, reason) => {
    expect(cover(version)).toMatchObject({ covered, reason: expect.stringContaining(reason) });
  });

  test.each([{ watched: [] }, { watched: [{ ...source, health: 'failing' }] }, { subscribed: [] }])(
    'none with %j',
    (more) => {
      expect(cover('3.0.0', more).covered).toBe(false);
    },
  );
});

describe('many specs', () => {
  const catalog = createCatalog([
    { id: 'acme', name: 'Acme', hosts: ['api.acme.test'], packages: [{ ecosystem: 'npm', name: 'acme' }] },
  ]);
  const target = { kind: 'operation', method: 'GET', path: '/v1/ledgers' };
  const removal = (more = {}) => change('', { rule: 'operation-removed', target, layer: 'wire', ...more });
  const verified = (step) => ({ ...draft({ kind: 'openapi', ...step }), status: 'verified' as const });
  async function assessed(specs) {
    const dir = temporaryFolder({
      ...dependingOn({}),
      'a.js': "export const get = () => fetch('https://api.acme.test/v1/ledgers');",
    });
    const options = { catalog, today: '2030-01-01', scanOnly: true };
    const assessment = await assess(await openRepository(dir, catalog), specs, options as never);
    return conclude({
      command: 'pull',
      folder: '.',
      ...assessment,
      untrusted: [],
      coverage: [],
      pending: [],
      bumps: [],
      warnings: [],
    });
  }

  test('one fact is shown once, by the spec that decides it', async () => {
    const [notes, document] = [verified({ kind: 'notes', changes: [removal()] }), verified({ changes: [removal()] })];
    expect(await assessed([notes, document])).toMatchObject({
      findings: [{ spec: { id: notes.id }, sites: [{ proof: 'notice', alsoIn: [document.id] }] }],
      skipped: [{ id: document.id }],
    });
  });

  test.each([
    ['2030-01-31', 'due', 'INDETERMINATE'],
    ['2030-02-01', 'later', 'SKIP'],
  ])('a change that takes effect on %s is %s', async (effectiveOn, standing, verdict) => {
    const result = await assessed([verified({ changes: [removal({ effectiveOn })] })]);
    expect(result).toMatchObject({ verdict, state: 'at-risk', findings: [{ standing }] });
  });

  test('a removal is behind the repository once a later spec has undone it', async () => {
    const undone = verified({ from: '2.0.0', to: '3.0.0', changes: [removal({ action: 'added', severity: 'info' })] });
    expect(await assessed([verified({ changes: [removal()] }), undone])).toMatchObject({
      verdict: 'PASS',
      findings: [],
    });
  });

  test('a draft is skipped loudly', async () => {
    const { skipped } = await assessed([draft({ changes: [removal()] })]);
    expect(skipped).toMatchObject([{ reason: expect.stringContaining('NOT VERIFIED') }]);
  });

  test("Markdown keeps others' text inert, and fits in a comment", async () => {
    const result = await assessed([verified({ changes: [removal({ summary: '<img src=x> @team' })] })]);
    const markdown = findingsMarkdown({
      ...result,
      findings: Array(500).fill(result.findings[0]),
      warnings: ['Mind this.'],
    });
    expect(markdown).not.toMatch(/[^\\]<img|@team/);
    expect(markdown).toContain('Mind this.');
    expect(markdown.length).toBeLessThan(65_536);
  });
});

describe('a checkout', () => {
  test.each([
    ['git@git.example:acme/shop.git', 'acme/shop'],
    ['ssh://git@git.example:2222/group/acme/shop/', 'group/acme/shop'],
    ['/srv/git/shop.git', undefined],
  ])('with the remote %s', (url, name) => {
    const { dir, git } = gitRepository({ 'a.txt': '' });
    git('remote', 'add', 'origin', url);
    expect(remoteName(dir)).toBe(name);
  });

  test('speaks for the repository only on its default branch', () => {
    const { dir, git } = gitRepository({ 'a.txt': '' });
    expect([isDefaultBranch(dir, {}), isDefaultBranch(dir, { GITHUB_HEAD_REF: 'fix' })]).toEqual([true, false]);
    git('switch', '--detach');
    expect([isDefaultBranch(dir, {}), isDefaultBranch(dir, { GITHUB_EVENT_NAME: 'schedule' })]).toEqual([false, true]);
  });
});
