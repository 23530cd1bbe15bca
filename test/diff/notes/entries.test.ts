import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { entriesOf, entryOf } from './reading.ts';

const marked = async (body) => (await entriesOf(body)).filter((entry) => entry.markedBreaking).map(({ text }) => text);

describe("the publisher's marks", () => {
  it.each([
    '⚠️ Tighten limits',
    '[Breaking] Tighten limits',
    'Tighten limits **(breaking change)**',
    'abc1234: **BREAKING**: tighten limits',
    'feat(api)!: tighten limits',
    'Tighten limits. This is a breaking change.',
    'Tighten limits (backwards incompatible)',
  ])('%s is marked', async (text) => {
    expect(await entryOf(text)).toMatchObject({ markedBreaking: true, severity: 'breaking' });
  });

  it.each([
    'No breaking changes',
    'NO BREAKING CHANGES',
    'Breaking changes: none',
    'Index by id (non-breaking change)',
    "This isn't a breaking change",
    'Add breaking change detection to CI',
    'Stop the parser from breaking on tabs',
    'The ⚠️ symbol highlights breaking changes',
    'Add the `BREAKING` label',
  ])('%s is not', async (text) => {
    expect(await entryOf(text)).toMatchObject({ markedBreaking: false, severity: 'info' });
  });

  it.each([
    '### ⚠ BREAKING CHANGES',
    '### Major Changes',
    '### Backward-incompatible changes',
    '### Changed\nThese changes are all breaking.',
  ])('carries %j to the end of its section', async (heading) => {
    expect(await marked(`${heading}\n- Tokens expire after a day\n  - detail\n- b\n### Fixes\n- c`)).toEqual([
      'Tokens expire after a day',
      'b',
    ]);
  });

  it('ends a bold label at the next, and a nested heading with its item', async () => {
    expect(await marked('**Breaking**\n- a\n\n**Fixes**\n- b')).toEqual(['a']);
    expect(await marked('- Update\n  ### Breaking changes\n  - a\n- b')).toEqual(['a']);
  });

  it('marks each heading that has prose of its own in a breaking section', async () => {
    const body = '### Breaking changes\n#### Tokens now expire\nRenew them.\n#### Lists are paged\nFollow the cursor.';
    expect(await marked(body)).toEqual(['Tokens now expire', 'Lists are paged']);
  });

  it('marks a section of prose once, and an empty one not at all', async () => {
    expect(await marked('### Breaking changes\nTokens now expire.\n\nSee the guide.')).toEqual(['Tokens now expire.']);
    expect(await marked('### Breaking changes\n- None\n### Breaking changes\nNo breaking changes.')).toEqual([]);
  });
});

describe('targets', () => {
  const property = (name, ...owners) => ({ kind: 'property', name, owners });

  it.each([
    [
      'Remove support for `a` and `b` on `X` and `Y.Z`',
      'removed',
      [property('a', 'X', 'Y.Z'), property('b', 'X', 'Y.Z')],
    ],
    ['Removed `Order.total`.', 'removed', [property('total', 'Order')]],
    [
      'Remove `zip` on `Order.lines[].address`',
      'removed',
      [{ ...property('zip', 'Order'), within: ['lines', 'address'] }],
    ],
    [
      'tax_rule and index have been removed from Order#Line.',
      'removed',
      [property('tax_rule', 'Order.Line'), property('index', 'Order.Line')],
    ],
    ['The `total` field of `Order` is no longer returned', 'removed', [property('total', 'Order')]],
    [
      'Remove `coupon` on `OrderCreateParams`',
      'removed',
      [{ ...property('coupon', 'OrderCreateParams'), direction: 'request' }],
    ],
    [
      'Remove the `close` method on resource `Order`',
      'removed',
      [{ kind: 'symbol', name: 'close', owners: ['Order'] }],
    ],
    [
      'Remove value `wire` from enum `Order.method`',
      'removed',
      [{ kind: 'value', name: 'wire', owners: ['Order'], member: 'method' }],
    ],
    ['Removed GET /v1/orders/:id.', 'removed', [{ kind: 'operation', method: 'GET', path: '/v1/orders/{id}' }]],
    [
      'Deprecate the `page` parameter in `POST /search`',
      'deprecated',
      [{ kind: 'parameter', name: 'page', method: 'POST', path: '/search' }],
    ],
    [
      'Remove `fee` field from the response of `/quotes`',
      'removed',
      [{ kind: 'property', name: 'fee', path: '/quotes' }],
    ],
    ['Remove the `order.paid` event', 'removed', [{ kind: 'webhook', name: 'order.paid' }]],
    ['Mark `/quotes/get` as deprecated', 'deprecated', [{ kind: 'operation', path: '/quotes/get' }]],
    ["We've retired the Atlas 2 model (`atlas-2-0301`)", 'removed', [{ kind: 'value', name: 'atlas-2-0301' }]],
    [
      'Add `evolve()` in place of `assoc()`, which is now deprecated',
      'deprecated',
      [{ kind: 'symbol', name: 'assoc' }],
    ],
    [
      '`user_id` is now required for `/sessions/create`',
      'changed',
      [{ kind: 'property', name: 'user_id', path: '/sessions/create' }],
    ],
  ])('%s', async (text, action, targets) => {
    const { facts, severity } = await entryOf(text);
    expect(facts.map((fact) => fact.target)).toEqual(targets);
    expect(facts[0].action).toBe(action);
    expect(severity).not.toBe('info');
  });

  it.each([
    ['Rename `a` to `b` on `X`', ['b']],
    ['`X.a` was renamed to `X.b`', ['b']],
    ['Rename the field from `a` to `b`', ['b']],
    ['Move `end` from `Plan` to `Plan.items[]`', ['items[].end']],
    ['Deprecate `a` and `b` in favor of `c` and `d`', ['c', 'd']],
    ['`a` is deprecated and will be removed. Use `b` instead.', ['b']],
    ['Remove `a`. If you use `b`, nothing changes.', [undefined]],
  ])('finds the replacement in: %s', async (text, paths) => {
    expect((await entryOf(text)).facts.map(({ replacement }) => replacement?.path)).toEqual(paths);
  });

  it.each([
    'Add `remove` to `Order`',
    'Remove `Hub` usage in tests',
    'Remove the description for `total`',
    'Remove `total` from the webhook example',
    'Remove `total` from required fields in `Order`',
    '`Order.total` is no longer deprecated',
    '`Order.total` will not be removed',
    'Fix a crash in `sync()` when the file is removed',
    'Fix the deprecated `total` warning',
    'docs: remove `Order.total`',
    'Change `Order.total` to be required',
  ])('takes nothing away in: %s', async (text) => {
    expect(await entryOf(text)).toMatchObject({ facts: [], severity: 'info' });
  });

  it('reads bare names by their heading or lead-in', async () => {
    const entries = await entriesOf(
      '### Removed\n- `Order.a`\n### Other\nThese fields are deprecated:\n- `b`\n\nThanks to:\n- `c`',
    );
    expect(entries.flatMap(({ facts }) => facts.map(({ action, target }) => `${action} ${target.name}`))).toEqual([
      'removed a',
      'deprecated b',
    ]);
  });

  it('reads any words in any order without failing', async () => {
    const words =
      '`a` `X.b` remove is removed renamed from to on and , . ( ) : which no longer supported use GET /x __proto__ constructor'.split(
        ' ',
      );
    const reads = fc.asyncProperty(fc.array(fc.constantFrom(...words), { maxLength: 25 }), async (some) => {
      for (const { target } of (await entryOf(`Now ${some.join(' ')}`)).facts)
        expect(target.name ?? target.path).toBeTruthy();
    });
    await fc.assert(reads, { seed: 4, numRuns: 500 });
  });
});

