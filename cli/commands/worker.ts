import type { Command } from 'commander';
import { createMetrics } from '../../api/metrics/metrics.ts';
import { startMonitor } from '../../api/monitor.ts';
import { startWorkers } from '../../api/workers.ts';
import { stopRequested, withInstallation } from '../installation.ts';

export default function (command: Command): void {
  command.action(() =>
    withInstallation(command, async (installation) => {
      const stopping = stopRequested();
      const monitor = await startMonitor(installation, createMetrics(installation));
      const stop = startWorkers(installation);
      installation.log.info('The workers are running');
      await stopping;
      installation.log.info('Shutting down');
      await Promise.all([stop(), monitor?.close()]);
    }),
  );
}
