// Results as a verifying job would hand them over, and a GitHub to publish them to.
import { onTestFinished } from 'vitest';
import { createOctokit } from '../../../net/github/octokit.ts';
import { createUpstreams } from '../../../net/upstreams.ts';
import { unifiedDiff } from '../../../repair/patch.ts';
import { publish } from '../../../report/github/publish.ts';
import { resultsSchema } from '../../../schema/results.ts';
import { gitRepository } from '../../repository/repository.ts';
import { hubRepository } from './hub/repository.ts';
import { hubServer } from './hub/server.ts';

export const BEFORE = 'export const due = (plan) => plan.renews_at;\n';
export const AFTER = 'export const due = (plan) => plan.lines[0].renews_at;\n';

export const patchOf = (file = 'src/plan.js', after = AFTER, before = BEFORE) => unifiedDiff([{ file, before, after }]);

/** `text` stands wherever others' words can. */
export function resultsWith({ text = 'It moved.', patch = patchOf(), sites = 1, specs = ['s1'], ...overrides } = {}) {
  const place = { file: 'src/plan.js', line: 1, changeId: 'c1' };
  const site = { ...place, column: 1, severity: 'breaking', summary: text, exposure: 'now', verdict: 'FAIL' };
  const named = { provider: overrides.provider ?? 'acme', from: '1.0.0', to: '2.0.0' };
  const reportOf = (id) => ({
    verdict: 'FAIL',
    reason: text,
    advisory: overrides.advisory ?? false,
    spec: {
      id,
      ...named,
      revision: 1,
      digest: `sha256:${'a'.repeat(64)}`,
      status: 'verified',
      artifacts: [{ sha256: 'b'.repeat(64), url: text }],
    },
    isolation: [text],
    sites: [{ ...site, code: text, migrated: false, executed: true }],
    runs: [],
    uncertain: [text],
    supply: [],
  });
  const trial = {
    title: text,
    origin: 'pattern',
    sites: [place],
    checks: [{ name: 'syntax', passed: true, detail: text }],
    commands: [{ argv: ['npm', 'test', text], exitCode: 0, output: `12 passed\n${text}` }],
  };
  const repair = { ...trial, verified: true, patch, files: [], assumptions: [text], manyItems: [], uncertain: [text] };
  const annotated = { ...site, rule: text, standing: 'due', level: 'error', message: text, alsoIn: [] };
  const lists = ['unaffected', 'skipped', 'untrusted', 'coverage', 'pending', 'bumps', 'snoozes'];
  return resultsSchema.parse({
    schemaVersion: 1,
    command: 'pull',
    verdict: 'FAIL',
    state: 'failing',
    reason: text,
    advisory: false,
    folder: '.',
    warnings: [text],
    ...Object.fromEntries(lists.map((name) => [name, []])),
    findings: specs.map((id) => ({
      spec: { id, ...named },
      verdict: 'FAIL',
      standing: 'due',
      sites: Array.from({ length: sites }, (_, index) => ({ ...annotated, line: index + 1 })),
      report: reportOf(id),
    })),
    repairs: specs.map((id) => ({
      reason: text,
      verdictAfter: 'PASS',
      applied: false,
      repairs: [{ ...repair, mergeOnlyWithUpgrade: false, upgrades: [] }],
      remaining: [{ ...place, verdict: 'FAIL', summary: text, reason: text }],
      attempts: [{ ...trial, outcome: 'rejected', reason: text }],
      verification: reportOf(id),
    })),
    ...overrides,
  });
}

/** `send(results, options)` publishes them for the repository's current commit, without the rests between writes. */
export async function hubWith(files = {}) {
  const repository = gitRepository({ 'src/plan.js': BEFORE, 'README.md': 'Shop\n', ...files });
  const remote = hubRepository(repository.dir);
  const hub = await hubServer(remote.routes);
  const env = { GITHUB_API_URL: hub.url };
  const { http, close } = createUpstreams({ env });
  onTestFinished(close);
  const head = () => repository.git('rev-parse', 'HEAD').trim();

  function send(results, { token = 'job', issue = undefined, drafts = false, commit = head(), ...bump } = {}) {
    const octokit = createOctokit({ http, env, token, writeGapMs: 0, patienceMs: 2000 });
    const target = { octokit, repository: { owner: 'acme', repo: 'shop' }, commit, issue, botBranch: bump.botBranch };
    return publish(target, { commit, ...results }, { drafts, commitFixes: bump.commitFixes });
  }
  return { ...repository, ...remote, hub, head, send };
}
