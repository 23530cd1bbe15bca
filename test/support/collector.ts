import { describe, expect, it, onTestFinished } from 'vitest';
import { artifactStore } from '../../artifacts/store.ts';
import { createUpstreams } from '../../net/upstreams.ts';
import { changeSpecSchema } from '../../schema/changespec.ts';
import { draftSpec } from '../../specs/draft.ts';
import { shortenPauses } from './builtins.ts';
import { isolatedEnv } from './cli.ts';
import { loopbackServer } from './loopback.ts';

/** A loopback server that records its requests. `fail(handler)` answers in its place until `fail()`. */
export async function faultyServer(handler) {
  const requests = [];
  let fault: typeof handler;
  const url = await loopbackServer((request, response) => {
    requests.push({ url: request.url, headers: request.headers });
    (fault ?? handler)(request, response);
  });
  const fail = (replacement = undefined) => {
    fault = replacement;
  };
  return { url, requests, fail };
}

/** Upstreams that may reach 127.0.0.1, with none of the developer's settings, closed when the test ends. */
export function testUpstreams(env = {}, settings = {}) {
  const upstreams = createUpstreams({ allowHosts: ['127.0.0.1'], env: isolatedEnv(env), ...settings });
  onTestFinished(() => upstreams.close());
  return upstreams;
}

function memoryArtifacts() {
  const blobs = new Map();
  return artifactStore({
    write: async (key, blob) => void blobs.set(key, blob),
    read: async (key) => blobs.get(key),
    writtenAt: async (key) => (blobs.has(key) ? new Date(0) : undefined),
    remove: async (key) => void blobs.delete(key),
    async *list() {
      for (const key of blobs.keys()) yield { key, writtenAt: new Date(0) };
    },
  });
}

/**
 * One source of `collector`, with everything that the watcher would store kept in memory. `tasks` is its compute.ts.
 * `collect()` captures once and gives the specs that are new or revised. `source` and `time` may be changed in between.
 */
export function watchInMemory({ collector, tasks, kind, location, env = {}, options = {}, ...rest }) {
  const { since = null, installed = [], provider = 'acme', catalogued = undefined } = rest;
  const upstreams = { ...testUpstreams(env), ...(rest.github && { github: rest.github }) };
  const watched = {
    source: {
      provider,
      kind,
      location: collector.location.parse(location),
      options: collector.options.parse(options),
      since,
      installed,
    },
    artifacts: memoryArtifacts(),
    time: new Date('2026-01-01T00:00:00Z'),
    state: null,
    baseline: [],
    recheckIn: undefined,
    /** The latest revision of each spec, by id. */
    specs: new Map(),
    captures: [],
    reports: [],

    async collect(signal = new AbortController().signal) {
      const drafted = [];
      watched.recheckIn = undefined;
      await collector.collect({
        source: watched.source,
        state: structuredClone(watched.state),
        provider: async () => catalogued,
        upstreams,
        artifacts: watched.artifacts,
        signal,
        now: () => watched.time,
        capture,
        compute: async (name, ...args) => structuredClone(await tasks[name](...structuredClone(args))),
        commit: async (progress) => void drafted.push(...(await commit(progress))),
        report: (message) => watched.reports.push(message),
      });
      return drafted;
    },

    /** Captures, and again for as long as the collector asks for a recheck, moving the clock on. */
    async settle() {
      const drafted = await watched.collect();
      for (let rechecks = 0; watched.recheckIn !== undefined; rechecks++) {
        expect(rechecks, 'rechecks asked for').toBeLessThan(20);
        watched.time = new Date(watched.time.getTime() + watched.recheckIn * 1000);
        drafted.push(...(await watched.collect()));
      }
      return drafted;
    },
  };

  async function capture(bytes, origin) {
    const citation = {
      sha256: await watched.artifacts.put(bytes),
      url: origin.url,
      capturedAt: watched.time.toISOString(),
    };
    watched.captures.push({ ...origin, ...citation });
    return citation;
  }

  async function commit({ state, baseline = [], steps = [], recheckIn = undefined }) {
    const specs = steps.map((step) => changeSpecSchema.parse(draftSpec(watched.source, step)));
    const cited = specs.flatMap((spec) => [
      ...spec.provenance.artifacts,
      ...spec.changes.flatMap((change) => change.evidence),
    ]);
    const captured = new Set(watched.captures.map(({ sha256 }) => sha256));
    const uncaptured = [...baseline, ...cited.map(({ sha256 }) => sha256)].filter((sha256) => !captured.has(sha256));
    expect(uncaptured, 'artifacts that are cited before they are captured').toEqual([]);
    Object.assign(watched, { state: JSON.parse(JSON.stringify(state)), baseline, recheckIn });
    const fresh = specs.filter((spec) => watched.specs.get(spec.id)?.digest !== spec.digest);
    for (const spec of fresh) watched.specs.set(spec.id, spec);
    return fresh;
  }

  return watched;
}

