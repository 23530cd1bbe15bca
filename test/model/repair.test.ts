import { describe, expect, it } from 'vitest';
import { modelHooks } from '../../repair/model/hooks.ts';
import { availableIsolation } from '../../sandbox/sandbox.ts';
import { acmeProvider, application, syncing } from '../repair/provider.ts';
import { headwater } from '../support/cli.ts';
import { testUpstreams } from '../support/collector.ts';
import { temporaryFolder } from '../support/folders.ts';
import { modelServer } from '../support/model.ts';

// No pattern fits an assignment from a call, so only a proposal can repair it.
const READ = 'let renews_at, rest;\n  ({ renews_at, ...rest } = await plan);';
const NO_PATTERN = { 'sync.js': syncing(`${READ}\n  await db.plan.update({ id: rest.id, renewsAt: renews_at });`) };
const PATTERN = { 'sync.js': syncing('await db.plan.update({ renewsAt: plan.renews_at });') };

const patch = (value, edit = {}) => ({
  title: 'Read the renewal from the first line',
  edits: [{ file: 'sync.js', find: READ, replace: `const rest = plan;\n  const renews_at = ${value};`, ...edit }],
});
const SOUND = patch('plan.renews_at ?? plan.lines[0].renews_at');
const review = (decision, evidence = ['check 1']) => ({ reason: 'See the check.', evidence, decision });

async function repair(files, { patches = [], reviews = [] }) {
  const { env, asked } = await modelServer(({ data }) => (data.patch ? reviews : patches).shift() ?? 500);
  const report = await (await acmeProvider()).repair(
    files,
    modelHooks(env, testUpstreams().http, () => {}),
  );
  return { ...report, asked };
}

describe.runIf((await availableIsolation('other')).operatingSystem)("a model's patch", () => {
  it('is offered once it is verified and approved, with its tests apart', async () => {
    const tests = [{ file: 'renewal.test.js', text: 'throw 1;\n' }];
    const { repairs } = await repair(NO_PATTERN, { patches: [{ ...SOUND, tests }], reviews: [review('approve')] });
    expect(repairs).toMatchObject([
      {
        origin: 'model',
        files: ['sync.js'],
        review: { decision: 'approve' },
        proposedTests: expect.stringContaining('throw 1'),
      },
    ]);
  });

  it('is offered through the command line, and the model sees no secret', async () => {
    const { env, spec } = await acmeProvider();
    const model = await modelServer(({ data }) => (data.patch ? review('approve') : SOUND), 'anthropic');
    const dir = application({ 'sync.js': `${NO_PATTERN['sync.js']}const password = 'hunter22';\n` });
    const cwd = temporaryFolder({ 'spec.json': JSON.stringify(spec) });
    const command = ['repair', dir, '--spec', 'spec.json', '--allow-draft', '--json'];
    const { json } = await headwater(command, { cwd, env: { ...env, ...model.env } });
    expect(json).toMatchObject({ verdictAfter: 'PASS', repairs: [{ origin: 'model' }] });
    expect(JSON.stringify(model.asked)).not.toContain('hunter22');
  });

  it('is told why a review sent back the patch of a pattern', async () => {
    const { asked } = await repair(PATTERN, { reviews: [review('revise')] });
    expect(asked[1].data.earlierPatches).toMatchObject([
      { rejectedBecause: expect.stringContaining('See the check.') },
    ]);
  });

  it('is not offered when it fails verification, and the model is told why', async () => {
    const { repairs, asked } = await repair(NO_PATTERN, {
      patches: [patch('plan.lines[0].quantity'), { title: 'None', edits: [] }],
    });
    expect(repairs).toEqual([]);
    expect(asked[1].data.earlierPatches).toMatchObject([{ rejectedBecause: expect.stringContaining('baseline') }]);
  });

  it('is discarded when it edits another file or text that is not there', async () => {
    const patches = [patch('1', { file: '.github/workflows/ci.yml' }), patch('1', { find: 'absent' }), SOUND];
    const { repairs, attempts } = await repair(NO_PATTERN, { patches, reviews: [review('approve')] });
    expect([repairs.length, attempts.length]).toEqual([1, 1]);
  });
});

it('lets a review hold a patch back only when it cites the evidence', async () => {
  expect((await repair(PATTERN, { reviews: [review('decline')] })).repairs).toEqual([]);
  const uncited = Array(3).fill(review('decline', ['my intuition']));
  expect((await repair(PATTERN, { reviews: uncited })).repairs).toMatchObject([{ origin: 'pattern' }]);
});

it('gives the deterministic patch when the model fails', async () => {
  expect((await repair(PATTERN, {})).repairs).toMatchObject([{ origin: 'pattern', verified: true }]);
});
