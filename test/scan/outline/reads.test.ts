import { describe, expect, test } from 'vitest';
import { NameUses, RESPONSE_BODY } from '../../../scan/outline/reads.ts';
import { mapKeysIn } from '../../../verify/payloads/map-keys.ts';
import { schemeIn, secretIn } from '../../../verify/payloads/scheme.ts';
import { outlinesOf } from './files.ts';

const hole = (name) => `\${${name}}`;

test.each([
  ['a.ts', 'session.metadata?.userId', ['userId']],
  ['a.ts', '(event.data.metadata as Meta).plan', ['plan']],
  ['a.ts', 'const { a, b: renamed } = session.metadata ?? {};', ['a', 'b']],
  ['a.ts', 'const meta = session.metadata || {};\nuse(meta.team, meta["seats"]);', ['team', 'seats']],
  ['a.ts', 'const {\n  metadata: { team },\n} = session;', ['team']],
  ['a.ts', 'create({ metadata: { team: { id }, plan } })', ['team', 'plan']],
  ['a.ts', 'const id = session.metadata.id;\nuse(id.other);', ['id']],
  ['a.ts', '// session.metadata.old\nlog("metadata.text", session.metadata.hasOwnProperty("a"))', undefined],
  ['a.py', 'session["metadata"]["user_id"]; session.get("metadata", {}).get("plan")', ['user_id', 'plan']],
  ['a.py', 'meta = dict(session.metadata or {})\nmeta["team"]', ['team']],
])('finds the keys of a map in %s: %s', async (file, text, keys) => {
  const found = mapKeysIn(await outlinesOf({ [file]: text }), file, ['metadata']);
  expect(found).toEqual(keys ? [['metadata', keys]] : []);
});

describe('what is done with a name', () => {
  const usesIn = async (file, text) => new NameUses([(await outlinesOf({ [file]: text })).of(file)]);

  test.each([
    ['a.ts', 'const order = await res.json();\norder.lines.map(({ sku }) => sku);\norder.lines[0].price * 2;'],
    ['a.ts', 'const { lines } = await res.json();\nfor (const line of lines) use(line.sku, line.price / 100);'],
    ['a.py', 'order = res.json()\n[(line["sku"], line.get("price") / 100) for line in order["lines"]]'],
  ])('gives a body its lists and numbers in %s: %s', async (file, text) => {
    const uses = await usesIn(file, text);
    expect(uses.of(RESPONSE_BODY)).toMatchObject({ members: new Set(['lines']), isList: false });
    expect(uses.of('lines')).toMatchObject({ members: new Set(['sku', 'price']), isList: true });
    expect([uses.of('price').isScaled, uses.of('sku').isScaled]).toEqual([true, false]);
  });

  test('knows the function that a member is passed to', async () => {
    const uses = await usesIn('a.py', 'datetime.fromisoformat(order["due"].replace("Z", ""))');
    expect(uses.of('due').passedTo).toContain('fromisoformat');
  });
});

test.each([
  ['a.ts', 'plan.due;', true],
  ['a.ts', 'const due = plan.due;\nuse(other.due);', true],
  ['a.ts', 'const due = plan.due;\nuse(due);', false],
  ['a.ts', 'let due = plan.due;\ndue++;', false],
  ['a.ts', 'export const due = plan.due;', false],
  ['a.ts', 'const f = () => { save(plan.due); };', false],
  ['a.py', 'def f(plan):\n  due = plan.due\n', true],
  ['a.py', 'def f(plan):\n  return plan.due\n', false],
])('tells whether a read goes nowhere in %s: %s', async (file, text, expected) => {
  const start = text.indexOf('plan.due');
  expect((await outlinesOf({ [file]: text })).of(file).isDiscarded({ start, end: start + 8 })).toBe(expected);
});

describe('the signature that code checks', () => {
  const scheme = async (file, text) => schemeIn(await outlinesOf({ [file]: text }), [file]);

  test.each([
    [
      'a.ts',
      `const mac = 'sha1=' + createHmac('sha1', key).update(body).digest('base64');\nmac === req.headers['X-Acme-Signature'];`,
      { algorithm: 'sha1', signs: '{body}', encoding: 'base64' },
      { 'x-acme-signature': 'sha1={signature}' },
    ],
    [
      'a.ts',
      `const time = headers.get('x-acme-timestamp');\nhmac(\`v0:${hole('time')}:${hole('body')}\`) === headers.get('x-acme-sig');`,
      { algorithm: 'sha256', signs: 'v0:{timestamp}:{body}', encoding: 'hex' },
      { 'x-acme-timestamp': '{timestamp}', 'x-acme-sig': '{signature}' },
    ],
    [
      'a.py',
      'def hook(acme_signature: str = Header(None)):\n  parts = dict(p.split("=") for p in acme_signature.split(","))\n  hmac.new(key, body, hashlib.sha512) == parts["v1"]',
      { algorithm: 'sha512', signs: '{timestamp}.{body}' },
      { 'acme-signature': 't={timestamp},v1={signature}' },
    ],
  ])('is read from %s: %s', async (file, text, signature, headers) => {
    const found = await scheme(file, text);
    expect(found.signature).toMatchObject(signature);
    expect(found.headers).toEqual(headers);
  });

  test('is none without an HMAC', async () => {
    expect(await scheme('a.ts', "headers.get('x-signature')")).toBeUndefined();
  });

  test.each([
    ["// 'key_old'\nif (key.startsWith('key_')) check('key_abc');", 'key_', 'key_abc'],
    ["const WEBHOOK_SECRET: string = 'open sesame';", undefined, 'open sesame'],
    ['const secret = process.env.SECRET;', undefined, undefined],
  ])('uses the secret in %s', async (text, prefix, expected) => {
    expect(secretIn(await outlinesOf({ 'a.ts': text }), ['a.ts'], prefix)).toBe(expected);
  });
});
