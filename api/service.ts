import { type Loop, startLoop } from '../platform/loop.ts';
import { createApp } from './app.ts';
import type { FixedAdmin } from './auth.ts';
import type { Installation } from './installation.ts';
import { type Listener, listen } from './listen.ts';
import { createMetrics } from './metrics/metrics.ts';
import { startMonitor } from './monitor.ts';
import { startWorkers } from './workers.ts';

const SILENCE_CHECK_MS = 60_000;

export interface ServiceSettings {
  host: string;
  port: number;
  admins: readonly FixedAdmin[];
  /** False leaves captures and deliveries to `worker` processes. */
  workers: boolean;
}

/** Silence is no event, so it has to be looked for. Gives the function that stops looking. */
function watchForSilence({ store, log }: Installation): () => Promise<void> {
  const step = async () => (await store.fleet.tellOfSilence()) && loop.wake();
  const loop: Loop = startLoop(step, SILENCE_CHECK_MS, (error) =>
    log.error({ error }, 'The fleet could not be checked'),
  );
  return loop.stop;
}

/** The API, and with it the workers. Closing it leaves the installation open. */
export async function startService(installation: Installation, settings: ServiceSettings): Promise<Listener> {
  const { host, port, admins, workers } = settings;
  const closing = new AbortController();
  const at = (url: string) => ({ ...installation, publicUrl: installation.publicUrl ?? url });
  const metrics = createMetrics(installation);
  const monitor = await startMonitor(installation, metrics);
  // Pages are read on other machines, where this one's way to run the command means nothing.
  const parts = { commandName: 'headwater', admins, metrics, closing: closing.signal };
  const listener = await listen(host, port, '--port', (url) => createApp({ ...at(url), ...parts })).catch(
    async (error) => {
      await monitor?.close();
      throw error;
    },
  );
  const serving = at(listener.url);
  await installation.store.publicUrl.set(serving.publicUrl).catch((error) => {
    installation.log.error({ error }, "The server's URL could not be left for the workers");
  });
  await installation.store.review.setAsideRejectedEdits().catch((error) => {
    installation.log.error({ error }, 'Rejected edits could not be set aside');
  });
  const stopWorkers = workers ? startWorkers(serving) : undefined;
  const stopWatching = watchForSilence(installation);
  return {
    url: listener.url,
    async close() {
      closing.abort();
      await Promise.all([listener.close(), monitor?.close(), stopWorkers?.(), stopWatching()]);
    },
  };
}
