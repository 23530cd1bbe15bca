import { describe, expect, it } from 'vitest';
import { readNotes } from '../../../diff/notes/read.ts';
import { outlineOf, read } from './reading.ts';

const linesOf = async (text) =>
  (await read(text)).releases.flatMap(({ entries }) =>
    entries.map((entry) => [entry.line, entry.text, entry.markedBreaking]),
  );

it('reads a file with a byte order mark, CRLF and trailing spaces as the clean one', async () => {
  const clean = '# Log\n\n1.0.0\n-----\n**Breaking**\n- a\n  b\n';
  expect(await read(`\ufeff${clean.replaceAll('\n', '  \r\n')}`)).toEqual(await read(clean));
});

it('reads reStructuredText with its own line numbers', async () => {
  const text = [
    '=======\nChanges\n=======\n',
    'Version 2.0\n-----------\n\nReleased 2024-05-06\n',
    'Breaking changes\n~~~~~~~~~~~~~~~~\n',
    '-   Drop :meth:`~App.run` and ``go``. See `the guide <https://example.com>`_. :pr:`12`\n',
    '.. code-block:: python\n\n   - not an entry\n',
    'Fixes\n~~~~~\n\n#. Faster',
  ].join('\n');
  expect(await read(text)).toMatchObject({ format: 'rst', releases: [{ version: '2.0', date: '2024-05-06' }] });
  expect(await linesOf(text)).toEqual([
    [13, 'Drop `App.run` and `go`. See the guide. #12', true],
    [22, 'Faster', false],
  ]);
});

describe('MDX', () => {
  const text = `---
title: Changelog
---
import { Route } from './route.jsx'

<Update label="May 6, 2024" tags={["API", "Breaking Change"]} rss={{
    title: "a > b isn't a tag"
  }}>
    ## Orders lose their total

    Removed <Route method="GET">/v1/totals</Route>.
  - Read the guide
</Update>

<Update label="v1.2.0" description="2024-05-06">
    <Note>Faster lists</Note>

    ### 2019-01-01
    - More speed
</Update>
Footer`;

  it('makes each component one release, whatever it holds', async () => {
    expect(await outlineOf(text)).toEqual([
      [null, '2024-05-06', 'Orders lose their total', 'Removed GET /v1/totals.', 'Read the guide'],
      ['1.2.0', '2024-05-06', 'Faster lists', 'More speed'],
    ]);
  });

  it('takes a breaking tag as a mark on the title and on what takes something away', async () => {
    expect((await linesOf(text)).filter(([, , marked]) => marked).map(([line]) => line)).toEqual([6, 11]);
  });

  it("reads GitBook's updates, and components of one line each", async () => {
    const gitBook = [
      '{% updates format="full" %}',
      '{% update date="2024-05-06" tags="breaking,api" %}',
      '## v2.0.0',
      'Removed `total` from `Order`.',
      '{% endupdate %}',
      '{% update date="2024-04-01" %}',
      '{% hint style="info" %}',
      'Faster.',
      '{% endhint %}',
      '{% endupdate %}',
      '{% endupdates %}',
    ].join('\n');
    expect((await read(gitBook)).releases).toMatchObject([
      { version: '2.0.0', date: '2024-05-06', entries: [{}, { line: 4, markedBreaking: true }] },
      { date: '2024-04-01', entries: [{ text: 'Faster.', line: 8 }] },
    ]);
    expect(await outlineOf('<Update label="2024-05-06">a</Update>\n<Update label="2024-04-01">b</Update>')).toEqual([
      [null, '2024-05-06', 'a'],
      [null, '2024-04-01', 'b'],
    ]);
  });

  it.each([
    ':::danger[Breaking change]\n\nTotals are strings.\n\n:::',
    ':::warning Breaking changes\n\n- Totals are strings.\n:::',
    '!!! warning "Breaking"\n\n    Totals are strings.',
    '<Callout type="warning" title="Breaking change">\n\n  Totals are strings.\n</Callout>',
  ])('takes the title of the aside %j as a mark on what it holds', async (aside) => {
    expect(await linesOf(`## 2.0.0\n${aside}\n\nFaster.`)).toEqual([
      [4, expect.stringMatching(/Totals are strings.$/), true],
      [expect.any(Number), 'Faster.', false],
    ]);
  });

  it('dates a single post by its front matter or its file name', async () => {
    const named = await readNotes(Buffer.from('## Faster\n- a\n## Smaller\n- b'), { name: 'changelog/2024-05-06.mdx' });
    expect(named.releases).toMatchObject([{ date: '2024-05-06', entries: [{ text: 'a' }, { text: 'b' }] }]);
    expect(await outlineOf('---\ntitle: Exports\ndate: 2024-05-06\n---\n- a')).toEqual([[null, '2024-05-06', 'a']]);
  });
});

