import { expect, it } from 'vitest';
import { changesBetween } from './packages.ts';

const sdk = ({ plan = '', item = '', params = '' }) => `
  class Item:
      id: str
      ${item}
  class Plan:
      items: list[Item]
      ${plan}
  class Params(TypedDict):
      name: str
      ${params}
  class Plans:
      def create(self, **params: Unpack[Params]) -> Plan:
          return self._post("/plans")
  class Client:
      plans: Plans`;

it('finds a field that moved, and cites its line', async () => {
  expect(await changesBetween(sdk({ plan: 'period_end: int' }), sdk({ item: 'period_end: int' }))).toMatchObject([
    {
      severity: 'breaking',
      layer: 'wire',
      target: { kind: 'property', owners: ['acme.Plan'], name: 'period_end' },
      replacement: { path: 'items[].period_end', cardinality: 'many' },
      evidence: [{ pointer: 'acme/__init__.py:6' }, {}],
    },
  ]);
});

it('breaks on a new required key of **params, and not on an optional one', async () => {
  expect(await changesBetween(sdk({}), sdk({ params: 'tax: int' }))).toMatchObject([
    { severity: 'breaking', target: { name: 'tax' } },
  ]);
  expect(await changesBetween(sdk({}), sdk({ params: 'tax: NotRequired[int]' }))).toEqual([]);
});

it('sees no change when code moves between private modules or is spelled anew', async () => {
  const old = {
    'acme/__init__.py': 'from ._a import find',
    'acme/_a.py': 'def find(ids: List[str], n: Optional[int] = None) -> str: ...',
  };
  const next = {
    'acme/__init__.py': 'from ._b import *',
    'acme/_b.py': `
      __all__ = ["find"]
      class Seq(Protocol[T]):
          def __iter__(self): ...
          def __getitem__(self, index): ...
      def find(ids: Seq[str], n: "int | None" = None) -> str: ...`,
  };
  expect(await changesBetween(old, next)).toEqual([]);
});

it('does not call a name removed that only left __all__', async () => {
  const files = (all) => ({ 'acme/__init__.py': '', 'acme/tools.py': `__all__ = ${all}\ndef a(): ...\ndef b(): ...` });
  expect(await changesBetween(files('["a", "b"]'), files('["a"]'))).toEqual([]);
});

it('calls a class removed that became a stub', async () => {
  const next = 'class _Gone:\n  def __call__(self):\n    raise Removed()\nChat = _Gone()';
  expect(await changesBetween('class Chat:\n  def create(self): ...', next)).toMatchObject([
    { severity: 'breaking', action: 'removed', target: { kind: 'symbol', module: 'acme', name: 'Chat' } },
  ]);
});

it('reports a higher requires-python', async () => {
  const files = (range) => ({
    'acme/__init__.py': 'x = 1',
    'acme-1.dist-info/METADATA': `Requires-Python: ${range}\n`,
  });
  expect(await changesBetween(files('>=3.8'), files('>=3.10'))).toMatchObject([{ before: '>=3.8', after: '>=3.10' }]);
});

it('takes a new constant of an enum for a new value, not for a new field', async () => {
  const sdk = (more) =>
    `class Mode(str, Enum):\n  A = "a"\n  ${more}\nclass Runs:\n  def start(self, mode: Mode) -> None:\n    self._post("/runs")`;
  expect(await changesBetween(sdk(''), sdk('B = "b"'))).toEqual([]);
  const targets = (await changesBetween(sdk('B = "b"'), sdk(''))).map(({ target }) => `${target.kind} ${target.name}`);
  expect(targets.sort()).toEqual(['symbol B', 'value b']);
});

it('lets **kwargs take over a named parameter', async () => {
  expect(await changesBetween('def run(*, size: int = 1): ...', 'def run(**options): ...')).toEqual([]);
});

it.each([
  ['a call that became asynchronous', 'def send() -> str: ...', 'async def send() -> str: ...', ['call-became-async']],
  ['a call that no longer is', 'async def send() -> str: ...', 'def send() -> str: ...', ['call-became-sync']],
  ['a coroutine that is spelt anew', 'async def send() -> str: ...', 'def send() -> Awaitable[str]: ...', []],
  ['a default that changed', 'def send(model="a"): ...', 'def send(model="b"): ...', ['request-default-changed']],
  [
    'a parameter put between others',
    'class Box:\n  def __init__(self, id, note=""): ...',
    'class Box:\n  def __init__(self, id, town="", note=""): ...',
    ['parameter-reordered'],
  ],
  [
    'a parameter that is now a key of **kwargs',
    'def send(text, to): ...',
    'class Keys(TypedDict):\n  to: NotRequired[str]\ndef send(text, **kwargs: Unpack[Keys]): ...',
    ['parameter-reordered'],
  ],
  ['a constant that is now looked up', 'LIMIT = 20', 'ROWS = {"a": 20}\nLIMIT = ROWS["a"]', []],
  [
    'a constant that is now final',
    'class Chat:\n  KIND: ClassVar[str] = "a"',
    'class Chat:\n  KIND: Final[str] = "a"',
    [],
  ],
])('compares %s', async (_, old, next, rules) => {
  expect((await changesBetween(old, next)).map(({ rule }) => rule)).toEqual(rules);
});
