import { describe, expect, it } from 'vitest';
import { retirementsIn } from './reading.ts';

const inPost = (body) => retirementsIn(`# Changes\n\n## November 3, 2025\n\n${body}\n`);
const table = (head, ...rows) => [head, head.replace(/[^|]+/g, '-'), ...rows].map((row) => `|${row}|`).join('\n');

describe('a sentence', () => {
  it.each([
    ['`atlas-1` will be deprecated on July 15, 2026.', ['atlas-1 2026-07-15']],
    ['`atlas-1` is deprecated as of May 1, 2026 and will be shut down on July 1, 2026.', ['atlas-1 2026-07-01']],
    ['On May 1, 2026 we will deprecate `atlas-1`, and on July 1, 2026 we will remove it.', ['atlas-1 2026-07-01']],
    ['`atlas-1` retires on May 1, 2026, and `atlas-2` on July 1, 2026.', ['atlas-1 2026-05-01', 'atlas-2 2026-07-01']],
    ['`a-1` and `b-1` retire on May 1, 2026 and July 1, 2026 respectively.', ['a-1 2026-05-01', 'b-1 2026-07-01']],
    ['`atlas-2` is out, and `atlas-1` will be retired on May 1, 2026.', ['atlas-1 2026-05-01']],
    ['`atlas-2` replaces `atlas-1`, which will be retired on May 1, 2026.', ['atlas-1 2026-05-01 → atlas-2']],
    ['We will retire `atlas-1` on May 1, 2026 in favor of `atlas-2`.', ['atlas-1 2026-05-01 → atlas-2']],
    ['Migrate from `atlas-1` to `atlas-2` before it is shut down on May 1, 2026.', ['atlas-1 2026-05-01 → atlas-2']],
    ['Requests to `atlas-1` will fail from May 1, 2026. `atlas-2` is not affected.', ['atlas-1 2026-05-01']],
    ["We've retired the Atlas 1 model (`atlas-1-0301`).", ['atlas-1-0301 2025-11-03']],
    ['The Atlas 1.5 Large model will be retired on May 1, 2026.', ['model-name: Atlas 1.5 Large 2026-05-01']],
    [
      'The Threads API will be shut down on May 1, 2026. Use the Turns API.',
      ['api-name: Threads API 2026-05-01 → Turns API'],
    ],
    ['The API method `notes.upload` is being sunset on May 1, 2026.', ['rpc-method: notes.upload 2026-05-01']],
    ['The `rooms.*` methods retire on May 1, 2026.', ['rpc-method: rooms.* 2026-05-01']],
    ['All endpoints under `/v1/lists` will be removed on May 1, 2026.', ['group: /v1/lists 2026-05-01']],
    ['API version 2024-02-15-preview will be retired on May 1, 2026.', ['api-version: 2024-02-15-preview 2026-05-01']],
    ['Ads API v15 will sunset on May 1, 2026.', ['api-version: Ads API v15 2026-05-01']],
    ['Version 202409 (September 2024) has been sunset.', ['api-version: 202409 2025-11-03']],
    ['`Acme-Beta: threads=v1` stops working on May 1, 2026.', ['header: Acme-Beta: threads=v1 2026-05-01']],
    ['`atlas-1` will be retired at the end of May 2026.', ['atlas-1 2026-05-31']],
    ['The `seed` parameter is not supported on `atlas-3` and later.', ['model-parameter: seed from atlas-3']],
    ['`atlas-1` will be retired no sooner than May 1, 2026.', []],
    ['The `cursor` parameter of `GET /v1/lists` will be removed on May 1, 2026.', []],
    ['The `total` field will be removed from the Orders API on May 1, 2026.', []],
    ['`GET /v1/lists` is deprecated and will be removed in a future version.', []],
    ['Node 18 will no longer be supported after May 1, 2026.', []],
    ['`atlas-2` is free and available until May 1, 2026.', []],
    ['`DELETE /v1/members` removes a member.', []],
    ['- `DELETE /v1/members` removes a member.', []],
    ['These retire on May 1, 2026:\n- 2024-02-15-preview', ['api-version: 2024-02-15-preview 2026-05-01']],
    ['The Rooms API tells you more. Deprecation Legacy apps will retire on May 1, 2026.', []],
    ['The retirement of `atlas-1` has been delayed.', []],
    ['`GET /v1/members` lists disabled users.', []],
    ['We announced the deprecation of the `atlas-1` model.', []],
    [
      'Versions 7.0 through 8.0 of the Bulk API retire on May 1, 2026.',
      ['api-version: Bulk API 7.0 through 8.0 2026-05-01'],
    ],
  ])('%s', async (text, retired) => {
    expect(await inPost(text)).toEqual(retired);
  });
});

