import { startChannelMessages } from '../notify/channels/channel-messages.ts';
import { startCourier } from '../notify/courier.ts';
import { startInstaller } from '../notify/github/installer.ts';
import { startWatcher } from '../watcher/watcher.ts';
import type { Installation } from './installation.ts';

/** Starts everything that works in the background. Gives the function that stops it. */
export function startWorkers(installation: Installation): () => Promise<void> {
  const stops = [
    startWatcher(installation),
    startCourier(installation),
    startChannelMessages(installation),
    startInstaller(installation),
  ];
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}