describe('HTML', () => {
  const page = (body) =>
    `<!doctype html><html><body><nav><h2>9.9.9</h2></nav>${body}<footer>Removed on 2030-01-01</footer>`;

  it('reads the main content, with code in backticks and the line of each entry', async () => {
    const text = page(
      '<main><h2>1.0.0<a class="headerlink">¶</a></h2>\n<p><b>Breaking</b></p><ul>\n<li><p>Drop <code>a</code> &amp; b</p></ul><script>x</script></main>',
    );
    expect(await linesOf(text)).toEqual([[3, 'Drop `a` & b', true]]);
  });

  it.each([
    ['under', '<li><h3>Exports</h3><time datetime="2024-05-06T01:00Z">3 days ago</time><p>a</p></li>'],
    [
      'in a byline over',
      '<a><div><span></span><time>May 6, 2024</time><i>Read more</i></div><h3>Exports</h3><p>a</p></a>',
    ],
    ['over', '<h1>News</h1><article><div>May 6, 2024</div><h2>Exports</h2><p>a</p></article>'],
  ])('reads posts with the date %s the title', async (_place, post) => {
    expect(await outlineOf(page(post))).toEqual([[null, '2024-05-06', 'a']]);
  });

  it('reads releases that are only labelled boxes, or titles that fold', async () => {
    const box = (label, more = '') =>
      `<div><button>${label}</button>${more}<span data-as="p">a</span><span data-as="p">b</span></div>`;
    expect(await outlineOf(page(`<h1>Acme</h1>${box('May 6, 2024')}${box('May 1, 2024')}`))).toEqual([
      [null, '2024-05-06', 'a', 'b'],
      [null, '2024-05-01', 'a', 'b'],
    ]);
    expect(await outlineOf(page(box('2.1.0', '<div>May 6, 2024</div>')))).toEqual([['2.1.0', '2024-05-06', 'a', 'b']]);
    expect(await outlineOf(page('<h3><button>v2</button></h3><p>a <button>Copy</button></p>'))).toEqual([
      ['2', null, 'a'],
    ]);
  });

  it('keeps a post of which an index shows only the date and the title', async () => {
    expect(await outlineOf(page('<p>May 6, 2024</p><h3>Exports</h3>'))).toEqual([[null, '2024-05-06', 'Exports']]);
  });

  it('finds content that is streamed in after an empty main', async () => {
    expect(await outlineOf(page('<main>Loading</main><div hidden><h3>May 6, 2024</h3><p>a</p></div>'))).toEqual([
      [null, '2024-05-06', 'a'],
    ]);
  });

  it('carries a cell down the rows that it spans', async () => {
    const { releases } = await read(
      page('<table><tr><th>Retirement<th>Model<tr><td rowspan=2>2026-01-01<td>m-1<tr><td>m-2</table>'),
    );
    expect(releases[0].entries.map(({ sunsetOn, facts }) => [sunsetOn, facts[0].target.name])).toEqual([
      ['2026-01-01', 'm-1'],
      ['2026-01-01', 'm-2'],
    ]);
  });

  it('reads only what a selector matches', async () => {
    expect(await outlineOf(page('<div id=a><h2>1.0.0</h2></div><div><h2>2.0.0</h2></div>'), '#a, #a h2')).toEqual([
      ['1.0.0', null],
    ]);
  });
});

