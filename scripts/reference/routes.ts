import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pino } from 'pino';
import { createApp } from '../../api/app.ts';
import { openInstallation } from '../../api/installation.ts';
import { createMetrics } from '../../api/metrics/metrics.ts';
import { CHANGESPEC_LINK, type FieldSchema, fieldTable, isChangeSpec } from './fields.ts';
import { codeList, generatedPage } from './markdown.ts';

type JsonContent = { content?: Record<string, { schema: FieldSchema }> };

interface DescribedRoute {
  summary: string;
  security: { token: string[] }[];
  parameters: { name: string; in: string; required: boolean; schema: FieldSchema }[];
  requestBody?: JsonContent;
  responses: Record<string, JsonContent>;
}

interface OwnDocument {
  paths: Record<string, Record<string, DescribedRoute>>;
  components: { schemas: Record<string, FieldSchema> };
}

/** Asks an empty installation for `/openapi.json`, with no socket. */
async function ownDocument(): Promise<OwnDocument> {
  const dataFolder = mkdtempSync(path.join(tmpdir(), 'headwater-routes-'));
  const installation = await openInstallation({ dataFolder, env: {}, log: pino({ level: 'silent' }) });
  const closing = new AbortController();
  try {
    const app = createApp({
      ...installation,
      publicUrl: 'http://127.0.0.1',
      admins: [],
      closing: closing.signal,
      metrics: createMetrics(installation),
    });
    return (await (await app.request('/openapi.json')).json()) as OwnDocument;
  } finally {
    closing.abort();
    await installation.close();
    rmSync(dataFolder, { recursive: true });
  }
}

function titledTable(title: string, schema: FieldSchema | undefined): string[] {
  const name = schema?.$ref?.split('/').at(-1);
  if (name) return [`${title}: [${name}](#${name.toLowerCase()}).`];
  if (schema && isChangeSpec(schema)) return [`${title}: ${CHANGESPEC_LINK}.`];
  const table = schema ? fieldTable(schema) : [];
  return table.length > 0 ? [`${title}:`, ...table] : [];
}

function routeBlocks({ summary, security, parameters, requestBody, responses }: DescribedRoute): string[] {
  const scopes = security.flatMap(({ token }) => token);
  const query = parameters.filter((parameter) => parameter.in === 'query');
  const [status, answer] = Object.entries(responses)[0] ?? [];
  return [
    `${summary.replace(/\.$/, '')}. ${scopes.length > 0 ? `Scopes: ${codeList(scopes)}.` : 'It needs no token.'}`,
    ...titledTable('Query', {
      properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
      required: query.filter(({ required }) => required).map(({ name }) => name),
    }),
    ...titledTable('Body', requestBody?.content?.['application/json']?.schema),
    ...titledTable(`Answer (${status})`, answer?.content?.['application/json']?.schema),
  ];
}

export async function routeReference(): Promise<string> {
  const { paths, components } = await ownDocument();
  const routes = Object.entries(paths).flatMap(([route, methods]) =>
    Object.entries(methods).flatMap(([method, described]) => [
      `### ${method.toUpperCase()} ${route}`,
      ...routeBlocks(described),
    ]),
  );
  const schemas = Object.entries(components.schemas).flatMap(([name, schema]) => {
    const table = fieldTable(schema);
    return table.length > 0 ? [`### ${name}`, ...table] : [];
  });
  return generatedPage('The HTTP API', '/openapi.json', ['## Routes', ...routes, '## Schemas', ...schemas]);
}
