// The request and the response with which a handler is called directly. They have the members of Fetch's Request and
// of Node's streams, and each library adds its own. All libraries do, as a handler seldom shows whose it is.

import { Readable } from 'node:stream';
import { fromLibraries } from '../../../libraries/lookup.ts';
import type { AnyFunction, Runtime } from '../../../libraries/runtime.ts';
import type { HttpRequest, Outcome } from '../../protocol.ts';
import { applicationEnv } from './environment.ts';
import { pathOf, record, standInPaths } from './record.ts';
import { openEnded, standIn, worldValueAt } from './stand-in.ts';
import { type AnyObject, isAnyObject, trace } from './trace.ts';

export type Responded = Extract<Outcome, { kind: 'responded' }>;

const unparsed = new WeakSet<object>();

/** Headers by `get(name)` and by `[name]`, in any case. */
export function requestHeadersOf({ headers }: HttpRequest): AnyObject {
  const read = (name: string) => headers[name.toLowerCase()];
  const list = new Headers(headers);
  const methods: AnyObject = {
    get: (name: string) =>
      read(name) ?? (/signature|^origin$/i.test(name) ? null : worldValueAt(`request.headers.${name}`)),
    has: (name: string) => list.has(name),
    entries: () => list.entries(),
    forEach: (visit: AnyFunction) => list.forEach(visit),
    [Symbol.iterator]: () => list.entries(),
  };
  return new Proxy<AnyObject>(
    { ...headers },
    { get: (_, key) => methods[key] ?? (typeof key === 'string' ? read(key) : undefined) },
  );
}

/** A provider's delivery has only its own fields. Any other request has whatever the handler asks for. */
export function parsedBody({ body, headers }: HttpRequest): AnyObject {
  const isForm = headers['content-type']?.includes('urlencoded');
  const fields = isForm ? Object.fromEntries(new URLSearchParams(body)) : JSON.parse(body || '{}');
  return Object.keys(fields).length > 0 ? fields : openBody();
}

function openBody(): AnyObject {
  const body = openEnded<AnyObject>({}, 'request.body');
  unparsed.add(body);
  return body;
}

