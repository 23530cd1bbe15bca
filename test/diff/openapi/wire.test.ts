// Changes whose meaning on the wire is not that of their spelling.
import { describe, expect, it } from 'vitest';
import { withVersionForm } from '../../../diff/openapi/api-version.ts';
import { headwater } from '../../support/cli.ts';
import { temporaryFolder } from '../../support/folders.ts';
import {
  changesBetween,
  compare,
  integer,
  list,
  object,
  receiving,
  ref,
  sending,
  string,
  withOperation,
} from './documents.ts';

/** The changes that are not merely `info`. */
const alarms = async (old, next) =>
  (await changesBetween(old, next))
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, rule, target }) => [severity, rule, target.name].filter(Boolean).join(' '));
const taking = (...parameters) => withOperation({ parameters });

describe('a header parameter named Authorization', () => {
  const header = { name: 'authorization', in: 'header', required: true, schema: string };

  it('is ignored, whether it comes or goes', async () => {
    expect(await changesBetween(taking(header), taking())).toEqual([]);
    expect(await changesBetween(taking(), taking(header))).toEqual([]);
  });

  it('may become a security scheme', async () => {
    const components = { securitySchemes: { key: { type: 'http', scheme: 'bearer' } } };
    const secured = withOperation({ security: [{ key: [] }] }, {}, { components });
    expect(await alarms(taking(header), secured)).toEqual([]);
    expect(await alarms(taking(), secured)).toHaveLength(1);
  });
});

describe('an object in a query', () => {
  const query = (name, schema = string, rest = {}) => ({ name, in: 'query', schema, ...rest });
  const range = object({ after: string, before: string });
  const flat = taking(query('after'), query('before'));

  it('is the same as a parameter for each member', async () => {
    expect(await changesBetween(flat, taking(query('range', range)))).toEqual([]);
    expect(await changesBetween(taking(query('range', range)), flat)).toEqual([]);
    expect(await changesBetween(taking(query('range', range)), taking(query('period', range)))).toEqual([]);
    const deep = taking(query('range', range, { style: 'deepObject' }));
    expect(await changesBetween(taking(query('range[after]'), query('range[before]')), deep)).toEqual([]);
  });

  it('loses the parameters that it has no member for', async () => {
    expect(await alarms(flat, taking(query('range', object({ after: string }))))).toEqual([
      expect.stringMatching(/^breaking .*removed before$/),
    ]);
  });

  it('is one parameter unless it is exploded', async () => {
    expect(await alarms(flat, taking(query('range', range, { explode: false })))).toHaveLength(2);
  });
});

describe('the schema `false`', () => {
  it('as items, leaves a list no room', async () => {
    expect(await alarms(sending(list(string)), sending(list(false)))).toEqual(['risky request-constraint-added']);
    expect(await alarms(sending(list(false)), sending(list(string)))).toEqual([]);
  });

  it('as a property, removes it', async () => {
    const [old, next] = [string, false].map((note) => receiving(object({ id: string, note })));
    expect(await alarms(old, next)).toEqual(['breaking response-property-removed note']);
  });
});

describe('a part of a form', () => {
  const uploading = (encoding) => {
    const schema = object({ file: string, label: object({ text: string }) });
    return withOperation({ requestBody: { content: { 'multipart/form-data': { schema, encoding } } } });
  };
  const file = (contentType) => ({ file: { contentType } });

  it.each([
    [file('image/png, image/gif'), file('image/png'), ['breaking request-media-type-removed file']],
    [file('image/png'), file('image/*'), []],
    [file('image/png'), undefined, []],
    [undefined, file('image/png'), ['risky request-constraint-added file']],
    [undefined, { label: { contentType: 'application/json; charset=utf-8' } }, []],
    [undefined, { label: { contentType: 'text/csv' } }, ['breaking request-media-type-removed label']],
    [{ label: { style: 'deepObject' } }, { label: { style: 'form' } }, [expect.stringMatching(/style-changed label/)]],
  ])('from %j to %j', async (old, next, expected) => {
    expect(await alarms(uploading(old), uploading(next))).toEqual(expected);
  });
});

describe('alternatives of a request', () => {
  it.each(['oneOf', 'anyOf'])('one that leaves %s is removed, though another has its fields', async (keyword) => {
    const schemas = { Letter: object({ to: string }), Parcel: object({ to: string, weight: integer }), Code: string };
    const offering = (...names) => sending({ [keyword]: names.map(ref) }, schemas);
    const changes = await changesBetween(offering('Letter', 'Parcel', 'Code'), offering('Parcel', 'Code'));
    expect(changes).toMatchObject([{ severity: 'breaking', summary: expect.stringContaining('`Letter`') }]);
  });

  const contact = sending(object({ kind: string, email: string, phone: string }));
  const by = (name, rest = {}) => object({ kind: string, [name]: string, ...rest });

  it('an object that is split refuses what fits two of them', async () => {
    const ways = [by('email'), by('phone')];
    expect(await alarms(contact, sending({ oneOf: ways }))).toEqual(['risky request-constraint-added']);
    expect(await alarms(sending({ anyOf: ways }), sending({ oneOf: ways }))).toEqual([
      'risky request-constraint-added',
    ]);
    expect(await alarms(contact, sending({ anyOf: ways }))).toEqual([]);
  });

  it('nothing fits two that differ in a required constant', async () => {
    const ways = ['email', 'phone'].map((name) => ({ ...by(name, { kind: { const: name } }), required: ['kind'] }));
    expect(await alarms(sending({ anyOf: ways }), sending({ oneOf: ways }))).toEqual([]);
  });
});