describe('feeds and releases', () => {
  it.each([
    [
      'rss',
      '<?xml version="1.0"?><rss><channel><item><title>v1.0.0</title><pubDate>Mon, 06 May 2024 23:00:00 -0700</pubDate><description><![CDATA[<ul><li>a &amp; b</li></ul>]]></description></item></channel></rss>',
    ],
    [
      'rss',
      '<rdf:RDF><item><title>1.0.0</title><dc:date>2024-05-06</dc:date><description>a &amp; b</description></item></rdf:RDF>',
    ],
    [
      'atom',
      '<feed><entry><title>Tool 1.0.0</title><updated>2024-05-06T10:00:00Z</updated><content type="html">&lt;p>a &amp;amp; b&lt;/p></content></entry></feed>',
    ],
    [
      'atom',
      '<feed><entry><title>1.0.0</title><published>2024-05-06</published><content type="xhtml"><div><p>a &amp; b</p></div></content></entry></feed>',
    ],
    ['jsonfeed', '{"items":[{"id":1,"title":"1.0.0","date_published":"2024-05-06T00:00:00Z","content_text":"a & b"}]}'],
    [
      'github',
      '[{"tag_name":"v2.0.0","draft":true},{"tag_name":"sdk-v1.0.0","name":"Oak","published_at":"2024-05-06T00:00:00Z","body":"* a & b"}]',
    ],
  ])('reads %s', async (format, text) => {
    expect((await read(text)).format).toBe(format);
    expect(await outlineOf(text)).toEqual([['1.0.0', '2024-05-06', 'a & b']]);
  });

  it("takes no product's number for a version, and a category for a mark", async () => {
    const { releases } = await read(
      '<rss><item><title>Meet Atlas 4.5</title><category>Breaking</category></item></rss>',
    );
    expect(releases).toMatchObject([{ version: null, entries: [{ text: 'Meet Atlas 4.5', markedBreaking: true }] }]);
  });
});

it.each([
  [' \n', undefined, 'it is empty'],
  [Buffer.from('## 1.0.0', 'utf16le'), undefined, 'not text in UTF-8'],
  ['{"items": [', undefined, 'not valid JSON'],
  ['{"message": "Not Found"}', undefined, 'neither a JSON Feed'],
  ['<html><p>a', '#none', 'matches nothing'],
  ['<html><p>a', 'p[', 'not valid CSS'],
  ['## 1.0.0', 'main', 'not an HTML page'],
  [`<html>${'<div>'.repeat(600)}`, undefined, 'nested more than 500 deep'],
])('refuses bad input %# by its cause', async (text, selector, cause) => {
  await expect(read(text, selector)).rejects.toMatchObject({ kind: 'input', message: expect.stringContaining(cause) });
});

it('takes a version with two headings for one release', async () => {
  expect(await outlineOf('## v2.4.0 - 2026-09-08\n## 2.4.0\n- Faster\n## 2.3.0\n- Smaller')).toEqual([
    ['2.4.0', '2026-09-08', 'Faster'],
    ['2.3.0', null, 'Smaller'],
  ]);
});

it('reads a feed in the encoding that it declares', async () => {
  const item = '<item><title>Notice</title><description>`a-1` retires on March\u00a03, 2027.</description></item>';
  const feed = `<?xml version="1.0" encoding="ISO-8859-1"?><rss><channel>${item}</channel></rss>`;
  const { releases } = await read(Buffer.from(feed, 'latin1'));
  expect(releases[0].entries[0].sunsetOn).toBe('2027-03-03');
});

it("reads notes that were saved with a terminal's colours as the plain ones", async () => {
  const plain = '## 2.0.0\n\n- Removed `Order.total`\n';
  const coloured = plain.replace(/^(?:##|-) .*/gm, '\x1b[32m$&\x1b[0m');
  const [expected, read] = await Promise.all(
    [plain, coloured].map((text) => readNotes(Buffer.from(text), { name: 'a.md' })),
  );
  expect(read).toEqual(expected);
  expect(read.releases).toMatchObject([{ version: '2.0.0' }]);
});
