import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import manifest from '../package.json' with { type: 'json' };
import type { Route } from './route.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

const problemSchema = z
  .object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() })
  .meta({ id: 'Problem' });

/** The API's own OpenAPI 3.1 document. */
export function openApiDocument(routes: readonly Route[]): object {
  const schemas: Record<string, unknown> = {};

  /** Named schemas move to the document's components. */
  function convert(schema: z.ZodType): JsonSchema {
    const text = JSON.stringify(z.toJSONSchema(z.object({ value: schema }), { io: 'input' }));
    const { $defs, properties } = JSON.parse(text.replaceAll('"#/$defs/', '"#/components/schemas/'));
    Object.assign(schemas, $defs);
    return properties.value;
  }

  const content = (schema: z.ZodType, type = 'application/json') => ({ [type]: { schema: convert(schema) } });

  function operationOf({ path, summary, scopes, query, body, status = 200, response }: Route): object {
    const { properties = {}, required = [] } = query ? convert(query) : {};
    const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    }));
    const inQuery = Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    }));
    return {
      summary,
      security: scopes === 'public' ? [] : scopes.map((scope) => ({ token: [scope] })),
      parameters: [...inPath, ...inQuery],
      requestBody: body && { required: true, content: content(body) },
      responses: {
        [status]: { description: STATUS_CODES[status], content: response && content(response) },
        default: { description: 'A problem', content: content(problemSchema, 'application/problem+json') },
      },
    };
  }

  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  return {
    openapi: '3.1.0',
    info: { title: 'Headwater', version: manifest.version, license: { name: 'MIT', identifier: 'MIT' } },
    paths,
    components: { schemas, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
