import pg from 'pg';
import { type Signals, TOPICS } from './signals.ts';

export const CHANNEL = 'headwater';
const CHECK_EVERY_MS = 1000;

/** Turns other processes' notifications into signals, across lost connections. Gives the function that stops it. */
export async function listenForSignals(settings: pg.ClientConfig, signals: Signals): Promise<() => Promise<void>> {
  let client: pg.Client | undefined;
  let checking: Promise<void> | undefined;

  async function check(): Promise<void> {
    try {
      if (client) {
        await client.query('SELECT 1');
        return;
      }
      client = new pg.Client({ ...settings, query_timeout: 5000 });
      client.on('error', () => {}).on('notification', ({ payload }) => signals.emit(payload?.split(',') ?? []));
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
    } catch {
      client?.end().catch(() => {});
      client = undefined;
    }
    // Anything may have happened while nothing listened.
    signals.emit(TOPICS);
  }

  await check();
  const timer = setInterval(() => {
    checking ??= check().finally(() => {
      checking = undefined;
    });
  }, CHECK_EVERY_MS).unref();

  return async () => {
    clearInterval(timer);
    await checking;
    await client?.end();
  };
}
