// GitHub's own OpenAPI description. Its package unpacks to 400 MB, so `.ci/github` fetches the one file and names it here.
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';

const file = process.env.TEST_GITHUB_OPENAPI;
const description = file && JSON.parse(readFileSync(file, 'utf8'));
const ajvWith = (options) => new Ajv({ strict: false, validateFormats: false, ...options });
const [forBodies, forParameters] = [ajvWith({}), ajvWith({ coerceTypes: true })];

export const hasDescription = Boolean(file);

function resolved(node) {
  if (Array.isArray(node)) return node.map(resolved);
  if (typeof node !== 'object' || node === null) return node;
  if (node.$ref)
    return resolved(
      node.$ref
        .split('/')
        .slice(1)
        .reduce((at, key) => at[key], description),
    );
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, resolved(value)]));
}

/** GitHub ignores a name that it does not know, which would hide a misspelling. */
function validatorsOf(route) {
  const [method, path] = route.split(' ');
  const operation = description.paths[path]?.[method.toLowerCase()];
  if (!operation) throw new Error(`GitHub has no ${route}`);
  const parameters = resolved(operation.parameters ?? []);
  const body = resolved(operation.requestBody?.content['application/json'].schema);
  return {
    parameters: forParameters.compile({
      properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
      required: parameters.filter(({ required }) => required).map(({ name }) => name),
      additionalProperties: false,
    }),
    body: forBodies.compile(body ? { ...body, additionalProperties: false } : { not: { type: 'object' } }),
  };
}

const validators = new Map();

/** How a request departs from the description. Nothing, where there is none to go by. */
export function departures(route, request) {
  if (!description) return [];
  if (!validators.has(route)) validators.set(route, validatorsOf(route));
  return ['parameters', 'body'].flatMap((part) => {
    const validate = validators.get(route)[part];
    return validate(structuredClone(request[part])) ? [] : `${part}: ${JSON.stringify(validate.errors)}`;
  });
}
