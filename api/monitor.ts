// Health and metrics on a listener of their own, which needs no token and which a worker can have too.
import { Hono } from 'hono';
import type { Installation } from './installation.ts';
import { type Listener, listen } from './listen.ts';
import type { Metrics } from './metrics/metrics.ts';
import { refusals } from './refusals.ts';
import { healthRoutes } from './routes/health.ts';

/** Undefined unless `HEADWATER_METRICS_ADDRESS` is set. */
export async function startMonitor(installation: Installation, metrics: Metrics): Promise<Listener | undefined> {
  const { store, log, metricsAddress } = installation;
  if (!metricsAddress) return undefined;
  const app = new Hono().onError(refusals(log));
  for (const { path, handle } of healthRoutes({ store, metrics })) app.get(path, handle);
  const listener = await listen(metricsAddress.host, metricsAddress.port, 'HEADWATER_METRICS_ADDRESS', () => app);
  log.info({ metrics: listener.url }, `Metrics are at ${listener.url}/metrics`);
  return listener;
}