describe('a list', () => {
  it('takes the date below it, and has a path for each alternative', async () => {
    const text =
      'We are deprecating these endpoints:\n\n- `GET /api/2|3/find`\n\nThey will be removed after May 1, 2026.';
    expect(await inPost(text)).toEqual([
      'operation: GET /api/2/find 2026-05-01',
      'operation: GET /api/3/find 2026-05-01',
    ]);
  });

  it('takes the date above it, and not so the list of successors', async () => {
    const text = 'On May 1, 2026 the following models retire:\n- `one`\n- `a-1`\n\nWe recommend these:\n- `a-2`';
    expect(await inPost(text)).toEqual(['one 2026-05-01 → a-2', 'a-1 2026-05-01 → a-2']);
  });

  it('takes "this date" from the sentence before, and spares what it is replaced by', async () => {
    const lead = 'Search is removed on May 1, 2026. After this date, the following endpoints will fail:';
    const text = `${lead}\n- Find by text (POST) \`POST /v1/find\`\n\nThey are replaced by:\n- \`POST /v2/find\``;
    expect(await inPost(text)).toEqual(['operation: POST /v1/find 2026-05-01 → POST /v2/find']);
  });

  it('gives each item its own date and successor', async () => {
    const text =
      '### Retiring models\n- `a-1` (May 1, 2026) → `a-2`\n- `b-1`\n  - Shutdown date: July 1, 2026\n  - Replacement: `b-2`';
    expect(await inPost(text)).toEqual(['a-1 2026-05-01 → a-2', 'b-1 2026-07-01 → b-2']);
  });

  it('reads a status tag before each entry', async () => {
    const text = '- [REMOVED] Get top songs (`GET /songs/top`) – Gives the best.\n- [ADDED] Save (`PUT /library`)';
    expect(await inPost(text)).toEqual(['operation: GET /songs/top 2025-11-03']);
  });

  it('takes the name in a heading for "this model"', async () => {
    const text = '# Lifecycle\n\n## atlas-1\n\nThis model will be retired on May 1, 2026.\n\n## atlas-2\n\nOur best.';
    expect(await retirementsIn(text)).toEqual(['atlas-1 2026-05-01']);
  });

  it("takes a post's date from its front matter", async () => {
    const text = '---\ntitle: Deprecations\ncreatedAt: "Mon Sep 15 2025"\n---\n\nDeprecated models:\n\n- `atlas`';
    expect(await retirementsIn(text)).toEqual(['atlas 2025-09-15']);
  });
});

