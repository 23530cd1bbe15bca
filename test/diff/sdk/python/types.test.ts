import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { operationIn } from '../../../../diff/sdk/python/body-text.ts';
import { parseExpression } from '../../../../diff/sdk/python/expression.ts';
import { graphOf, membersOf } from './packages.ts';

const optional = (type) => ({ union: [type, 'null'] });

describe('annotations', () => {
  it.each([
    ['Optional[str]', optional('string')],
    ['"int | None"', optional('number')],
    ['t.Union[str, t.List["Thing"]]', { union: ['string', { array: { ref: 'acme.Thing' } }] }],
    ['Maybe[bool]', optional('boolean')],
    [`"Literal['a', -1, True]"`, { union: [{ literal: 'a' }, { literal: -1 }, { literal: true }] }],
    ['dict[str, tuple[int, ...]]', { map: { array: 'number' } }],
    ['Annotated[float, Field(gt=lambda x: [1, 2])]', 'number'],
    ['Callable[[int], str]', 'unknown'],
    ['Optional[  # why\n    str,\n  ]', optional('string')],
  ])('reads %s', async (annotation, type) => {
    const code = `import typing as t\nfrom typing import Optional as Maybe\nclass Thing:\n  field: ${annotation}`;
    expect((await membersOf(code)).field.type).toEqual(type);
  });

  it('gives an expression for any text', () => {
    const tokens = fc.array(fc.constantFrom(...'[](){},|+=:*"\'a1. #\n'), { maxLength: 60 });
    fc.assert(
      fc.property(tokens, (parts) => typeof parseExpression(parts.join('')).kind === 'string'),
      { seed: 1, numRuns: 500 },
    );
    expect(parseExpression('['.repeat(50_000)).kind).toBe('list');
  });
});

describe('classes', () => {
  it('has fields, properties and attributes of __init__, its own and inherited', async () => {
    const members = await membersOf(`
      class _Base:
          def __init__(self, key: str):
              self.key = key
              self.part = Part()
              self._secret = key
          size: str
      class Part: ...
      class Thing(_Base):
          size: int
          str: str
          @cached_property
          def total(self) -> int: ...
          @property
          def name(self) -> str: ...
          @name.setter
          def name(self, value): ...`);
    const types = Object.fromEntries(Object.entries(members).map(([name, { type }]) => [name, type]));
    expect(types).toEqual({
      key: 'string',
      part: { ref: 'acme.Part' },
      size: 'number',
      str: 'string',
      total: 'number',
      name: 'string',
    });
  });

  it("resolves a diamond in Python's order", async () => {
    const code = 'class A:\n  x: str\nclass B(A): ...\nclass C(A):\n  x: int\nclass Thing(B, C): ...';
    expect((await membersOf(code)).x.type).toBe('number');
  });

  it('instantiates generics and Self, and ends on one that grows', async () => {
    const { types } = await graphOf({
      'acme/__init__.py': `
        T = TypeVar("T")
        class Base(Generic[T]):
            def __iter__(self) -> Iterator[T]: ...
            def again(self) -> Self: ...
            def grouped(self) -> "Base[Base[T]]": ...
        class Page[U](Base[U]):
            data: list[U]
        class Thing:
            class Line:
                amount: int
            class Status:
                Open = "open"
            lines: Page[Line]`,
    });
    const [page, line] = ['acme.Page<acme.Thing.Line>', { ref: 'acme.Thing.Line' }];
    expect(types['acme.Thing'].members).toEqual({
      Status: { type: { ref: 'typeof acme.Thing.Status' } },
      lines: { type: { ref: page } },
    });
    expect(types[page]).toMatchObject({ yields: line, members: { data: { type: { array: line } } } });
    expect(types[page].members.again.type.calls[0].returns).toEqual({ ref: page });
  });

  it('knows which keys of a TypedDict are required', async () => {
    const members = await membersOf(`
      _Keys = TypedDict("_Keys", {"from": str, "in": "NotRequired[int]"})
      class Thing(_Keys, total=False):
          a: int
          b: Annotated[Required[int], "doc"]`);
    expect(Object.keys(members).filter((name) => !members[name].optional)).toEqual(['from', 'b']);
    expect(Object.keys(members)).toHaveLength(4);
  });

  it("knows a model's defaults, and a dataclass's constructor", async () => {
    const { types } = await graphOf({
      'acme/__init__.py': `
        class Model(pydantic.BaseModel):
            a: int = Field(alias="A")
            b: int = Field(default=1)
            c: Optional[int]
            model_config = ConfigDict()
        @dataclass(frozen=True)
        class Record:
            a: int
            b: str = ""
            c: ClassVar[int] = 1`,
    });
    expect(Object.entries(types['acme.Model'].members).map(([name, member]) => `${name} ${!!member.optional}`)).toEqual(
      ['a false', 'b true', 'c true'],
    );
    expect(types['acme.Record'].constructs[0].parameters).toEqual([
      { name: 'a', type: 'number' },
      { name: 'b', type: 'string', optional: true },
    ]);
  });
});

describe('functions', () => {
  it('says how each parameter is passed, without sentinels', async () => {
    const { create } = await membersOf(`
      class _NotGiven: ...
      _NOT_GIVEN = _NotGiven()
      class Params(TypedDict): ...
      class Thing:
          async def create(self, a, /, b: int | None = None, *, c: str | _NotGiven = _NOT_GIVEN, **rest: Unpack[Params]) -> int: ...`);
    expect(create.type.calls[0].parameters).toEqual([
      { name: 'a', type: 'unknown' },
      { name: 'b', type: 'number', optional: true },
      { name: 'c', type: 'string', optional: true, passed: 'keyword' },
      { name: 'rest', type: { ref: 'acme.Params' }, optional: true, passed: 'keywords' },
    ]);
  });

  it("shows overloads, with their implementation's request", async () => {
    const { get } = await membersOf(`
      class Thing:
          @overload
          @staticmethod
          def get(id: str) -> str: ...
          @overload
          def get(self) -> int: ...
          def get(self, *args):
              return self._get(f"/things/{id}")`);
    expect(get.type.calls).toEqual([
      { parameters: [{ name: 'id', type: 'string' }], returns: 'string', operation: 'GET /things/{id}' },
      { parameters: [], returns: 'number', operation: 'GET /things/{id}' },
    ]);
  });

  it.each([
    ['self._request("post", "/v1/a/{id}".format(id=id))', 'POST /v1/a/{id}'],
    ['self._client.request(f"v1/a/{encode(id)}", method="DELETE")', 'DELETE /v1/a/{id}'],
    ['self._get_api_list("/a?beta=true")', 'GET /a'],
    ['headers.get("content/type")', undefined],
  ])('finds the request in %s', (body, operation) => {
    expect(operationIn(body)).toBe(operation);
  });

  it('finds deprecations in decorators, docstrings and warnings', async () => {
    const members = await membersOf(`
      class Thing:
          a: int
          """Deprecated: use \`z\`."""
          b: int
          """Replaces the deprecated \`a\`."""
          @typing_extensions.deprecated("Use " "z().")
          def c(self): ...
          def d(self):
              warnings.warn("Use z.", DeprecationWarning)
          @deprecated_kwarg("old")
          def e(self, old):
              if old:
                  warnings.warn("No more old.", DeprecationWarning)`);
    expect(Object.values(members).map(({ deprecated }) => deprecated)).toEqual([
      'Deprecated: use `z`.',
      undefined,
      'Use z().',
      'Use z.',
      undefined,
    ]);
  });
});