/** Parsing a body or a column that the harness made up gives whatever the code then asks for. */
export function replaceParsing(): void {
  const { parse } = JSON;
  JSON.parse = (text, reviver) => {
    if (isAnyObject(text) && unparsed.has(text)) return text;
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

function lookUp(path: string): AnyObject {
  const get = (name: string) => worldValueAt(`${path}.${name}`);
  return openEnded({ get, has: () => true }, path);
}

export class RunExchange {
  readonly request: AnyObject;
  readonly response: AnyObject;
  /** Set once the handler has answered through the response. */
  answer: Responded | undefined;
  /** The status with which it answers by returning, if it has set one in that way. */
  statusOnReturn: number | undefined;
  private status = 200;
  private readonly chunks: unknown[] = [];
  private readonly onAssign = new Map<PropertyKey, (value: unknown) => unknown>();

  constructor(
    private readonly sent: HttpRequest,
    runtime: Runtime,
  ) {
    const query = lookUp('request.query');
    const { 'request.path': path = sent.url } = trace().run.world.choices;
    const url = Object.defineProperty(new URL(String(path), sent.url), 'searchParams', { value: query });
    const [requestMembers, responseMembers] = [this.standardRequest(url, query), this.standardResponse()];
    this.request = this.openRequest(requestMembers);
    this.response = openResponse(responseMembers);
    const { request, response, send, setStatus, redirect } = this;
    const answerOnReturn = (status: number) => {
      this.statusOnReturn = status;
    };
    // The earlier in the table comes later, so that it wins and can build on what it replaces.
    for (const layer of fromLibraries(({ exchange }) => exchange).reverse()) {
      const added = layer({ request, response, url, send, setStatus, answerOnReturn, redirect, recordCall }, runtime);
      Object.assign(requestMembers, added.request);
      Object.assign(responseMembers, added.response);
      for (const [name, react] of Object.entries(added.onAssign ?? {})) this.onAssign.set(name, react);
    }
  }

  private readonly send = (body?: unknown, status?: unknown): AnyObject => {
    const code = typeof status === 'number' ? status : isAnyObject(status) ? Number(status.status) : Number.NaN;
    const whole = this.chunks.length > 0 ? [...this.chunks, body ?? ''].map(String).join('') : body;
    this.answer ??= { kind: 'responded', status: code || this.status, body: record(whole ?? null) };
    return this.response;
  };

  private readonly setStatus = (status: number): AnyObject => {
    this.status = status;
    return this.response;
  };

  private readonly redirect = (...values: unknown[]): AnyObject => {
    const location = String(values.find((value) => typeof value !== 'number'));
    this.answer ??= { kind: 'responded', status: 302, body: null, location };
    return this.response;
  };

  private standardResponse(): AnyObject {
    const { send, setStatus } = this;
    const exchange = this;
    const chained = () => this.response;
    return {
      ...{ on: chained, once: chained, flushHeaders: chained, writeHead: setStatus },
      setHeader: (...values: unknown[]) => {
        recordCall('response.setHeader', values);
        return this.response;
      },
      write: (chunk: unknown) => this.chunks.push(chunk) > 0,
      end: (body: unknown) => send(body),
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
  }

  /** With what nearly every framework parses for its handlers: the path, the query, the parameters and the body. */
  private standardRequest(url: URL, query: AnyObject): AnyObject {
    const { sent } = this;
    const bytes = Buffer.from(sent.body);
    return Object.assign(Readable.from([bytes], { objectMode: false }) as unknown as AnyObject, {
      method: sent.method,
      url: trace().run.world.choices['request.url'] ?? url.href,
      headers: requestHeadersOf(sent),
      ...{ path: url.pathname, query, params: lookUp('request.params'), body: eitherBody(sent), rawBody: bytes },
      text: async () => sent.body,
      json: async () => parsedBody(sent),
      arrayBuffer: async () => new Uint8Array(bytes).buffer,
      blob: async () => new Blob([bytes]),
      formData: async () => (bytes.length > 2 ? new URLSearchParams(sent.body) : lookUp('request.body')),
      clone: () => this.request,
    });
  }

  private openRequest(members: AnyObject): AnyObject {
    const { sent } = this;
    const request = new Proxy(openEnded(members, 'request'), {
      get: (known, key) => {
        if (key in members || typeof key === 'symbol') return bound(members, key);
        // Where a middleware that is not run would have left the delivery.
        return /(^e|E)vent$|^payload$/.test(key) && sent.body.length > 2 ? parsedBody(sent) : known[key];
      },
      set: (_, key, value) => {
        this.onAssign.get(key)?.(value);
        return Reflect.set(members, key, value);
      },
    });
    standInPaths.set(request, 'request');
    return request;
  }

  /** A handler's third argument: the next middleware, or a callback that takes the result. */
  readonly next = (error?: unknown, result?: AnyObject): void => {
    if (error) this.send(error, 500);
    else if (isAnyObject(result)) this.send(result.body ?? result, result.statusCode);
  };
}

function recordCall(name: string, values: unknown[]): void {
  trace().addEffect(() => ({ kind: 'call', name, arguments: values.map(record) }));
}

/** A worker's second argument holds the settings, so a name in capitals is one. */
function openResponse(members: AnyObject): AnyObject {
  const env = applicationEnv();
  const response = new Proxy(openEnded(members, 'response'), {
    get: (known, key) => (typeof key === 'string' && /^[A-Z]+_[A-Z0-9_]+$/.test(key) ? env[key] : known[key]),
  });
  standInPaths.set(response, 'response');
  return response;
}

/** A stream's own methods must see the stream, or its absent internals would be stand-ins. */
function bound(stream: AnyObject, key: PropertyKey): unknown {
  const member = stream[key];
  return typeof member === 'function' && !Object.hasOwn(stream, key) ? member.bind(stream) : member;
}
