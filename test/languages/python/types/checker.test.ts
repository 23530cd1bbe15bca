import { expect, test } from 'vitest';
import { compareWith } from './upgrade.ts';

const OLD = {
  'acme/__init__.py': 'def send(text, thumb_url=None):\n  """Sends a text."""\n  post(text)',
  'acme/errors.py': 'class Failure(Exception): pass',
};
const NEW = {
  'acme/__init__.py':
    'from ._errors import Failure\n\n@deprecated("Use post.")\ndef send(\n  text, thumbnail_url=None\n):\n  post(text)',
  'acme/_errors.py': 'class Failure(Exception): pass',
  'acme/errors.py': '',
};
const APP = 'import acme\nfrom acme.errors import Failure\nacme.never_was()\nacme.send("é", thumb_url="u")\n';

test('a break has its place, its name and what may take its place', async () => {
  expect(await (await compareWith(OLD, NEW, APP)).check()).toEqual({
    checked: ['app.py'],
    unchecked: [],
    breaks: [
      {
        file: 'app.py',
        line: 2,
        column: 25,
        name: 'Failure',
        message: 'In acme 2.0.0, the module `acme.errors` has no `Failure`.',
        suggestions: ['acme.Failure'],
      },
      {
        file: 'app.py',
        line: 4,
        column: 16,
        name: 'thumb_url',
        message: 'In acme 2.0.0, `send` does not take the keyword `thumb_url`.',
        suggestions: ['thumbnail_url'],
      },
    ],
  });
});

test.each([
  ['CRLF', APP.replaceAll('\n', '\r\n')],
  ['CR', APP.replaceAll('\n', '\r')],
])('lines that end in %s give the same places', async (_, text) => {
  const { breaks } = await (await compareWith(OLD, NEW, text)).check();
  expect(breaks.map(({ line, column }) => [line, column])).toEqual([
    [2, 25],
    [4, 16],
  ]);
});

test('a patch is judged by the errors that it leaves or adds, wherever it moves the lines', async () => {
  const comparison = await compareWith(OLD, NEW, APP);
  const namesAfter = async (text: string) =>
    (await comparison.check(new Map([['app.py', `import os\n${text}`]]))).breaks.map(
      ({ name, line }) => `${name} ${line}`,
    );
  const imported = APP.replace('acme.errors', 'acme');
  expect(await namesAfter(imported)).toEqual(['thumb_url 5']);
  expect(await namesAfter(imported.replace('thumb_url', 'thumbnail_url'))).toEqual([]);
  expect(await namesAfter(imported.replace('thumb_url', 'thumb'))).toEqual(['thumb 5']);
});

test('the declarations at a place come from both releases', async () => {
  const comparison = await compareWith(OLD, NEW, APP);
  expect(await comparison.declarationsAt({ file: 'app.py', line: 4, column: 16 })).toEqual({
    old: { text: 'def send(text, thumb_url=None):', pointer: 'acme/__init__.py:1', documentation: 'Sends a text.' },
    new: { text: 'def send(\n  text, thumbnail_url=None\n):', pointer: 'acme/__init__.py:4', deprecated: 'Use post.' },
  });
});

test('code that cannot be read is named', async () => {
  const { unchecked } = await (await compareWith(OLD, NEW, 'import acme\ndef (:\n')).check();
  expect(unchecked).toEqual(['Part of app.py is not valid Python, and was not checked against the new release.']);
});

test('a release with no code of its own is not taken for one that has lost everything', async () => {
  await expect(compareWith(OLD, { 'PKG-INFO': 'Name: acme' }, APP)).rejects.toThrow('no Python code of its own');
});
