import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { sha256 } from '../../platform/hash.ts';
import { prepareSubmitted } from '../../watcher/compute/drafts.ts';
import { createComputePool, type Task } from '../../watcher/compute/pool.ts';
import { temporaryFolder } from '../support/folders.ts';
import { change, draft } from '../support/specs.ts';

const TASKS = `
  const tasks = {
    pid: () => process.pid,
    spin() { for (;;); },
    hoard() { for (const kept = []; ; ) kept.push(new Array(1e5).fill(1)); },
  };
  process.on('message', ({ name }) => process.send({ result: tasks[name]() }));`;

function poolWith(limits) {
  const pool = createComputePool(
    { processes: 1, ...limits },
    path.join(temporaryFolder({ 'tasks.cjs': TASKS }), 'tasks.cjs'),
  );
  onTestFinished(pool.close);
  return (name, signal = new AbortController().signal) => pool.run({ kind: 'npm', name, args: [] }, signal);
}

it('runs tasks in turn in one other process', async () => {
  const run = poolWith({});
  const [first, second] = await Promise.all([run('pid'), run('pid')]);
  expect(first).not.toBe(process.pid);
  expect(second).toBe(first);
});

it.each([
  ['spin', { seconds: 1 }, 'time limit of 1 s'],
  ['hoard', { megabytes: 64 }, 'memory limit of 64 MB'],
])('stops a task that would %s, and goes on', async (task, limits, cause) => {
  const run = poolWith(limits);
  await expect(run(task)).rejects.toThrow(cause);
  expect(await run('pid')).toBeGreaterThan(0);
});

it('ends a task when its capture is stopped', async () => {
  await expect(poolWith({})('spin', AbortSignal.timeout(100))).rejects.toMatchObject({ name: 'TimeoutError' });
});

it('gives large bytes to one task after another, whole and each in its place', async () => {
  const pool = createComputePool({ processes: 1 });
  onTestFinished(pool.close);
  const file = (title, paths) => {
    const document = { openapi: '3.0.3', info: { title, description: title.repeat(300_000) }, paths };
    return { name: title, bytes: Buffer.from(JSON.stringify(document)) };
  };
  const [one, two] = [file('a', { '/a': { get: {} } }), file('bb', { '/b': { get: {} } })];
  const read = (next, old) =>
    pool.run({ kind: 'openapi', name: 'readRevision', args: [[next], [old]] }, new AbortController().signal);
  expect(await read(one, two)).toMatchObject({ title: 'a', oldTitle: 'bb' });
  const { title, comparison } = await read(two, one);
  expect(title).toBe('bb');
  expect(JSON.stringify(comparison)).toContain(sha256(one.bytes));
});

it('carries long lists both ways, whole and in order', async () => {
  const pool = createComputePool({ processes: 1 });
  onTestFinished(pool.close);
  const many = (item) => Array.from({ length: 2001 }, (_, index) => item(`field${index}`));
  const spec = draft({ changes: many(change), warnings: many(String) });
  const task: Task = { kind: 'drafts', name: 'prepareSubmitted', args: [spec] };
  expect(await pool.run(task, new AbortController().signal)).toEqual(prepareSubmitted(spec));
});
