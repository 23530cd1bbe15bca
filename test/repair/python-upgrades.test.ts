import { expect, test } from 'vitest';
import { findFixes } from '../../repair/types/rounds.ts';
import { compareWith } from '../languages/python/types/upgrade.ts';

const OLD = {
  'acme/__init__.py': `
    from typing_extensions import deprecated
    from acme import errors
    class Note:
        title: str
    class Client:
        def __init__(self, apikey=None, timeout=None): self.key = (apikey, timeout)
        def embed(self, texts, model=None): return texts
        def get_note(self, id) -> dict: return {}
        def whoami(self) -> str: return ""
        def latest(self) -> Note: return Note()
        def notes(self) -> list[Note]: return []
        @deprecated("Use embed instead.")
        def embed_stream(self, texts): return texts
    class Chat:
        def create(self): return 1
  `,
  'acme/errors.py': 'class Refused(Exception): pass\n',
  'acme/v3/__init__.py': '',
  'acme/v3/users.py': 'class Users:\n    def all(self): return []\n',
};

const NEW = {
  'acme/__init__.py': `
    from acme._errors import Refused
    class Note:
        title: str
    class Answer:
        data: Note
        status: int
    class Page:
        results: list[Note]
        cursor: str
    class Client:
        def __init__(self, api_key=None, timeout_ms=None): self.key = (api_key, timeout_ms)
        def embed(self, *, texts, model=None): return texts
        def retrieve_note(self, id) -> Note: return Note()
        async def whoami(self) -> str: return ""
        def latest(self) -> Answer: return Answer()
        def notes(self) -> Page: return Page()
  `,
  'acme/_errors.py': 'class Refused(Exception): pass\n',
  'acme/users.py': 'class Users:\n    def all(self): return []\n',
  'acme/types.py': 'class Chat:\n    id: str\n',
};

async function fixed(text) {
  const comparison = await compareWith(OLD, NEW, text);
  const source = { paths: ['app.py'], read: () => text };
  const { texts } = await findFixes({
    comparison,
    source,
    earlier: new Map(),
    successorsOf: () => [],
    mayFix: () => true,
  });
  return texts.get('app.py') ?? text;
}

const calling = (body, head = 'def') => `import acme\n\n${head} run(docs):\n    ${body}\n`;

test.each([
  ['from acme.v3.users import Users as U\n', 'from acme.users import Users as U\n'],
  ['from acme.errors import Refused\n', 'from acme import Refused\n'],
  [calling('raise acme.errors.Refused()'), calling('raise acme.Refused()')],
  [calling('return acme.Client().latest().title'), calling('return acme.Client().latest().data.title')],
  [
    calling('return [n.title for n in acme.Client().notes()]'),
    calling('return [n.title for n in acme.Client().notes().results]'),
  ],
  [calling('return acme.Client().notes()[0].title'), calling('return acme.Client().notes().results[0].title')],
  [calling('acme.Client(apikey=docs)'), calling('acme.Client(api_key=docs)')],
  [calling('acme.Client().embed(docs, model="m")'), calling('acme.Client().embed(texts=docs, model="m")')],
  [calling('return acme.Client().get_note(1)["title"]'), calling('return acme.Client().retrieve_note(1).title')],
  [
    calling('return acme.Client().whoami().upper()', 'async def'),
    calling('return (await acme.Client().whoami()).upper()', 'async def'),
  ],
])('%s is repaired', async (before, after) => {
  expect(await fixed(before)).toBe(after);
});

test.each([
  ['a keyword with another unit', calling('acme.Client(timeout=5)')],
  ['a method whose successor must be asked to stream', calling('acme.Client().embed_stream(texts=docs)')],
  ['a namesake that is another thing', 'from acme import Chat\n'],
  ['a call in a function that cannot wait', calling('return acme.Client().whoami().upper()')],
])('%s is left alone', async (_, text) => {
  expect(await fixed(text)).toBe(text);
});
