import { expect, onTestFinished, test, vi } from 'vitest';
import { createPacer } from '../../notify/pacer.ts';

test('bounds what starts at once, and passes over tasks that never end', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const pacer = createPacer();
  let started = 0;
  const hang = () => new Promise(() => (started += 1));
  pacer.add(Array(300).fill(hang));
  expect([started, pacer.waiting()]).toEqual([128, 172]);
  await vi.advanceTimersByTimeAsync(20);
  expect(started).toBe(256);
  pacer.stop();
  await vi.advanceTimersByTimeAsync(1000);
  expect(started).toBe(256);
});
