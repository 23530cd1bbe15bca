import type { Command } from 'commander';
import { startWorkers } from '../../api/workers.ts';
import { stopRequested, withInstallation } from '../installation.ts';

export default function (command: Command): void {
  command.action(() =>
    withInstallation(command, async (installation) => {
      const stopping = stopRequested();
      const stop = startWorkers(installation);
      installation.log.info('The workers are running');
      await stopping;
      installation.log.info('Shutting down');
      await stop();
    }),
  );
}
