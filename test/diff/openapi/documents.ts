import { compareOpenApi } from '../../../diff/openapi/compare.ts';
import { loadDocument } from '../../../diff/openapi/read/document.ts';

export const string = { type: 'string' };
export const integer = { type: 'integer' };
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
export const list = (items, rest = {}) => ({ type: 'array', items, ...rest });
export const json = (schema, rest = {}) => ({ content: { 'application/json': { schema } }, ...rest });
export const returning = (schema, rest = {}) => ({ responses: { 200: json(schema) }, ...rest });

export function api(paths, schemas = {}, rest = {}) {
  const components = { schemas, ...rest.components };
  return { openapi: '3.0.3', info: { title: 'Shop', version: '1' }, paths, ...rest, components };
}

/** One operation, `POST /orders`. */
export const withOperation = (operation, schemas = {}, rest = {}) =>
  api({ '/orders': { post: { responses: { 204: {} }, ...operation } } }, schemas, rest);
export const receiving = (schema, schemas = {}) => withOperation(returning(schema), schemas);
export const sending = (schema, schemas = {}) => withOperation({ requestBody: json(schema) }, schemas);

export const bytesOf = (content) => Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));

export function load(document, parts = {}) {
  const files = Object.entries(parts).map(([name, content]) => ({ name, bytes: bytesOf(content) }));
  return loadDocument({ name: 'shop.yaml', bytes: bytesOf(document) }, files);
}

export async function compare(old, next, options = {}) {
  return compareOpenApi(await load(old), await load(next), options);
}

export const changesBetween = async (old, next) => (await compare(old, next)).changes;
export const rulesBetween = async (old, next) => (await changesBetween(old, next)).map(({ rule }) => rule).sort();
