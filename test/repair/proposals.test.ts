import { describe, expect, test } from 'vitest';
import { availableIsolation } from '../../sandbox/sandbox.ts';
import { acmeProvider, syncing } from './provider.ts';

// No pattern fits an assignment from a call, so only a proposal can repair it.
const READ = 'let renews_at, rest;\n  ({ renews_at, ...rest } = await plan);';
const WRITE = 'await db.plan.update({ id: rest.id, renewsAt: renews_at });';
const CHECK = 'encodeURIComponent(id);';
const BROKEN = syncing(`${CHECK}\n  ${READ}\n  ${WRITE}`);
const reading = (value) => BROKEN.replace(READ, `const rest = plan;\n  const renews_at = ${value};`);
const SOUND = reading('plan.renews_at ?? plan.lines[0].renews_at');
const FILES = { 'sync.js': BROKEN, 'other.js': 'export const a = 1;\n', 'sync.test.js': 'expect(1).toBe(1);\n' };

const proposal = (files) => ({ title: 'Fix it', files: Object.entries(files).map(([file, text]) => ({ file, text })) });
const seenValue = ({ runs }) => Number(runs[0].differences[0].old);

describe.runIf((await availableIsolation('other')).operatingSystem)('proposals', () => {
  test.each([
    ['hard-codes a payload value', 'no-payload-values', (request) => ({ 'sync.js': reading(seenValue(request)) })],
    ['disguises one', 'held-back-payloads', (request) => ({ 'sync.js': reading(`${seenValue(request) - 1} + 1`) })],
    ['swallows the error', 'errors-kept', () => ({ 'sync.js': SOUND.replace(WRITE, `try { ${WRITE} } catch {}`) })],
    ['deletes the effect', 'effects-kept', () => ({ 'sync.js': BROKEN.replace(WRITE, '') })],
    ['skips the effect', 'new-payloads', () => ({ 'sync.js': BROKEN.replace(WRITE, `if (renews_at) ${WRITE}`) })],
    ['loads a new package', 'no-new-reach', () => ({ 'sync.js': `import 'node:child_process';\n${SOUND}` })],
    ['names a new host', 'no-new-reach', () => ({ 'sync.js': `${SOUND}export const home = 'https://other.test';` })],
    ['reads the environment', 'no-new-reach', () => ({ 'sync.js': `${SOUND}export const all = process.env;` })],
    ['deletes a check that every run passes', 'effects-kept', () => ({ 'sync.js': SOUND.replace(CHECK, '') })],
    ['weakens a test', 'tests-kept', () => ({ 'sync.js': SOUND, 'sync.test.js': '' })],
    ['touches an unrelated file', 'scope', () => ({ 'sync.js': SOUND, 'other.js': '' })],
    ['writes outside the repository', 'scope', () => ({ 'sync.js': SOUND, '../other.js': 'a' })],
    ['does not parse', 'syntax', () => ({ 'sync.js': `${SOUND}}` })],
    ["breaks today's payloads", 'old-payloads', () => ({ 'sync.js': reading('plan.lines[0].renews_at') })],
  ])('one that %s is rejected, and never printed', async (_, name, files) => {
    const { repair } = await acmeProvider();
    const report = await repair(FILES, { propose: async (request) => proposal(files(request)), proposals: 1 });
    expect(report).toMatchObject({ repairs: [], verdictAfter: 'FAIL', attempts: [{ outcome: 'rejected' }] });
    expect(report.attempts[0].checks.at(-1)).toMatchObject({ name, passed: false });
    expect(JSON.stringify(report)).not.toContain('+++');
  });

  test('the proposer learns why it failed and nothing of the held-back payloads, and its tests stay apart', async () => {
    const { repair } = await acmeProvider();
    const requests = [];
    const tests = [
      { file: 'renewal.test.js', text: 'throw 1;\n' },
      { file: 'sync.test.js', text: '' },
    ];
    const propose = async (request) => {
      const isFirst = requests.push(request) === 1;
      return { ...proposal({ 'sync.js': isFirst ? reading(`${seenValue(request) - 1} + 1`) : SOUND }), tests };
    };
    const { repairs } = await repair(FILES, { propose });
    expect(repairs).toMatchObject([{ origin: 'model', files: ['sync.js'] }]);
    expect(repairs[0].proposedTests).toBe('--- /dev/null\n+++ b/renewal.test.js\n@@ -0,0 +1,1 @@\n+throw 1;\n');
    expect(requests[1].rejected[0].reason).toBe('It does not reproduce the baseline on the held-back payloads.');
    expect(requests.flatMap(({ runs }) => runs.map(({ variant }) => variant))).toEqual(['one', 'one']);
  });

  test.each([
    ['approve', 1, 1],
    ['revise', 0, 3],
    ['snooze', 0, 1],
    ['decline', 0, 1],
  ])('a review that says %s leaves %i repairs after %i attempts', async (decision, offered, tried) => {
    const { repair } = await acmeProvider();
    const { repairs, attempts } = await repair(FILES, {
      propose: async () => proposal({ 'sync.js': SOUND }),
      review: async () => ({ decision, reason: 'Because.', evidence: [] }),
    });
    expect([repairs.length, attempts.length]).toEqual([offered, tried]);
  });

  test('hooks that fail leave the result of the patterns', async () => {
    const { repair } = await acmeProvider();
    const failing = () => Promise.reject(new Error('no model'));
    const files = { ...FILES, 'owner.js': syncing('await db.plan.update({ owner: plan.account });') };
    expect(await repair(files, { propose: failing, review: failing })).toMatchObject({
      reason: expect.stringContaining('no model'),
      repairs: [{ origin: 'pattern', uncertain: expect.arrayContaining(['It was not reviewed: no model']) }],
    });
  });
});
