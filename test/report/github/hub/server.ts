// GitHub on loopback. A test fails if any request departs from GitHub's description or passes one of its limits.
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { loopbackServer } from '../../../support/loopback.ts';
import { departures } from './description.ts';

export const refusal = (status, message, headers = {}) => ({ status, headers, refused: { message } });

/** Each gives true where a request is within it. */
const LIMITS = {
  'a User-Agent': ({ headers }) => headers['user-agent'],
  'the API version': ({ headers }) => headers['x-github-api-version'] === '2022-11-28',
  'the media type': ({ headers }) => headers.accept === 'application/vnd.github+json',
  '100 items a page': ({ parameters }) => !(parameters.per_page > 100),
  'a body of 65,536 characters': ({ body }) => !(body?.body?.length > 65_536),
  'a title of 256 characters': ({ body }) => !(body?.title?.length > 256),
  'a summary of 65,535 bytes': ({ body }) => Buffer.byteLength(body?.output?.summary ?? '') <= 65_535,
  '50 annotations a request': ({ body }) => !(body?.output?.annotations?.length > 50),
  'the size of an annotation': ({ body }) =>
    !body?.output?.annotations?.some(({ title, message }) => title.length > 255 || Buffer.byteLength(message) > 65_536),
  'the size of a dispatch': ({ body }) =>
    Object.keys(body?.client_payload ?? {}).length <= 10 && JSON.stringify(body?.client_payload ?? {}).length < 65_536,
};

function match(routes, method, { pathname, searchParams }) {
  for (const route of Object.keys(routes)) {
    const pattern = new RegExp(`^${route.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`);
    const found = pattern.exec(`${method} ${pathname}`);
    const named = Object.entries(found?.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
    if (found) return { route, parameters: Object.fromEntries([...named, ...searchParams]) };
  }
  return { route: `${method} ${pathname}`, parameters: {} };
}

/** One page of `items`, with the header that leads to the next. */
export function page({ parameters: { page = 1, per_page = 30 } }, items, wrap = (some) => some) {
  const headers = page * per_page < items.length ? { link: `<?page=${Number(page) + 1}>; rel="next"` } : {};
  return { status: 200, headers, page: wrap(items.slice((page - 1) * per_page, page * per_page)) };
}

/**
 * `routes` maps `METHOD /path/{name}` to a function of the request. Set `intercept` to answer in a route's place.
 * `requests` holds all that came.
 */
export async function hubServer(routes) {
  const violations = [];
  const hub = { url: '', requests: [], intercept: (_request) => undefined };
  onTestFinished(() => expect(violations).toEqual([]));

  hub.url = await loopbackServer(async (incoming, response) => {
    const sent = await text(incoming);
    const { method, headers } = incoming;
    const token = /^bearer (.+)$/i.exec(headers.authorization ?? '')?.[1];
    const found = match(routes, method, new URL(incoming.url, hub.url));
    const request = { ...found, method, headers, token, body: sent ? JSON.parse(sent) : undefined, at: Date.now() };
    const { route } = request;
    hub.requests.push(request);
    let answer: { status?: number; headers?: object; refused?: object; page?: object };
    try {
      const passed = Object.keys(LIMITS).filter((limit) => !LIMITS[limit](request));
      expect([...departures(route, request), ...passed]).toEqual([]);
      answer = hub.intercept(request) ?? (await routes[route](request));
    } catch (error) {
      violations.push(`${route}: ${error.message} ${JSON.stringify(error.actual ?? '')}`);
      answer = refusal(422, 'Invalid request');
    }
    if (!answer) return response.writeHead(204).end();
    const status = typeof answer.status === 'number' ? answer.status : method === 'POST' ? 201 : 200;
    response.writeHead(status, { 'content-type': 'application/json', ...answer.headers });
    response.end(JSON.stringify(answer.refused ?? answer.page ?? answer));
  });
  return hub;
}
