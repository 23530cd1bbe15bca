import { expect, test } from 'vitest';
import { UnparsedCode } from '../../languages/unparsed-code.ts';

test("a notebook is searched in its code cells alone, on the file's own lines", () => {
  const cells = [
    { cell_type: 'markdown', id: 'a', source: ['About `token_count`\n'] },
    {
      cell_type: 'code',
      id: 'b',
      outputs: [{ text: ['token_count\n'] }],
      source: ['import acme\n', 'reply["token_count"]'],
    },
  ];
  const notebook = JSON.stringify({ cells, nbformat: 4 }, null, 1);
  const lines = new UnparsedCode('demo.ipynb', notebook).text.split('\n').map((line) => line.trim());
  expect(lines.filter(Boolean)).toEqual(['import acme', 'reply[ "token_count" ]']);
  expect(notebook.split('\n')[lines.indexOf('reply[ "token_count" ]')]).toContain('reply[');
});