describe('shutdown dates', () => {
  it.each([
    ['`atlas-1-0301` will be shut down on March 3, 2026.', '2026-03-03'],
    ['On August 1, 2025, we notified you of its removal on August 1, 2026.', '2026-08-01'],
    ['Starting January 15, `GET /v1/old` will no longer work.', '2026-01-15'],
    ['The removal is postponed from 2026-01-01 to 2026-06-01.', '2026-06-01'],
    ['On June 10, 2025, we notified you of its removal in three months.', undefined],
    ['Remove `a`, added on 2024-01-01.', undefined],
    ['`a` will be deprecated on March 3, 2026.', undefined],
    ['Remove support for API version 2020-08-27', undefined],
  ])('%s', async (text, sunsetOn) => {
    expect((await entryOf(text)).sunsetOn).toBe(sunsetOn);
  });

  it('passes a date down to the models listed under it', async () => {
    const entries = await entriesOf('- The following models will be shut down:\n  - December 2nd:\n    - `atlas-1`');
    expect(entries.at(-1)).toMatchObject({
      sunsetOn: '2025-12-02',
      severity: 'breaking',
      facts: [{ target: { kind: 'value', name: 'atlas-1' } }],
    });
  });

  it('reads a table by the meaning of its columns', async () => {
    const [model, path, use, promise] = await entriesOf(
      [
        '| Deprecated model | Price | Deprecation date | Shutdown date | Recommended replacement |',
        '|-|-|-|-|-|',
        '| atlas-1 | $1 | 2025-01-01 | 2026‑03‑26 | `atlas-3` or `atlas-2` |',
        '| /v1/edits | | | May 1, 2026 | /v1/chat |',
        '| New training on `atlas-2` | | | 2026-05-01 | |',
        '| atlas-4 | | | Not sooner than 2027-01-01 | |',
      ].join('\n'),
    );
    expect(model).toMatchObject({
      sunsetOn: '2026-03-26',
      deprecatedOn: '2025-01-01',
      facts: [{ target: { kind: 'value', name: 'atlas-1' }, replacement: { path: 'atlas-3' } }],
    });
    expect(path.facts).toMatchObject([
      { target: { kind: 'operation', path: '/v1/edits' }, replacement: { path: '/v1/chat' } },
    ]);
    expect(use.facts[0].target.kind).toBe('other');
    expect(promise).toMatchObject({ severity: 'info', facts: [] });
  });
});

it("takes a model's id from the brackets after its display name", async () => {
  const [{ facts }] = await entriesOf('| Model | Retirement date |\n|-|-|\n| Atlas 1 (atlas-1-0301) | March 3, 2026 |');
  expect(facts).toMatchObject([{ target: { kind: 'value', name: 'atlas-1-0301' } }]);
});
