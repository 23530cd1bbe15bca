// One request and one response that answer to every framework's spelling, so that a handler can be called directly:
// Fetch's Request, Node's streams, Express, Fastify, Koa, Hono's context, a Lambda event, Remix and SvelteKit.
import { Readable } from 'node:stream';
import type { HttpRequest, Outcome } from '../../protocol.ts';
import { applicationEnv } from './environment.ts';
import { pathOf, record, standInPaths } from './record.ts';
import { openEnded, standIn, valueAt } from './stand-in.ts';
import { type Bag, type Callable, isObject, trace } from './trace.ts';

export type Responded = Extract<Outcome, { kind: 'responded' }>;

const unparsed = new WeakSet<object>();

/** Headers by `get(name)` and by `[name]`, in any case. */
export function headersOf({ headers }: HttpRequest): Bag {
  const read = (name: string) => headers[name.toLowerCase()];
  const list = new Headers(headers);
  const methods: Bag = {
    get: (name: string) => read(name) ?? (/signature|^origin$/i.test(name) ? null : valueAt(`request.headers.${name}`)),
    has: (name: string) => list.has(name),
    entries: () => list.entries(),
    forEach: (visit: Callable) => list.forEach(visit),
    [Symbol.iterator]: () => list.entries(),
  };
  return new Proxy<Bag>(
    { ...headers },
    { get: (_, key) => methods[key] ?? (typeof key === 'string' ? read(key) : undefined) },
  );
}

/** A provider's delivery has only its own fields. Any other request has whatever the handler asks for. */
export function parsedBody({ body, headers }: HttpRequest): Bag {
  const isForm = headers['content-type']?.includes('urlencoded');
  const fields = isForm ? Object.fromEntries(new URLSearchParams(body)) : JSON.parse(body || '{}');
  return Object.keys(fields).length > 0 ? fields : openBody();
}

function openBody(): Bag {
  const body = openEnded<Bag>({}, 'request.body');
  unparsed.add(body);
  return body;
}

/** Parsing a body or a column that the harness made up gives whatever the code then asks for. */
export function replaceParsing(): void {
  const { parse } = JSON;
  JSON.parse = (text, reviver) => {
    if (isObject(text) && unparsed.has(text)) return text;
    return pathOf(text) === undefined ? parse(text, reviver) : standIn(`${pathOf(text)}.parsed()!`);
  };
}

/** Bytes for a handler behind a raw parser, and fields for one behind a JSON parser. */
function eitherBody(request: HttpRequest): unknown {
  const fields = parsedBody(request);
  if (Object.keys(fields).length === 0) return fields;
  const bytes = Buffer.from(request.body);
  Object.defineProperties(bytes, {
    raw: { value: Buffer.from(bytes), configurable: true },
    toJSON: { value: () => fields },
  });
  return Object.defineProperties(bytes, Object.getOwnPropertyDescriptors({ ...fields }));
}

function lookUp(path: string): Bag {
  const get = (name: string) => valueAt(`${path}.${name}`);
  return openEnded({ get, has: () => true }, path);
}

export class Exchange {
  readonly request: Bag;
  readonly response: Bag;
  /** Set once the handler has answered through the response. */
  answer: Responded | undefined;
  private status = 200;
  private readonly chunks: unknown[] = [];

  constructor(private readonly sent: HttpRequest) {
    this.response = this.createResponse();
    this.request = this.createRequest();
  }

  private readonly send = (body?: unknown, status?: unknown): Bag => {
    const code = typeof status === 'number' ? status : isObject(status) ? Number(status.status) : Number.NaN;
    const whole = this.chunks.length > 0 ? [...this.chunks, body ?? ''].map(String).join('') : body;
    this.answer ??= { kind: 'responded', status: code || this.status, body: record(whole ?? null) };
    return this.response;
  };

  private readonly setStatus = (status: number): Bag => {
    this.status = status;
    return this.response;
  };

  private readonly redirect = (...values: unknown[]): Bag => {
    const location = String(values.find((value) => typeof value !== 'number'));
    this.answer ??= { kind: 'responded', status: 302, body: null, location };
    return this.response;
  };

