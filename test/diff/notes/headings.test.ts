import { describe, expect, it } from 'vitest';
import { compareVersions } from '../../../diff/notes/model/versions.ts';
import { outlineOf, read } from './reading.ts';

describe('release headings', () => {
  it.each([
    ['## [1.2.3] - 2024-05-06', '1.2.3', '2024-05-06'],
    ['## [1.2.3](https://example.com/compare/v1.2.2...v1.2.3) (2024-05-06)', '1.2.3', '2024-05-06'],
    ['[2024-05-06] Version 1.2.3\n---', '1.2.3', '2024-05-06'],
    ['1.2.3 / 2024-5-6\n===', '1.2.3', '2024-05-06'],
    ['**v1.2.3 (May 6th, 2024)**', '1.2.3', '2024-05-06'],
    ['v1.2.3 - 6 May 2024', '1.2.3', '2024-05-06'],
    ['## 1.2.3 – Sept. 3, 2024', '1.2.3', '2024-09-03'],
    ['## 1.2.3 (06-May-2024)', '1.2.3', '2024-05-06'],
    ['## 1.2.3 (06.05.2024)', '1.2.3', '2024-05-06'],
    ['## 1.2.3 (2024.05.06)', '1.2.3', '2024-05-06'],
    ['## 1.2.3 (2024年5月6日)', '1.2.3', '2024-05-06'],
    ['## 1.2.3\n\n_Released on 2024-05-06_', '1.2.3', '2024-05-06'],
    ['## 1.2.3 (2024-02-31)', '1.2.3', null],
    ['## @acme/client@2.0.0-rc.1', '2.0.0-rc.1', null],
    ['## Version 2.0b1', '2.0b1', null],
    ['## 2024.5.1', '2024.5.1', null],
    ['## 2024-05-06.oak', '2024-05-06.oak', '2024-05-06'],
    ['### 2020-01-01_1.44.0', '2020-01-01_1.44.0', null],
    ['## May 2–6, 2024', null, '2024-05-06'],
    ['## Monday, May 6, 2024', null, '2024-05-06'],
    ['## 2024‑05‑06: Atlas 4.5 retired', null, '2024-05-06'],
    ['# 2024\n## May 6', null, '2024-05-06'],
  ])('reads %j', async (heading, version, date) => {
    const [release, ...others] = (await read(`${heading}\n- One thing\n`)).releases;
    expect([release.version, release.date, release.entries.at(-1).text, others]).toEqual([
      version,
      date,
      'One thing',
      [],
    ]);
  });

  it('takes a patch below its minor as a release, and other numbered headings as part of one', async () => {
    const text =
      '## 2.0.0\n### Drop support for Python 3.8\n- a\n### 2020-01-01_1.4.0\n- b\n### [1.9.1] (2024-01-02)\n- c\n';
    expect(await outlineOf(text)).toEqual([
      ['2.0.0', null, 'Drop support for Python 3.8', 'a', 'b'],
      ['1.9.1', '2024-01-02', 'c'],
    ]);
  });

  it("takes no product's number for a version", async () => {
    expect(await outlineOf('## Introducing Atlas 4.7\n- a')).toEqual([[null, null, 'a']]);
  });

  it('finds no release in a code block, a comment or a list item', async () => {
    expect(await outlineOf('## 2.0.0\n- ## 2024-01-01\n- a\n```\n## 9.0.0\n```\n<!--\n## 8.0.0\n-->\n')).toEqual([
      ['2.0.0', null, 'a'],
    ]);
  });

  it('reads releases that are list items, dated lines or rows', async () => {
    expect(await outlineOf('* 1.1.0\n  * a\n* 1.0.0\n  * b\n')).toEqual([
      ['1.1.0', null, 'a'],
      ['1.0.0', null, 'b'],
    ]);
    expect(await outlineOf('- 2024-05-06: a\n- 2024-05-06: b\n')).toEqual([[null, '2024-05-06', 'a', 'b']]);
    expect(await outlineOf('| Change | Date |\n|-|-|\n| a | May 6, 2024 |\n')).toEqual([[null, '2024-05-06', 'a']]);
  });

  it('learns the order of day and month from the document, and never guesses it', async () => {
    expect((await outlineOf('## 1.1.0 (3/4/2024)\n## 1.0.0 (25/1/2024)'))[0]).toEqual(['1.1.0', '2024-04-03']);
    expect((await outlineOf('## 1.1.0 (3/4/2024)\n## 1.0.0 (1/25/2024)'))[0]).toEqual(['1.1.0', '2024-03-04']);
    expect(await read('## 1.1.0 (3/4/2024)')).toMatchObject({
      releases: [{ date: null }],
      warnings: [expect.stringContaining('Line 1: 3/4/2024')],
    });
  });

  it('knows what is unreleased, a prerelease or yanked', async () => {
    const { releases } = await read('## Unreleased\n- a\n## 2.0.0-beta.1\n## 1.0.1 [YANKED]\n## 1.0.0');
    expect(releases.map(({ stage }) => stage)).toEqual(['unreleased', 'prerelease', 'yanked', undefined]);
  });

  it('reads the API version that a release moves to', async () => {
    const { releases } = await read(
      '## 3.0.0\nThis release changes the pinned API version to `2025-03-31.oak`.\n## 2.0.0\nIt uses the same API version 2024-01-01.\n## 1.0.0 - revision 2023-02-01',
    );
    expect(releases.map(({ apiVersion }) => apiVersion)).toEqual(['2025-03-31.oak', undefined, '2023-02-01']);
  });
});

it('orders versions of any scheme', () => {
  const ordered = ['0.9', '1.0.0-beta.2', '1.0.0-beta.10', '1.0.0', '1.0.post1', '1.2.0', '1.10.0', '2024.1.0'];
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
  expect(compareVersions('18', '18.0.0')).toBe(0);
});