describe('a table', () => {
  it.each([
    [
      table('Old model|Shutdown Date|Replacement', 'a-1|08/16/26|b/a-2', 'c-1|04/05/26|'),
      ['a-1 2026-08-16 → b/a-2', 'c-1 2026-04-05'],
    ],
    [
      table('Version|Release Date|Expiration Date', 'v9.0|May 1, 2020|May 2, 2022', 'v10.0|May 1, 2021|TBD'),
      ['api-version: v9.0 2022-05-02'],
    ],
    [
      table('Model version|EOL date|Recommended model ID', 'Atlas v2|May 1, 2026|acme.a-3'),
      ['model-name: Atlas v2 2026-05-01 → acme.a-3'],
    ],
    [table('Shutdown date|Model / system', '2026-08-26|Threads API'), ['api-name: Threads API 2026-08-26']],
    [table('Model|State|Tentative retirement date', 'a-2|Active|May 1, 2027', 'a-3|GA|May 1, 2027 or later'), []],
    [table('Model|Deprecation date|Retirement date', 'a-1|May 1, 2026|'), []],
    [table('Model|Deprecation date', 'a-1|May 1, 2026'), ['a-1 2026-05-01']],
    [table('Model|Retirement date', 'a-1|~~May 1, 2026~~ July 1, 2026'), ['a-1 2026-07-01']],
    [table('Model|Version|Retirement date', 'a-1|0301|May 1, 2026', 'a-1|0613|'), ['a-1-0301 2026-05-01']],
    [table('Model|Version|Retirement date', 'a-1|0301|May 1, 2026'), ['a-1-0301 2026-05-01', 'a-1 2026-05-01']],
    [
      table('Date|Update', 'May 1, 2026|Deprecation announced.', 'July 1, 2026|The `v1/tips` API shuts down.'),
      ['group: /v1/tips 2026-07-01'],
    ],
    [
      table('Parameter|Status', '`seed`, `top_k`|Deprecated (Atlas 4.7 and later)'),
      ['model-parameter: seed from Atlas 4.7', 'model-parameter: top_k from Atlas 4.7'],
    ],
    [table('SDK version|End of support', '2.0|May 1, 2026'), []],
    [`These stop working on May 1, 2026:\n\n${table('Model|Replacement', 'a-1|a-2')}`, ['a-1 2026-05-01 → a-2']],
  ])('%s', async (text, retired) => {
    expect(await retirementsIn(`# Lifecycle\n\n${text}`)).toEqual(retired);
  });

  it('keeps apart the versions of two APIs', async () => {
    const versions = (api, day) => `## ${api}\n\n${table('Version|Available until', `v9.0|${day}`)}\n\n`;
    expect(await retirementsIn(versions('Graph API', '2026-05-01') + versions('Ads API', '2025-05-01'))).toEqual([
      'api-version: Graph API v9.0 2026-05-01',
      'api-version: Ads API v9.0 2025-05-01',
    ]);
  });
});

describe('a range of versions', () => {
  it.each([
    ['API version 12 and earlier', 'v12 and earlier'],
    ['API version `2023-04` or older', '2023-04 and earlier'],
    ['API versions up to and including 2023-04', '2023-04 and earlier'],
    ['All Ads API versions older than v17.0', 'Ads API before v17.0'],
    ['API versions v9.0 to v12.0', 'v9.0 through v12.0'],
    ['API versions 2023-01 through 2023-10', '2023-01 through 2023-10'],
    ['API v11', 'v11'],
  ])('%s', async (subject, name) => {
    expect(await inPost(`${subject} will be retired on May 1, 2026.`)).toEqual([`api-version: ${name} 2026-05-01`]);
  });

  it('is read in a table', async () => {
    const page = table('Version|Sunset date', 'v12 and earlier|May 1, 2026');
    expect(await inPost(page)).toEqual(['api-version: v12 and earlier 2026-05-01']);
  });
});

it('dates a version by the line under its heading', async () => {
  const page = [
    '# Version 19.0',
    '## Graph API',
    '**Released** January 23, 2024 | **Available Until** May 21, 2026',
    '## Ads API',
    'Available until: February 4, 2025',
  ];
  expect(await retirementsIn(page.join('\n\n'))).toEqual([
    'api-version: Graph API v19.0 2026-05-21',
    'api-version: Ads API v19.0 2025-02-04',
  ]);
});

