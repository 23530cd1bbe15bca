// The parts of web frameworks that hand over the request or make the response. All else in them is a stand-in.
import { applicationEnv } from '../environment.ts';
import { headersOf, parsedBody } from '../exchange.ts';
import { standIn } from '../stand-in.ts';
import { type Bag, type Callable, trace } from '../trace.ts';

/** Thrown, as frameworks do, to end a handler with a response. */
export class EarlyResponse extends Error {
  constructor(
    readonly status: number,
    readonly location?: string,
  ) {
    super(location ? 'NEXT_REDIRECT' : `status ${status}`);
  }
}

const sent = () => trace().run.request;
const header = (name: string) => sent().headers[name.toLowerCase()];
const identity = (value: unknown) => value;

function end(status: number, location?: unknown): never {
  throw new EarlyResponse(status, location === undefined ? undefined : String(location));
}

const json = (body: unknown, init?: ResponseInit | number) =>
  new NextResponse(JSON.stringify(body), typeof init === 'number' ? { status: init } : init);
const redirect = (url: unknown) => new NextResponse(null, { status: 307, headers: { location: String(url) } });

class NextResponse extends Response {
  readonly cookies = standIn('response.cookies');
}

/** Older releases give the headers, and newer ones a promise of them. */
function nextHeaders(): Bag {
  const headers = headersOf(sent());
  const promise = Promise.resolve(headers);
  return new Proxy(headers, { get: (_, key) => (key === 'then' ? promise.then.bind(promise) : headers[key]) });
}

async function rawBody(): Promise<Buffer> {
  return Buffer.from(sent().body);
}

/** Nuxt and Nitro also offer these without an import. */
export const H3 = {
  defineEventHandler: identity,
  eventHandler: identity,
  readRawBody: async () => sent().body,
  readBody: async () => parsedBody(sent()),
  getHeader: (_: unknown, name: string) => header(name),
  getRequestHeader: (_: unknown, name: string) => header(name),
  getHeaders: () => sent().headers,
  getQuery: () => standIn('request.query'),
  createError: (details: Bag) => new EarlyResponse(Number(details.statusCode ?? details.status ?? 500)),
  useRuntimeConfig: () => standIn('argument.config'),
};

/** An element is plain data, and a component of the application's own is called. */
function element(type: unknown, props: Bag | null, ...children: unknown[]): unknown {
  const all = children.length > 0 ? { ...props, children } : (props ?? {});
  return { type, props: all };
}

const REACT = {
  createElement: element,
  cache: identity,
  memo: identity,
  forwardRef: identity,
  use: identity,
  useCallback: identity,
  useMemo: (make: Callable) => make(),
  useRef: (current: unknown) => ({ current }),
  useEffect: (effect: Callable) => trace().callbacks.set(effect, 'useEffect'),
  useState: (first: unknown) => [typeof first === 'function' ? first() : first, standIn('setState')],
  useTransition: () => [false, (action: Callable) => action()],
};

export const FRAMEWORKS: [RegExp, () => object][] = [
  [/^next\/server(\.js)?$/, () => ({ NextResponse: Object.assign(NextResponse, { json, redirect }) })],
  [/^next\/headers(\.js)?$/, () => ({ headers: nextHeaders })],
  [/^next\/navigation$/, () => ({ redirect: (url: unknown) => end(307, url), notFound: () => end(404) })],
  [/^(@remix-run\/.*|react-router)$/, () => ({ json, data: json, redirect })],
  [/^@sveltejs\/kit$/, () => ({ json, error: (status: number) => end(status), redirect: end })],
  [/^h3$/, () => H3],
  [/^hono\/adapter$/, () => ({ env: applicationEnv })],
  [/^(micro|raw-body)$/, () => Object.assign(() => rawBody(), { buffer: rawBody, json: H3.readBody })],
  [/^micro-cors$/, () => () => identity],
  [/^react$/, () => REACT],
];
