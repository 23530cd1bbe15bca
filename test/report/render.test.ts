import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { fitted } from '../../report/fitting.ts';
import { reportMarkdown } from '../../report/verification-markdown.ts';
import { renderReport } from '../../report/verification-text.ts';
import { reportSchema } from '../../schema/report.ts';

const HASH = 'ab'.repeat(32);

/** With `text` in every place where a provider or an application chooses the words. */
function reportWith(text = undefined, { copies = 1 } = {}) {
  const or = (usual) => text ?? usual;
  const times = (item) => Array.from({ length: copies }, () => item);
  const site = {
    ...{ file: or('app.ts'), line: 4, column: 9, changeId: 'c1', severity: 'breaking', code: or('  save(order.due);') },
    ...{ summary: or('`Order.due` was removed.'), exposure: 'date', exposedOn: '2030-01-01' },
    ...{ migrated: false, executed: true, verdict: 'FAIL' },
  };
  const run = {
    ...{
      entry: or('app.ts#POST'),
      trigger: or('webhook order.paid'),
      payload: 'synthetic',
      variant: 'one',
      sites: [0],
    },
    ...{ assumptions: [or('rows are found')], sdks: [{ name: or('acme'), old: '1.0.0', new: '2.0.0' }] },
    ...{ verdict: 'FAIL', reason: or('A value is lost.') },
    old: { outcome: or('responded 200'), effects: [{ kind: 'call', text: 'unchanged()' }] },
    new: { outcome: or('responded 200'), effects: [{ kind: 'call', text: 'unchanged()' }] },
    differences: times({
      kind: 'value-lost',
      mechanical: true,
      where: or('db.save: due'),
      old: or('5'),
      new: 'undefined',
    }),
  };
  const artifacts = times({ sha256: HASH, url: or('https://acme.test/api.json') });
  return reportSchema.parse({
    ...{ verdict: 'FAIL', reason: or('1 site breaks.'), advisory: true, question: text, isolation: ['bubblewrap'] },
    spec: {
      id: 's1',
      revision: 1,
      digest: `sha256:${HASH}`,
      provider: 'acme',
      status: 'draft',
      from: '1',
      to: or('2'),
      artifacts,
    },
    ...{ sites: times(site), runs: times(run), uncertain: times(or('Payloads are synthetic.')), supply: [] },
  });
}

test('the terminal gets the verdict first, and of the effects only those that differ', () => {
  expect(renderReport(reportWith())).toMatchInlineSnapshot(`
    "FAIL  acme 1 → 2
    1 site breaks.
    Advisory: no person has verified this spec.

    Sites
      Order.due was removed.
        FAIL  app.ts:4  exposed from 2030-01-01
          save(order.due);

    What ran
      FAIL  app.ts#POST  webhook order.paid
        A value is lost.
                                 old            new
        outcome                  responded 200  responded 200
        value lost db.save: due  5              undefined
        Synthetic payload, one item in each list; acme 1.0.0 → 2.0.0
        Assumed: rows are found

    Not covered
      - Payloads are synthetic.

    Isolation  bubblewrap
    Spec       s1, revision 1, draft
    Digest     sha256:abababababababababababababababababababababababababababababababab
    Artifact   sha256:abababababababababababababababababababababababababababababababab"
  `);
});

test('values too wide for columns stand one under the other', () => {
  expect(renderReport(reportWith('x'.repeat(60)))).toMatch(/\n +old {2}x{60}\n +new {2}undefined\n/);
});

test('Markdown has the same parts', () => {
  expect(reportMarkdown(reportWith())).toMatchInlineSnapshot(`
    "## FAIL: acme 1 → 2

    1 site breaks.

    > Advisory: no person has verified this spec.

    ### Sites

    \`Order.due\` was removed.

    | Verdict | Where | Code | Note |
    | --- | --- | --- | --- |
    | FAIL | \`app.ts:4\` | \`save(order.due);\` | exposed from 2030-01-01 |

    ### What ran

    **FAIL** \`app.ts#POST\`, webhook order.paid. A value is lost.

    |  | Old | New |
    | --- | --- | --- |
    | outcome | \`responded 200\` | \`responded 200\` |
    | value lost \`db.save: due\` | \`5\` | \`undefined\` |

    - Synthetic payload, one item in each list; acme 1.0.0 → 2.0.0
    - Assumed: rows are found

    ### Not covered

    - Payloads are synthetic.

    <details><summary>Provenance</summary>

    - Isolation: \`bubblewrap\`
    - Spec: \`s1, revision 1, draft\`
    - Digest: \`sha256:abababababababababababababababababababababababababababababababab\`
    - Artifact: \`sha256:abababababababababababababababababababababababababababababababab\` from \`https://acme.test/api.json\`

    </details>"
  `);
});

test.each([
  '<img src=x> [a](https://x.test) ![b](c) **d** https://x.test www.x.test',
  'a | b \\| c `d|<b>e</b>` ``` \n\n# heading\n</details>',
  '` <i>a</i> `` <i>b</i>',
])("others' text stays text in Markdown: %s", (text) => {
  const tags = (report) => {
    const html = new MarkdownIt({ html: true, linkify: true }).render(reportMarkdown(report));
    return html.match(/<\/?\w+/g).filter((tag) => !tag.endsWith('code'));
  };
  expect(tags(reportWith(text))).toEqual(tags(reportWith('plain')));
});

test("others' text can neither drive the terminal nor add a line", () => {
  const output = renderReport(reportWith('a\u001b[2J\u202e\r\nPASS'));
  expect(output).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(output).not.toMatch(/^\s*PASS/m);
});

test('a report in another script fits in the bytes of a check run', () => {
  const markdown = reportMarkdown(reportWith('請求書'.repeat(600), { copies: 40 }));
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_535);
  expect(markdown).toContain(HASH);
});

test('blocks are kept whole, by their bytes', () => {
  const wide = 'é'.repeat(20_000);
  expect(fitted([wide, wide, 'small'], 'end')).toBe(`${wide}\n\nsmall\n\nend\n\n… and the rest in the JSON report`);
});

test('a huge report fits in a GitHub comment, and says what it left out', () => {
  const markdown = reportMarkdown(reportWith('`'.repeat(5000), { copies: 40 }));
  expect(markdown.length).toBeLessThan(65_535);
  expect(markdown).toContain('… and 10 more sites in the JSON report');
  expect(markdown).toContain(HASH);
});