describe('a keyword that is mistyped', () => {
  const taking = (place, type = 'string') =>
    withOperation({ parameters: [{ name: 'q', in: place, schema: { type } }] });

  it('is read in any letter case', async () => {
    expect(await changesBetween(taking('query'), taking(' Query', 'String'))).toEqual([]);
    expect(await alarms(taking('QUERY'), withOperation({}))).toHaveLength(1);
  });

  it('does not make its parameter count as removed', async () => {
    expect(await changesBetween(taking('query'), taking('qurey'))).toEqual([]);
    expect(await changesBetween(taking('qurey'), taking('query'))).toEqual([]);
  });

  it('does not hide what happens to the other parameters', async () => {
    const beside = (name) =>
      withOperation({
        parameters: [
          { name: 'q', in: 'form' },
          { name, in: 'query', required: true },
        ],
      });
    const rules = (await changesBetween(beside('page'), beside('cursor'))).map(({ rule }) => rule);
    expect(rules.sort()).toEqual(['request-parameter-removed', 'request-required-parameter-added']);
  });
});

describe('YAML that is cut short', () => {
  const resources = ['Van', 'Stop'];
  const whole = [
    'openapi: 3.1.0',
    'info: { title: Routes, version: "1" }',
    'paths:',
    ...resources.flatMap((name) => [
      `  /${name}:`,
      `    get: { responses: { "200": { content: { text/json: { schema: { $ref: "#/components/schemas/${name}" } } } } } }`,
    ]),
    'components:',
    '  schemas:',
    ...resources.flatMap((name) => [
      `    ${name}:`,
      '      properties:',
      ...['id', 'seats'].flatMap((field) => [`        ${field}${name}:`, '          type: integer']),
    ]),
    '',
  ].join('\n');
  const upTo = (text) => whole.slice(0, whole.indexOf(text));

  it.each([
    ['between two paths', upTo('  /Stop')],
    ['inside a schema before the last', upTo('        seatsVan')],
    ['inside its last word', whole.slice(0, -4)],
    ['inside its last key', whole.slice(0, whole.lastIndexOf('pe: integer'))],
    ['after a key', whole.slice(0, whole.lastIndexOf('          type'))],
  ])('is refused %s', async (_, cut) => {
    await expect(compare(whole, cut)).rejects.toThrow(/looks truncated/);
  });

  const ending = (...lines) => `${whole}${lines.join('\n')}\n`;

  it('is refused after a whole line, where unrelated things are gone at two depths', async () => {
    const old = ending('    Depot:', '      type: string');
    await expect(compare(old, upTo('        seatsStop'))).rejects.toThrow(/the same up to its last line/);
  });

  it('is not seen where an operation goes with the path after it', async () => {
    const head = whole.slice(0, whole.indexOf('paths:'));
    const operation = (method) => `    ${method}: { responses: { "204": { description: Done } } }\n`;
    const next = `${head}paths:\n  /vans:\n${operation('get')}`;
    const old = `${next}${operation('delete')}  /vans/restore:\n${operation('post')}`;
    expect((await changesBetween(old, next)).map(({ rule }) => rule)).toEqual([
      'operation-removed',
      'operation-removed',
    ]);
  });

  it.each([
    ['its place in `required`', ending('      required: [seatsStop]')],
    [
      'the schema that it refers to',
      ending('    Seats: { type: integer }').replace(
        /type: integer\n(?= +Seats:)/,
        '$ref: "#/components/schemas/Seats"\n',
      ),
    ],
  ])('is not seen where the last property goes with %s', async (_, old) => {
    expect(await alarms(old, upTo('        seatsStop'))).toEqual(['breaking response-property-removed seatsStop']);
  });

  it('is not seen in an edit of the last schema', async () => {
    expect(await alarms(whole, upTo('        seatsStop'))).toEqual(['breaking response-property-removed seatsStop']);
    expect(await alarms(whole, whole.replace(/integer\n$/, 'string\n'))).toHaveLength(1);
  });
});

describe("the form of a provider's versions", () => {
  it.each([
    ['#.#', '3.9', '3.10', { from: '3.9', to: '3.10' }],
    ['#.#', '3.9.1', '3.9.2', undefined],
    ['#.#', '2030-01-01', '2030-02-01', undefined],
    ['##', '99', '100', { from: '99', to: '100' }],
    ['v##.#', '20.0', 'v21.0', { from: 'v20.0', to: 'v21.0' }],
    ['####-##', '2030-01', '2030-04', { from: '2030-01', to: '2030-04' }],
    ['####-##-##', '2030-01-01.ash', '2030-06-01.elm', { from: '2030-01-01.ash', to: '2030-06-01.elm' }],
    ['####-##-##', '2030-01-01_1.5', '2030-01-01_1.6', undefined],
    ['####-##-##', '1.0.0', '2.0.0', undefined],
  ])('%s: %s to %s', (form, from, to, step) => {
    expect(withVersionForm({ apiVersion: { from, to } }, [from, to], form).apiVersion).toEqual(step);
  });

  it('comes from the catalog in `diff`', async () => {
    const document = (version) => JSON.stringify({ ...sending(string), info: { title: 'Intercom API', version } });
    const cwd = temporaryFolder({ 'a.json': document('2.15'), 'b.json': document('2.16') });
    const { json } = await headwater(['diff', 'a.json', 'b.json', '--json'], { cwd });
    expect(json.appliesTo.apiVersion).toEqual({ from: '2.15', to: '2.16' });
  });
});
