// One description of an `Order`, written as an OpenAPI document, as TypeScript declarations and as Python classes.
//
// A type is 'string', 'number', `[item]`, an object of fields, or one of the forms below. A field whose name ends in
// "?" may be absent.
import * as openapi from '../openapi/documents.ts';
import * as typescript from '../sdk/packages.ts';
import * as python from '../sdk/python/packages.ts';

export const named = (name, fields) => ({ $name: name, $fields: fields });
export const either = (...types) => ({ $either: types });
export const deprecated = (type, notice) => ({ $type: type, $notice: notice });

/** Gives the text or schema of each object by its name. An object with no name is named after its path. */
function declare(order, dialect) {
  const declared = {};
  const write = (type, path) => {
    if (typeof type === 'string') return dialect.scalar(type);
    if (Array.isArray(type)) return dialect.list(write(type[0], path));
    if (type.$either) return dialect.union(type.$either.map((option, index) => write(option, path + index)));
    const name = type.$name ?? path;
    const fields = Object.entries<{ $type?; $notice? }>(type.$fields ?? type).map(([key, field]) => ({
      name: key.replace('?', ''),
      optional: key.endsWith('?'),
      type: write(field.$type ?? field, `${name}_${key.replace('?', '')}`),
      notice: field.$notice,
    }));
    declared[name] = dialect.object(name, fields);
    return dialect.reference(name);
  };
  write({ number: 'number', ...order }, 'Order');
  return declared;
}

const OPENAPI = {
  scalar: (type) => ({ type }),
  list: openapi.list,
  union: (anyOf) => ({ anyOf }),
  reference: openapi.ref,
  object: (_, fields) =>
    openapi.object(
      Object.fromEntries(
        fields.map(({ name, type, notice }) => [
          name,
          { ...type, ...(notice && { deprecated: true, description: notice }) },
        ]),
      ),
      { required: fields.filter(({ optional }) => !optional).map(({ name }) => name) },
    ),
};

const TYPESCRIPT = {
  scalar: (type) => type,
  list: (item) => `Array<${item}>`,
  union: (options) => options.join(' | '),
  reference: (name) => name,
  object(name, fields) {
    const lines = fields.map(
      ({ name, optional, type, notice }) =>
        `${notice ? `/** @deprecated ${notice} */` : ''} ${name}${optional ? '?' : ''}: ${type};`,
    );
    return `export interface ${name} {\n${lines.join('\n')}\n}`;
  },
};

const PYTHON = {
  scalar: (type) => (type === 'string' ? 'str' : 'int'),
  list: (item) => `list[${item}]`,
  union: (options) => options.join(' | '),
  reference: (name) => name,
  object(name, fields) {
    const lines = fields.flatMap(({ name, optional, type, notice }) => [
      `    ${name}: ${type}${optional ? ' | None' : ''}`,
      ...(notice ? [`    """Deprecated: ${notice}"""`] : []),
    ]);
    return `class ${name}:\n${lines.join('\n')}\n`;
  },
};

const document = (order) => openapi.receiving(openapi.ref('Order'), declare(order, OPENAPI));
const declarations = (order) =>
  [...Object.values(declare(order, TYPESCRIPT)), 'export declare class Acme { get(): Promise<Order> }'].join('\n');
const classes = (order) =>
  [...Object.values(declare(order, PYTHON)), 'class Acme:\n    def get(self) -> Order: ...\n'].join('\n');

/** Each gives the changes between two versions of an `Order`. */
export const DIFFERS = {
  OpenAPI: (old, next) => openapi.changesBetween(document(old), document(next)),
  npm: async (old, next) => (await typescript.compared(declarations(old), declarations(next))).changes,
  PyPI: (old, next) => python.changesBetween(classes(old), classes(next)),
};