describe('a deprecation with a date', () => {
  const deprecation = '`atlas-1` will be deprecated on May 1, 2026';

  it.each([
    ', but will still be available.',
    '. It will keep working.',
    '. Requests will continue to succeed.',
    '. The model will remain operational.',
    '. You can continue to use it.',
    '. Existing integrations are not affected.',
  ])('is no shutdown before "%s"', async (rest) => {
    expect(await inPost(deprecation + rest)).toEqual([]);
  });

  it.each([
    '. It will continue to work until then.',
    '. After that it will not continue to work.',
    ', while `atlas-2` remains available.',
    '. `atlas-2` remains available.',
    '. All other models remain available.',
    '. Act now to keep using the service.',
    '. Please make sure that your app continues to work.',
  ])('is a shutdown before "%s"', async (rest) => {
    expect(await inPost(deprecation + rest)).toEqual(['atlas-1 2026-05-01']);
  });
});

describe('a list of endpoints', () => {
  it('ends although the next list keeps working, and takes no other API of its version with it', async () => {
    const page = [
      'The V1 Lists API will sunset on May 1, 2026. After this date, calls to the v1 endpoints will no longer work.',
      'The following endpoints will be deprecated and begin returning a `404` error on May 1, 2026.',
      '- Read them: `GET/people/v1/lists`',
      'These endpoints will continue to function, without memberships:',
      '- Read one: `GET /people/v1/person`',
    ];
    expect(await inPost(page.join('\n\n'))).toEqual([
      'api-name: V1 Lists API 2026-05-01',
      'operation: GET /people/v1/lists 2026-05-01',
    ]);
  });

  it.each([
    '- [ADDED] Remove from Shelf (DELETE /me/shelf) – Remove a list of books.',
    '`page_size` will be removed from the following endpoints on May 1, 2026:\n\n- `GET /v1/lists`',
  ])('does not end by "%s"', async (text) => {
    expect(await inPost(text)).toEqual([]);
  });
});

it('reads the values of a mode, and a family of them', async () => {
  expect(await inPost('The `fast_v1*` and `slow_v1` modes will be removed on May 1, 2026.')).toEqual([
    'fast_v1* 2026-05-01',
    'slow_v1 2026-05-01',
  ]);
});

it('dates what was called deprecated by a later sentence', async () => {
  const text =
    'We announce the deprecation of all `fast_v1*` variants and `slow_v1` among the modes. ' +
    'Deprecated audio modes will be discontinued as of May 1, 2026.';
  expect(await inPost(text)).toEqual(['fast_v1* 2026-05-01', 'slow_v1 2026-05-01']);
});

it('retires a model with its last snapshot, whatever a cell or the history adds', async () => {
  const upgrade = 'Deployments are upgraded to version: `2025-08-06`, starting on January 13, 2026.';
  const models = table(
    'Model|Version|Retirement date',
    `\`atlas-1\` \`atlas-1-32k\`|0613|June 6, 2026<br>${upgrade}`,
    '`atlas-1`|1106-preview|No earlier than July 1, 2026',
    `\`atlas-2\`|2025-05-13|No earlier than May 20, 2026<br>${upgrade}`,
    '`embed-1`|1|May 1, 2026',
    '`embed-1`|2|No earlier than May 1, 2026',
  );
  const history = '- `atlas-1` (0613) retirement changed to January 27, 2026.';
  const found = await retirementsIn(`# Retirements\n\n## Models\n\n${models}\n\n## September 9, 2025\n\n${history}\n`);
  expect(found.sort()).toEqual(['atlas-1-0613 2026-06-06', 'atlas-1-32k 2026-06-06', 'atlas-1-32k-0613 2026-06-06']);
});

it("takes no pull request's number for a year, which would make a package's notes a provider's notice", async () => {
  const withNumber = (number) =>
    retirementsIn(`## 2.0.0 - 2025-11-01\n\n- We have retired the Threads API (#${number}).\n`);
  expect(await withNumber(2013)).toEqual(await withNumber(213));
});
