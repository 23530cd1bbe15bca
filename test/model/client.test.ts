import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { openModel } from '../../net/model/model.ts';
import { REMOVED, secretRemover } from '../../net/model/secrets.ts';
import { modelSettings } from '../../net/model/settings.ts';
import { excerpts } from '../../repair/model/packet.ts';
import { testUpstreams } from '../support/collector.ts';
import { modelServer } from '../support/model.ts';

async function asking(reply, service = 'openai', env = {}, limits = {}) {
  const server = await modelServer(reply, service, limits);
  const troubles = [];
  const model = openModel({ ...server.env, ...env }, testUpstreams().http, (message) => troubles.push(message));
  const ask = (data = { a: 1 }) =>
    model.ask({ task: 'Count.', data, answer: z.strictObject({ count: z.int() }), maxOutputTokens: 1000 });
  return { ...server, ask, troubles };
}

describe.each(['anthropic', 'openai', 'local'])('%s', (service) => {
  it('gives a validated answer, and sends its key', async () => {
    const { ask, asked } = await asking(() => '```json\n{"count": 2}\n```', service, {
      HEADWATER_MODEL_KEY: 'the-key',
    });
    expect(await ask()).toEqual({ count: 2 });
    expect(asked[0].headers['x-api-key'] ?? asked[0].headers.authorization).toContain('the-key');
  });

  it('asks only once for an answer that is cut off, and says why there is none', async () => {
    const { ask, asked, troubles } = await asking(() => '{"count": ', service, {}, { isCutOff: true });
    expect([await ask(), asked.length]).toEqual([undefined, 1]);
    expect(troubles).toEqual([expect.stringContaining('cut off, at 1000 tokens')]);
  });

  it("keeps a vendor's key from another URL", async () => {
    const { ask, asked } = await asking(() => ({ count: 1 }), service, {
      ANTHROPIC_API_KEY: 'vendor',
      OPENAI_API_KEY: 'vendor',
    });
    await ask();
    expect(JSON.stringify(asked)).not.toContain('vendor');
  });

  it('gives nothing when the service fails, and does not ask it again', async () => {
    const { ask, asked, troubles } = await asking(() => 500, service);
    expect([await ask(), await ask()]).toEqual([undefined, undefined]);
    expect([asked.length, troubles.length]).toEqual([2, 1]);
  });
});

it('discards what does not conform, says why, and tries three times', async () => {
  const answers = ['Two, I think.', { count: 2, verdict: 'PASS' }, { count: 2 }, '{"count"', '', { count: 'two' }];
  const { ask, asked, troubles } = await asking((_, nth) => answers[nth - 1]);
  expect([await ask(), await ask()]).toEqual([{ count: 2 }, undefined]);
  expect(asked[2].data.yourLastAnswerWasDiscardedBecause).toContain('verdict');
  expect([asked.length, troubles]).toEqual([6, [expect.stringContaining('3 answers in a row')]]);
});

it('stays within its budget and its context', async () => {
  const { ask, asked, troubles } = await asking(() => ({ count: 1 }), 'openai', { HEADWATER_MODEL_BUDGET: '3000' });
  expect(await ask({ text: 'word '.repeat(20_000) })).toBeUndefined();
  expect([await ask(), await ask(), await ask()]).toEqual([{ count: 1 }, { count: 1 }, undefined]);
  expect([asked.length, troubles]).toEqual([
    2,
    [expect.stringContaining('longer than'), expect.stringContaining('BUDGET')],
  ]);
});

it('is off unless configured, and names a wrong setting', () => {
  expect(modelSettings({ ANTHROPIC_API_KEY: 'present' })).toBeUndefined();
  expect(modelSettings({ HEADWATER_MODEL: 'local:qwen:7b' })).toMatchObject({ name: 'qwen:7b', key: undefined });
  expect(() => modelSettings({ HEADWATER_MODEL: 'big' })).toThrow(/anthropic:NAME/);
});

describe('secrets', () => {
  const remove = secretRemover({ DATABASE_PASSWORD: 'correct horse', HOME: '/home/somebody' });
  const random = 'a1B2c3D4'.repeat(3);

  it.each([
    [`new Client('sk_test_${random}')`, random],
    ["const password = 'hunter22';", 'hunter22'],
    ['API_KEY: str = "plainvalue"', 'plainvalue'],
    ["process.env.WEBHOOK_SECRET || 'fallback-value'", 'fallback-value'],
    ['postgres://shop:p4ssword@db/shop', 'p4ssword'],
    [`Authorization: Bearer ${random}`, random],
    [`sign("${random}${random}")`, random],
    ['-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----', 'abc'],
    ["const password = 'pa$$ two words';", 'words'],
    ['STRIPE_KEY = "plainvalue"', 'plainvalue'],
    ['{\\"password\\":\\"hunter22\\"}', 'hunter22'],
    ['GET https://maps.test/find?q=1&key=plainvalue', 'plainvalue'],
    ['DB_PASSWORD=hunter22 npm test', 'hunter22'],
    ['requests.get(url, auth=("shop", "hunter22"))', 'hunter22'],
    ['redis://:p@ssword@cache', 'ssword'],
    ['eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJzaG9wIn0.c2lnbmF0dXJl', 'c2lnbmF0dXJl'],
    ['https://hooks.slack.com/services/T0/B0/plainvalue', 'plainvalue'],
    ['connect(correct horse)', 'horse'],
  ])('are removed from %s', (text, secret) => {
    expect(remove(text)).toContain(REMOVED);
    expect(remove(text)).not.toContain(secret);
  });

  it('are removed from a key that an excerpt begins in the middle of', () => {
    const source = {
      paths: ['a.js'],
      read: () => '-----BEGIN PRIVATE KEY-----\nab/cd\nef/gh\n-----END PRIVATE KEY-----\nread();',
    };
    const [{ code }] = excerpts({ withoutSecrets: remove }, source, [{ file: 'a.js', line: 5 }], 2);
    expect(code.trim()).toBe('read();');
  });

  it('leave ordinary code alone', () => {
    const code =
      "const token = process.env.API_TOKEN; author = 'somebody'; getSubscriptionCurrentPeriodEndFromItems('/home/somebody');";
    expect(remove(code)).toBe(code);
  });
});

it.each([
  [18_000, 4096, undefined],
  [60_000, 3000, undefined],
  [18_000, 4700, { count: 1 }],
  [9000, 4096, { count: 1 }],
])('of %i characters, a local server that reads %i tokens gives %j', async (length, inputTokens, answer) => {
  const { ask, troubles } = await asking(() => ({ count: 1 }), 'local', {}, { inputTokens });
  expect(await ask({ text: 'some words '.repeat(length / 11) })).toEqual(answer);
  expect(troubles).toEqual(answer ? [] : [expect.stringContaining('OLLAMA_CONTEXT_LENGTH')]);
});
