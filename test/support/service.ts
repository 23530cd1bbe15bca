import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { openInstallation } from '../../api/installation.ts';
import { startService } from '../../api/service.ts';
import { createComputePool } from '../../watcher/compute/pool.ts';
import { databaseEnv } from './database.ts';
import { serviceFolder } from './folders.ts';

export const ADMIN_TOKEN = 'test-admin-token';

/** All services in this process share it, as a new compute process costs more than most tests' captures. */
const computePool = createComputePool();

/** A clock that runs with the real one, and can be put forward. */
function testClock() {
  let ahead = 0;
  return {
    now: () => new Date(Date.now() + ahead),
    advance(milliseconds) {
      ahead += milliseconds;
    },
  };
}

/** An installation on an empty database of the suite's kind, or on `place`, another's. `logged` holds its log lines. */
export async function testInstallation({ env = {}, place = undefined, clock = testClock() } = {}) {
  const { dataFolder, database } = place ?? { dataFolder: serviceFolder(), database: await databaseEnv() };
  const logged = [];
  const installation = await openInstallation({
    dataFolder,
    env: { HOME: dataFolder, HEADWATER_ALLOW_HOSTS: '127.0.0.1', ...database, ...env },
    log: pino({ serializers: { error: String } }, { write: (line) => logged.push(JSON.parse(line)) }),
    now: clock.now,
  });
  onTestFinished(() => installation.close());
  return { ...installation, clock, logged, place: { dataFolder, database } };
}

/** Calls a service's API with one token. Each answer is `{ status, headers, body }`. */
export function apiClient(url, token) {
  async function call(method, path, body = undefined, headers = {}) {
    const response = await fetch(url + path, {
      method,
      body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }
  return {
    call,
    get: (path, headers = {}) => call('GET', path, undefined, headers),
    post: (path, body = undefined) => call('POST', path, body),
    patch: (path, body) => call('PATCH', path, body),
    delete: (path) => call('DELETE', path),
  };
}

/** The common steps of a test, through the API. Each expects to succeed. */
export function apiSteps(url, adminToken = ADMIN_TOKEN) {
  const admin = apiClient(url, adminToken);
  async function succeed(path, body) {
    const answer = await admin.post(path, body);
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
    return answer.body;
  }
  const add = (spec) => succeed('/v1/changespecs', spec);
  const promote = ({ id, digest }) => succeed(`/v1/changespecs/${id}/promote`, { digest });
  let unnamed = 0;
  function nextName() {
    unnamed += 1;
    return unnamed === 1 ? 'acme/shop' : `acme/shop-${unnamed}`;
  }
  return {
    url,
    admin,
    as: (token) => apiClient(url, token),
    add,
    promote,
    publish: async (spec) => promote(await add(spec)),
    async subscribe(settings = {}) {
      const subscription = await succeed('/v1/subscriptions', {
        repository: settings.repository ?? nextName(),
        providers: ['acme'],
        ...settings,
      });
      return { ...subscription, api: apiClient(url, subscription.token) };
    },
    /** Waits until the source has no capture running or due, and gives it. */
    async settled(id) {
      const read = async () => (await admin.get(`/v1/sources/${id}`)).body;
      await expect.poll(async () => (await read()).capturing, { timeout: 50_000, interval: 25 }).toBe(false);
      return read();
    },
  };
}

/** The service in this process, on loopback, until the test ends. */
export async function testService({ workers = true, ...settings } = {}) {
  const installation = await testInstallation(settings);
  const admins = [{ name: 'admin', token: ADMIN_TOKEN }];
  const service = await startService({ ...installation, computePool }, { host: '127.0.0.1', port: 0, admins, workers });
  let stopping = null;
  const stop = () => {
    stopping ??= service.close();
    return stopping;
  };
  onTestFinished(stop);
  return { ...installation, ...apiSteps(service.url), stop };
}
