import { describe, expect, it } from 'vitest';
import { fileSpec } from '../../../diff/notes/file-spec.ts';
import { changeSpecSchema } from '../../../schema/changespec.ts';
import { cluesOf, isSameRelease } from '../../../specs/correlation.ts';
import { factsOfRelease } from '../../../specs/release.ts';
import { historiesOf, latestSunsets } from '../../../specs/sunsets.ts';
import collector from '../../../watcher/collectors/retirements/collector.ts';
import * as tasks from '../../../watcher/collectors/retirements/compute.ts';
import { read } from '../../diff/notes/reading.ts';
import { collectorContract, faultyServer, watchInMemory } from '../../support/collector.ts';

const row = (model_id, shutdown_date, provider = 'Acme') => ({
  provider,
  model_id,
  shutdown_date,
  replacement_models: ['a-9'],
});

async function dataSet(json, options = { provider: 'Acme' }) {
  const set = { json };
  const { url, fail } = await faultyServer((_request, response) => response.end(JSON.stringify(set.json)));
  return { set, fail, source: { collector, tasks, kind: 'retirements', location: `${url}/data.json`, options } };
}

const draftsOf = async (json, options = undefined) => watchInMemory((await dataSet(json, options)).source).collect();
const dates = ({ changes }) => changes.map(({ target, sunsetOn }) => `${target.name} ${sunsetOn}`);

collectorContract('retirements', async () => {
  const { set, source, fail } = await dataSet([row('a-1', '2026-03-01')]);
  return { ...source, fail, change: () => set.json.push(row('a-2', '2026-04-01')) };
});

describe('the sets', () => {
  it("drafts one provider's dated rows with credit, under a kind that every reader knows", async () => {
    const [spec] = await draftsOf([row('a-1', '2026-03-01'), row('a-2', ''), row('b-1', '2026-03-01', 'Other')]);
    expect(dates(spec)).toEqual(['a-1 2026-03-01']);
    expect(changeSpecSchema.parse(spec)).toMatchObject({
      source: { kind: 'notes', thirdParty: true },
      warnings: [expect.stringContaining('deprecations-rss (MIT)')],
      changes: [{ replacement: { path: 'a-9' }, evidence: [{ pointer: '/0' }] }],
    });
  });

  it("reads aliases and a reseller's own dates, but no earliest day", async () => {
    const models = [
      {
        id: 'a-1-0301',
        aliases: ['a-1'],
        shutdown: '2026-03-01',
        distributions: [{ via: 'mart', shutdown: '2026-06-01' }],
      },
      { id: 'a-2', shutdown: '2027-01-01', date_precision: 'earliest' },
    ];
    const feed = { spec: 'model-eol/0.1', publisher: 'maker', models };
    expect((await draftsOf(feed, {})).map(dates)).toEqual([['a-1-0301 2026-03-01', 'a-1 2026-03-01']]);
    expect((await draftsOf(feed, { provider: 'mart' })).map(dates)).toEqual([
      ['a-1-0301 2026-06-01', 'a-1 2026-06-01'],
    ]);
  });

  it('takes no end of life for a model that is still active', async () => {
    const releases = [
      { name: 'a-2', isEoas: false, eoasFrom: null, eolFrom: '2027-01-01' },
      { name: 'a-1', isEoas: true, eoasFrom: '2026-01-01', eolFrom: '2026-03-01' },
    ];
    expect((await draftsOf({ result: { name: 'atlas', releases } }, {})).map(dates)).toEqual([['a-1 2026-03-01']]);
  });

  it('names the providers that a set has, and refuses other data', async () => {
    await expect(draftsOf([row('b-1', '2026-03-01', 'Other')])).rejects.toThrow('one of: Other');
    await expect(draftsOf({ error: 'busy' })).rejects.toThrow('is not retirement data');
  });

  it('later drafts only what is new or has moved', async () => {
    const { set, source } = await dataSet([row('a-1', '2026-03-01'), row('a-2', '2026-03-01')]);
    const watched = watchInMemory(source);
    await watched.collect();
    set.json = [row('a-1', '2026-03-01'), row('a-2', '2026-05-01')];
    expect((await watched.collect()).map(dates)).toEqual([['a-2 2026-05-01']]);
  });
});

describe("beside the provider's own notice", () => {
  async function both() {
    const [data] = await draftsOf([row('a-1', '2026-03-01'), row('a-2', '2026-05-01')]);
    const text = '## 2025-01-05\n`a-1` and `a-2` will be shut down on March 1, 2026.';
    const file = { name: 'notes', url: '', bytes: Buffer.from(text), provider: data.provider, since: null };
    return { data, notice: fileSpec((await read(text)).releases, file, new Date()) };
  }

  it('makes one release, with one fact for each model, and shows where they disagree', async () => {
    const { data, notice } = await both();
    expect(cluesOf(data).some((clue) => cluesOf(notice).includes(clue) && isSameRelease(clue, data, notice))).toBe(
      true,
    );
    const facts = factsOfRelease([data, notice]);
    expect(facts.map(({ sightings }) => sightings.map(({ specId }) => specId))).toEqual([
      [notice.id, data.id],
      [notice.id, data.id],
    ]);
    expect(facts.map(({ disagreement }) => disagreement)).toEqual([
      undefined,
      expect.stringMatching(/2026-03-01 by notes; 2026-05-01 by .*data\.json/),
    ]);
  });

  it("never overrules the provider's date, however late it is read, and lends its replacement", async () => {
    const { data, notice } = await both();
    const mentions = (head, datedOn) => head.changes.map((change) => ({ head, datedOn, change }));
    const sunsets = historiesOf([...mentions(notice, '2025-01-05'), ...mentions(data, '2025-09-01')]).flatMap(
      latestSunsets,
    );
    expect(sunsets.map(({ on, change }) => `${on} ${change.replacement.path}`)).toEqual([
      '2026-03-01 a-9',
      '2026-03-01 a-9',
    ]);
  });
});
