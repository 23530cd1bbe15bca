// Works through the GitHub App's installations that wait for a sync. Any number of these may share a database.
import { HttpError } from '../../net/errors.ts';
import { messageOf } from '../../platform/errors.ts';
import { startLoop } from '../../platform/loop.ts';
import type { NotifyParts } from '../attempt.ts';

const POLL_MS = 1000;
/** GitHub does not send an event again, so every installation is looked at this often. */
const SURVEY_MS = 3_600_000;
const FIRST_RETRY_MS = 60_000;

/** Gives the function that stops it. Without an App, it does nothing. */
export function startInstaller(parts: NotifyParts): () => Promise<void> {
  const { store, log, github } = parts;
  if (!github) return async () => {};
  let stopping = false;

  const step = async () => {
    const sync = await store.githubSyncs.claim();
    if (!sync) return;
    const { installationId, failures } = sync;
    let retryInMs: number | undefined;
    try {
      await (await import('./sync.ts')).syncInstallation({ ...parts, github }, sync);
    } catch (error) {
      const askedMs = (error instanceof HttpError && error.retryAfterMs) || 0;
      retryInMs = stopping ? 0 : Math.max(askedMs, Math.min(FIRST_RETRY_MS * 2 ** failures, SURVEY_MS));
      if (!stopping) log.warn({ installationId }, `An installation of the GitHub App waits: ${messageOf(error)}`);
    }
    await store.githubSyncs.finish(sync, retryInMs);
    syncing.wake();
  };

  const survey = async () => {
    const [known, listed] = [await store.githubRepositories.installationIds(), await github.installationIds()];
    await store.githubSyncs.request([...known, ...listed]);
  };

  const complain = (message: string) => (error: unknown) => stopping || log.error({ error }, message);
  const syncing = startLoop(step, POLL_MS, complain("The GitHub App's queue could not be read"));
  const surveying = startLoop(survey, SURVEY_MS, complain("The GitHub App's installations could not be listed"));
  const stopListening = store.signals.on('jobs', syncing.wake);
  surveying.wake();

  return async () => {
    stopping = true;
    stopListening();
    github.close();
    await Promise.all([syncing.stop(), surveying.stop()]);
  };
}
