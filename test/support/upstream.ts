import { faultyServer } from './collector.ts';

/** An OpenAPI document whose one response has lost a field at each version, of `fields` at version 0. */
export function apiDocument(version, fields = 400) {
  const names = Array.from({ length: fields - version }, (_, index) => `field${index}`);
  const schema = { type: 'object', properties: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) };
  const responses = { 200: { description: 'An account', content: { 'application/json': { schema } } } };
  return JSON.stringify({
    openapi: '3.0.3',
    info: { title: 'Acme', version: `${version}.0.0` },
    paths: { '/account': { get: { responses } } },
  });
}

/** Serves `apiDocument` at `version`, which the test moves on. */
export async function apiUpstream() {
  const upstream = { version: 0 };
  const server = await faultyServer((_request, response) => response.end(apiDocument(upstream.version)));
  return Object.assign(upstream, server, {
    /** Watches it through `service`, and gives the source once its first capture has ended. */
    async watch(service, settings = {}) {
      const source = { provider: 'acme', kind: 'openapi', location: `${server.url}/openapi.json`, ...settings };
      return service.settled((await service.admin.post('/v1/sources', source)).body.id);
    },
    /** Moves on by one version and captures that. Gives the source. */
    async release(service, { id }) {
      upstream.version += 1;
      await service.admin.post(`/v1/sources/${id}/collect`);
      return service.settled(id);
    },
  });
}