  private createResponse(): Bag {
    const { send, setStatus } = this;
    const exchange = this;
    const chained = 'type contentType on once flushHeaders'.split(' ');
    const setting =
      (name: string) =>
      (...values: unknown[]) => {
        trace().addEffect(() => ({ kind: 'call', name: `response.${name}`, arguments: values.map(record) }));
        return this.response;
      };
    const members = {
      ...Object.fromEntries(chained.map((name) => [name, () => this.response])),
      ...Object.fromEntries(['set', 'setHeader', 'header', 'cookie'].map((name) => [name, setting(name)])),
      ...{ status: setStatus, code: setStatus, writeHead: setStatus, redirect: this.redirect },
      ...{
        send: (body: unknown) => send(body),
        json: (body: unknown) => send(body),
        end: (body: unknown) => send(body),
      },
      sendStatus: (status: number) => send(null, status),
      render: (view: unknown, data: unknown) => send({ view, data }),
      write: (chunk: unknown) => this.chunks.push(chunk) > 0,
      params: lookUp('request.params'),
      get headersSent() {
        return exchange.answer !== undefined;
      },
      get statusCode() {
        return exchange.status;
      },
      set statusCode(status: number) {
        setStatus(status);
      },
    };
    // In a worker the second argument holds the settings.
    const env = applicationEnv();
    const response = new Proxy(openEnded<Bag>(members, 'response'), {
      get: (known, key) => (typeof key === 'string' && /^[A-Z]+_[A-Z0-9_]+$/.test(key) ? env[key] : known[key]),
    });
    standInPaths.set(response, 'response');
    return response;
  }

  private createRequest(): Bag {
    const { sent, send } = this;
    const headers = headersOf(sent);
    const bytes = Buffer.from(sent.body);
    const query = lookUp('request.query');
    const { 'request.path': path = sent.url, 'request.url': target } = trace().run.world.choices;
    const url = Object.defineProperty(new URL(String(path), sent.url), 'searchParams', { value: query });
    const variables = new Map<unknown, unknown>();
    const header = (name?: string) => (name === undefined ? sent.headers : headers[name]);
    const text = (...values: unknown[]) => (values.length > 0 ? send(...values) : Promise.resolve(sent.body));
    const stream = Readable.from([bytes], { objectMode: false }) as unknown as Bag;
    const members: Bag = Object.assign(stream, {
      ...{
        method: sent.method,
        httpMethod: sent.method,
        url: target ?? url.href,
        path: url.pathname,
        originalUrl: url.pathname,
        nextUrl: url,
      },
      ...{ headers, header, body: eitherBody(sent), rawBody: bytes, isBase64Encoded: false, env: applicationEnv() },
      ...{
        query: new Proxy((name: string) => query[name], { get: (_, key) => query[key] }),
        params: lookUp('request.params'),
      },
      ...{ text, html: text, status: this.setStatus, redirect: this.redirect },
      json: (...values: unknown[]) => (values.length > 0 ? send(...values) : Promise.resolve(parsedBody(sent))),
      arrayBuffer: async () => new Uint8Array(bytes).buffer,
      blob: async () => new Blob([bytes]),
      formData: async () => (bytes.length > 2 ? new URLSearchParams(sent.body) : lookUp('request.body')),
      param: (name: string) => valueAt(`request.params.${name}`),
      valid: () => parsedBody(sent),
      clone: () => this.request,
      get: (name: string) => variables.get(name) ?? header(name) ?? valueAt(`request.${name}`),
      set: (name: unknown, value: unknown) => variables.set(name, value),
    });
    const request: Bag = new Proxy(openEnded(members, 'request'), {
      get: (known, key) => {
        if (key in members || typeof key === 'symbol') return bound(members, key);
        if (/^(req|request|raw|node|input)$/.test(key)) return request;
        if (/^(res|response|reply)$/.test(key)) return this.response;
        // Where a middleware that is not run would have left the delivery.
        return /(^e|E)vent$|^payload$/.test(key) && bytes.length > 2 ? parsedBody(sent) : known[key];
      },
      set: (_, key, value) => {
        if (key === 'status' && typeof value === 'number') this.setStatus(value);
        else if (key === 'body')
          trace().addEffect(() => ({ kind: 'call', name: 'body =', arguments: [record(value)] }));
        return Reflect.set(members, key, value);
      },
    });
    standInPaths.set(request, 'request');
    return request;
  }

  /** Express's `next`, and Lambda's callback. */
  readonly next = (error?: unknown, result?: Bag): void => {
    if (error) this.send(error, 500);
    else if (isObject(result)) this.send(result.body ?? result, result.statusCode);
  };
}

/** A stream's own methods must see the stream, or its absent internals would be stand-ins. */
function bound(stream: Bag, key: PropertyKey): unknown {
  const member = stream[key];
  return typeof member === 'function' && !Object.hasOwn(stream, key) ? member.bind(stream) : member;
}
