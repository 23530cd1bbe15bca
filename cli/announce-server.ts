// Keeps the local server's record true where several servers share a data folder.
import { rm } from 'node:fs/promises';
import { createHttpClient } from '../net/http-client.ts';
import { serviceClient } from '../net/service-client.ts';
import { startLoop } from '../platform/loop.ts';
import { findLocalServer, type LocalServer, localServerFile, writeSecretFile } from './local-server.ts';

const CHECK_MS = 1000;

/** A damaged record is as good as none. */
function recordedServer(): LocalServer | undefined {
  try {
    return findLocalServer();
  } catch {
    return undefined;
  }
}

/**
 * The record stays with the server that holds it for as long as that one answers, and another then takes it over.
 * Gives the function that withdraws this one.
 */
export async function announceLocalServer(
  server: LocalServer,
  onError: (error: unknown) => void,
): Promise<() => Promise<void>> {
  const http = createHttpClient({ allowHosts: [], env: {} });

  /** Its token is for one run, so a later process on the same port does not pass for it. A slow one is only busy. */
  async function isRunning({ url, token }: LocalServer): Promise<boolean> {
    const signal = AbortSignal.timeout(CHECK_MS);
    try {
      await serviceClient(http, url, token).call('GET', '/v1/tokens', { query: { limit: 1 }, signal });
      return true;
    } catch {
      return signal.aborted;
    }
  }

  async function claimRecord(): Promise<void> {
    const holder = recordedServer();
    if (holder?.token === server.token || (holder && holder.url !== server.url && (await isRunning(holder)))) return;
    await writeSecretFile(localServerFile(), JSON.stringify(server));
  }

  await claimRecord();
  const loop = startLoop(claimRecord, CHECK_MS, onError);
  return async () => {
    await loop.stop();
    await http.close();
    if (recordedServer()?.token === server.token) await rm(localServerFile(), { force: true });
  };
}
