import { expect, it, onTestFinished, vi } from 'vitest';
import { installationMetrics } from '../../api/metrics/installation.ts';

it('tells Prometheus of a database that hangs, before it gives up the scrape', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const never = () => new Promise(() => {});
  const scrape = installationMetrics({ sources: { list: never }, vitals: { queues: never, webhooks: never } });
  await vi.advanceTimersByTimeAsync(9000);
  expect(await scrape).toContain('headwater_database_up 0');
});