const FAULTS = [
  ['a 500', (_request, response) => response.writeHead(500).end('Oops'), { status: 500, kind: 'unavailable' }],
  [
    'a 429',
    (_request, response) => response.writeHead(429, { 'retry-after': '1' }).end(),
    { status: 429, retryAfterMs: expect.closeTo(1000, -3) },
  ],
  [
    'a dropped connection',
    (request, response) =>
      response.writeHead(200, { 'content-length': 999 }).write('{', () => request.socket.destroy()),
    { message: expect.stringContaining('dropped') },
  ],
  ['an empty 200', (_request, response) => response.end(), { message: expect.stringMatching(/empty/i) }],
];

/**
 * The suite that every collector passes. `start()` sets up an upstream and gives the arguments of `watchInMemory`,
 * with `fail` (that of its `faultyServer`) and `change()`, which publishes something that deserves exactly one draft.
 */
export function collectorContract(name, start) {
  async function baseline() {
    const { fail, change, ...source } = await start();
    const watched = watchInMemory(source);
    await watched.settle();
    return { watched, fail, change };
  }

  describe(`${name}: the collector contract`, () => {
    it.each(FAULTS)('fails on %s by its cause, keeps the baseline and loses nothing', async (_name, fault, error) => {
      const { watched, fail, change } = await baseline();
      const before = { baseline: watched.baseline, specs: new Map(watched.specs) };
      await change();
      shortenPauses();
      fail(fault);
      await expect(watched.collect()).rejects.toMatchObject(error);
      expect({ baseline: watched.baseline, specs: watched.specs }).toEqual(before);
      fail();
      expect(await watched.settle()).toHaveLength(1);
    });

    it('drafts nothing when an upstream returns unchanged after a failure', async () => {
      const { watched, fail } = await baseline();
      fail((_request, response) => response.end());
      await expect(watched.collect()).rejects.toThrow();
      fail();
      expect(await watched.settle()).toEqual([]);
    });

    it('stores no artifact and drafts nothing when nothing changed', async () => {
      const { watched } = await baseline();
      const captures = watched.captures.length;
      expect(await watched.settle()).toEqual([]);
      expect(watched.captures).toHaveLength(captures);
    });

    it('drafts a change once, with evidence', async () => {
      const { watched, change } = await baseline();
      await change();
      const drafted = await watched.settle();
      expect(drafted).toHaveLength(1);
      expect(drafted[0].changes).not.toEqual([]);
      for (const { evidence } of drafted[0].changes) expect(evidence).not.toEqual([]);
      expect(await watched.settle()).toEqual([]);
    });

    it('stops when it is told to', async () => {
      const { watched, fail } = await baseline();
      const controller = new AbortController();
      fail(() => controller.abort(new Error('shutting down')));
      await expect(watched.collect(controller.signal)).rejects.toThrow('shutting down');
    });
  });
}
