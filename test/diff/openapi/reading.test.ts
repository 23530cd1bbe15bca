import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import {
  api,
  changesBetween,
  compare,
  integer,
  load,
  object,
  receiving,
  ref,
  returning,
  rulesBetween,
  string,
} from './documents.ts';

const order = object({ id: string, total: integer });
const yamlWith = (schema, version = '1') => `openapi: 3.0.3
info: { title: Shop, version: ${version} }
paths:
  /orders:
    post:
      responses:
        200:
          content:
            application/json:
              schema:
                ${schema.replaceAll('\n', '\n                ')}
`;

describe('an imperfect document', () => {
  it('with a dangling $ref is compared where it can be, with a warning', async () => {
    const old = receiving(object({ order: ref('Order'), note: string }), { Order: order });
    const { changes, warnings } = await compare(old, receiving(object({ order: ref('Gone') })));
    expect(changes).toMatchObject([{ target: { name: 'note' } }]);
    expect(warnings).toEqual([expect.stringMatching(/new document has 1 dangling \$ref.*Gone/)]);
  });

  it.each([
    ['path', { '/orders': { $ref: '#/gone' } }],
    ['operation', { '/orders': { post: { $ref: '#/gone' } } }],
    ['response', { '/orders': { post: { responses: { 200: { $ref: '#/gone' } } } } }],
    ['base schema', { '/orders': { post: returning({ allOf: [ref('Gone'), object({ id: string })] }) } }],
  ])('has not lost what lies behind a dangling %s', async (_name, paths) => {
    expect(await changesBetween(receiving(order), api(paths))).toEqual([]);
  });

  it('with a duplicate key keeps the last, with a warning', async () => {
    const { changes, warnings } = await compare(receiving(string), yamlWith('type: integer\ntype: string'));
    expect(changes).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining('duplicate key at line 12')]);
  });

  it('with a duplicate key in JSON is warned of, unless it only looks like one', async () => {
    const text = (paths) => `{"openapi": "3.0.3", "info": {"title": ":\\"a\\": {"},\n"paths": {${paths}}}`;
    expect((await load(text('"/a": {},\n"/a" : {}'))).warnings).toEqual([expect.stringContaining('key at line 3')]);
    expect((await load(text('"/a": {"get": {}}, "/b": {"get": {}}'))).warnings).toEqual([]);
  });

  it('with merge keys has what they merge', async () => {
    const merged = yamlWith('properties:\n  id: &text { type: string }\n  total: { <<: *text, type: integer }');
    expect(await changesBetween(receiving(order), merged)).toEqual([]);
  });

  it('with an unquoted 1.10 or a date keeps its text', async () => {
    expect((await load(yamlWith('{}', '1.10'))).version).toBe('1.10');
    expect((await load(yamlWith('{}', '2024-01-01'))).version).toBe('2024-01-01');
    const versions = (values) => receiving({ ...string, enum: values });
    expect(
      await rulesBetween(versions(['1.1', '1.10', 'no']), yamlWith('{ type: string, enum: [1.1, 1.10, no] }')),
    ).toEqual([]);
    const numbers = receiving({ type: 'number', maximum: 1.5, default: 1 });
    expect(await rulesBetween(numbers, yamlWith('{ type: number, maximum: 1.50, default: 1.0 }'))).toEqual([]);
  });

  it('reads the same with a byte order mark and Windows line ends', async () => {
    for (const text of [dump(receiving(order)), JSON.stringify(receiving(order), null, 2)]) {
      expect(await changesBetween(receiving(order), `\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual([]);
    }
  });

  it('follows anchors and escaped pointers', async () => {
    const schemas = {
      'a/b c': object({ id: { $ref: '#text' }, total: integer }),
      Text: { $anchor: 'text', ...string },
    };
    const { changes, warnings } = await compare(receiving(order), receiving(ref('a~1b%20c'), schemas));
    expect([changes, warnings]).toEqual([[], []]);
  });
});

describe('bad input is refused with its cause', () => {
  const names = [...'abcdefgh'];
  const large = api(
    Object.fromEntries(names.map((name) => [`/${name}`, { get: { summary: name, ...returning(ref(name)) } }])),
    Object.fromEntries(names.map((name) => [name, { ...order }])),
  );
  const text = dump(large, { noRefs: true });
  const inline = dump({ openapi: '3.0.3', paths: large.paths }).replace(/\$ref: .*/g, 'type: string');
  it('YAML that is the old document cut short', async () => {
    const old = dump({ components: large.components, ...large }, { noRefs: true });
    await expect(compare(old, old.slice(0, old.indexOf('/e:')).trimEnd())).rejects.toThrow(/last line is unfinished/);
    await expect(
      compare(old, old.slice(0, old.lastIndexOf('schema:', old.indexOf('/e:'))).replace(/ +$/, '')),
    ).rejects.toThrow(/breaks off inside \/d/);
    expect(await changesBetween(old, old.slice(0, old.indexOf('  /e:')))).toHaveLength(4);
    expect(await changesBetween(old, old.trimEnd())).toEqual([]);
  });

  it('a schema with too many bases', async () => {
    const chain = Object.fromEntries(
      Array.from({ length: 600 }, (_, index) => [index, { allOf: [ref((index + 1) % 600)] }]),
    );
    await expect(compare(receiving(order), receiving(ref(0), chain))).rejects.toThrow(/limit of 500/);
  });

  const bomb = Array.from({ length: 30 }, (_, level) => `x${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);

  it.each([
    ['an empty file', ' \n', /it is empty/],
    ['an error page', '\n<!DOCTYPE html><title>502</title>', /HTML/],
    ['plain text', 'Not Found', /plain text/],
    ['other JSON', { message: 'Not Found' }, /no `openapi` or `swagger` field/],
    ['a version to come', { openapi: '4.0.0', paths: {} }, /version 4.0.0/],
    ['truncated JSON', JSON.stringify(large).slice(0, 200), /truncated or is not valid JSON/],
    ['YAML cut before its paths', text.slice(0, text.indexOf('paths:')), /truncated.*no `paths`/],
    ['YAML cut before its components', text.slice(0, text.indexOf('components:')), /truncated.*8 of its 8 \$refs/],
    ['YAML cut inside an operation', inline.slice(0, inline.lastIndexOf('responses:')), /truncated.*responses of \/h/],
    ['a Markdown fence', '```yaml\nopenapi: 3.0.0\n```\n', /Remove the Markdown fence \(```\) around it\.$/],
    ['a non-breaking space', 'openapi:\u00a03.0.0\npaths: {}\n', /Line 1 has a non-breaking space/],
    ['JSON with a comment', '// Exported\n{\n  "openapi": "3.0.0"\n}', /starts with a comment/],
    ['broken YAML', 'openapi: 3.0.0\npaths: [\n', /not valid YAML \(.* at line 3\)/],
    ['deep JSON', `${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`, /nested deeper than the limit of 200/],
    ['deep YAML', `a: ${'['.repeat(50_000)}`, /nested deeper than the limit of 200/],
    ['an alias that holds itself', 'a: &a\n  b: *a', /nested deeper/],
    ['an alias bomb', ['x0: &a0 [1]', ...bomb].join('\n'), /aliases expand past the limit/],
  ])('%s', async (_name, document, cause) => {
    await expect(load(document)).rejects.toMatchObject({ kind: 'input', message: expect.stringMatching(cause) });
  });
});
