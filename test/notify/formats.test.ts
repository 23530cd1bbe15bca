import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { MESSAGE_FORMATS } from '../../notify/formats/formats.ts';
import { outcomeOf } from '../../notify/retry.ts';
import { signedHeaders } from '../../notify/signature.ts';

const publicUrl = 'https://headwater.example';
const HOSTILE =
  '<!channel> <@U1> @everyone @here <#C1> [x](https://evil.example) <https://evil.example|x> *b* `<@&1>` \n# h';

function noticesWith(text) {
  const counts = { breaking: 12_345, risky: 0, info: 1 };
  const outline = { id: 'abc', provider: 'acme', title: text, severity: 'breaking' };
  const ten = (item) => ({ count: 500, items: Array(10).fill(item) });
  const spec = {
    ...outline,
    source: { kind: 'npm', name: text },
    from: text,
    to: text,
    counts,
    headline: text,
    reason: text,
  };
  return Object.entries({
    'changespec.withdrawn': spec,
    'release.verified': { ...outline, counts, highlights: Array(5).fill({ summary: text }) },
    'release.withdrawn': { ...outline, reason: text },
    'drafts.added': ten(outline),
    'drafts.waiting': ten({ ...outline, since: '2030-01-01' }),
    'sources.unhealthy': ten({ provider: 'acme', name: text, health: 'failing', error: text }),
    'repository.failing': { repository: text, providers: ['acme'] },
    'repository.silent': { repository: text, providers: ['acme'] },
  }).map(([type, data]) => ({ type, data }));
}

function bodies(format, text) {
  return noticesWith(text).map((notice) => {
    const claim = { url: 'https://chat.example/hook', message: { at: '2030-01-01T00:00:00.000Z', notice } };
    return JSON.parse(MESSAGE_FORMATS[format].request(claim, { publicUrl, now: new Date() }).body);
  });
}

const nodesOf = (node) => [node, ...(node.blocks ?? node.elements ?? []).flatMap(nodesOf)];
const texts = fc
  .tuple(
    fc.array(fc.constantFrom(...'`*_@#<>&\\[] \n', '😀', 'a', '://'), { maxLength: 8 }),
    fc.integer({ min: 1, max: 2000 }),
  )
  .map(([parts, count]) => parts.join('').repeat(count));

test('the published test vector of Standard Webhooks', () => {
  const secrets = ['whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw'];
  const headers = signedHeaders(
    secrets,
    'msg_p5jXN8AQM9LWM0D4loKWxJek',
    new Date(1_614_265_330_000),
    '{"test": 2432232314}',
  );
  expect(headers['webhook-signature']).toBe('v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=');
});

test("in Slack, a provider's text is only ever literal", () => {
  for (const body of bodies('slack', HOSTILE)) {
    expect(body.text).not.toMatch(/[<>]|[@#]\w|:\/\//);
    for (const { type, url = publicUrl } of nodesOf(body).slice(1)) {
      expect(type).toMatch(/^(rich_text(_section|_list)?|text|link|emoji|context|plain_text)$/);
      expect(url.startsWith(publicUrl)).toBe(true);
    }
  }
});

test("in Discord, a provider's text can mention no one and link nowhere", () => {
  for (const { embeds, allowed_mentions, content } of bodies('discord', HOSTILE)) {
    expect([allowed_mentions, content]).toEqual([{ parse: [] }, undefined]);
    const html = new MarkdownIt({ linkify: true }).render(`${embeds[0].title}\n\n${embeds[0].description}`);
    expect(html).not.toMatch(/href="https:\/\/evil|<em>|<h1>|@everyone/);
  }
});

test("any text keeps within Slack's and Discord's limits", () => {
  fc.assert(
    fc.property(texts, (text) => {
      for (const body of bodies('slack', text)) {
        expect(JSON.stringify(body.blocks).length).toBeLessThan(12_000);
        expect(nodesOf(body).filter((node) => node.text === '' || node.elements?.length === 0)).toEqual([]);
      }
      for (const { embeds } of bodies('discord', text)) {
        const [{ title, description = '', footer }] = embeds;
        expect(title.length).toBeLessThanOrEqual(256);
        expect(description.length).toBeLessThanOrEqual(4096);
        expect((title + description + (footer?.text ?? '')).length).toBeLessThanOrEqual(6000);
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});

const claim = {
  url: publicUrl,
  format: 'standard',
  failures: 0,
  claimedAt: '2030-01-10T00:00:00.000Z',
  failingSince: null,
  message: { notice: {} },
};

test('jitter only ever delays, and by less than a fifth', () => {
  const waits = [0, 0.5, 0.999].map((random) => outcomeOf(claim, { error: 'Refused.' }, () => random).retryInMs);
  expect(waits).toEqual([5000, 5500, 5875]);
});

test('a delivery that runs out of retries does not disable a webhook that has taken others', () => {
  const outcome = outcomeOf(
    { ...claim, failures: 9, failingSince: '2030-01-09T00:00:00.000Z' },
    { status: 400, text: '' },
  );
  expect([outcome.retryInMs, outcome.disable, outcome.error]).toEqual([
    undefined,
    undefined,
    'It answered 400 Bad Request.',
  ]);
});

test.each([
  ['discord', 404, 'It answered 404 Not Found.'],
  ['discord', 401, 'It answered 401 Unauthorized.'],
  ['slack', 404, 'It answered 404 Not Found.'],
  ['standard', 404, undefined],
])('a %s webhook that answers %i', (format, status, reason) => {
  const { disable, retryInMs } = outcomeOf({ ...claim, format }, { status, text: '' });
  expect([disable, retryInMs === undefined]).toEqual([reason, reason !== undefined]);
});

test.each([
  ['http://localhost:7411', false],
  ['http://headwater:7411', false],
  [publicUrl, true],
])('an embed for Discord links to %s only if it would be taken', (publicUrl, isLinked) => {
  const message = { at: '2030-01-01T00:00:00.000Z', notice: noticesWith('text')[0] };
  const { body } = MESSAGE_FORMATS.discord.request({ url: 'https://chat.example/hook', message }, { publicUrl });
  expect('url' in JSON.parse(body).embeds[0]).toBe(isLinked);
});
