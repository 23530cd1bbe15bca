// One description of a route serves the router, the validation and the OpenAPI document.

import type { Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { MEBIBYTE } from '../net/body.ts';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { parseInput } from '../platform/validate.ts';
import type { TokenScope } from '../schema/vocabulary.ts';
import type { TokenHolder } from '../store/access/tokens.ts';
import type { Attribution } from '../store/database/database.ts';
import { decodeText } from '../text/decode.ts';
import { type Authenticate, bearerToken, requireScope } from './auth.ts';
import type { GuessLimit } from './guesses.ts';
import type { RequestMetrics } from './metrics/requests.ts';
import { problem } from './problem.ts';
import type { RateLimit } from './rate-limit.ts';

interface RouteRequest<Query, Body> {
  context: Context;
  holder: TokenHolder;
  /** Checks the token again, after a long wait. */
  reauthenticate(): Promise<TokenHolder>;
  /** Counts the request against the token's rate limit, or refuses it. */
  spend(): void;
  /** The holder as the actor, with the body's `reason` if it has one. */
  act: Attribution;
  /** The path's `{id}` or `{sha256}`. */
  id: string;
  query: Query;
  body: Body;
}

export interface Route<Query = unknown, Body = unknown> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  summary: string;
  scopes: readonly TokenScope[] | 'public';
  query?: z.ZodType<Query>;
  /** JSON. A handler that takes other bytes reads them itself. */
  body?: z.ZodType<Body>;
  maxBodyBytes?: number;
  status?: 200 | 201 | 202 | 204;
  response?: z.ZodType;
  /** The handler calls `spend` when it has work to do: an answer from memory costs no more than a refusal would. */
  spendsItself?: true;
  /** Gives the value to send as JSON, or a whole response. */
  handle(request: RouteRequest<Query, Body>): unknown;
}

/** Infers the handler's types from the schemas. */
export function route<Query, Body>(definition: Route<Query, Body>): Route {
  return definition;
}

/** A response from JSON that is text already. */
export function jsonText(text: string | Uint8Array, status = 200, headers: Record<string, string> = {}): Response {
  return new Response(text, { status, headers: { 'content-type': 'application/json', ...headers } });
}

/** `fields` as a JSON object, with a list of values that are JSON already. */
export function withList(name: string, items: readonly string[], fields: object): string {
  return `{"${name}":[${items.join()}],${JSON.stringify(fields).slice(1)}`;
}

/** The holder on a public route. */
const ANYONE: TokenHolder = { tokenId: '', name: 'anyone', scope: 'enrol', subscription: null };
const reasoned = z.object({ reason: z.string() });

/** What every request passes through. */
export interface Gate {
  authenticate: Authenticate;
  limit: RateLimit;
  limitGuesses: GuessLimit;
  metrics: RequestMetrics;
  /** The answer to a request that failed. */
  refusal(error: unknown, context: Context): Response;
}

export function mount(app: Hono, definition: Route, gate: Gate): void {
  const { authenticate, limit, limitGuesses, metrics, refusal } = gate;
  const {
    method,
    path,
    scopes,
    query: querySchema,
    body: bodySchema,
    status = 200,
    maxBodyBytes = MEBIBYTE,
  } = definition;
  const limitBody = bodyLimit({
    maxSize: maxBodyBytes,
    onError: () => problem(413, `The body is larger than the limit of ${maxBodyBytes / MEBIBYTE} MiB.`),
  });

  async function answer(context: Context): Promise<Response> {
    const token = bearerToken(context.req.header('authorization'));
    const check = () => authenticate(token);
    const reauthenticate = () => (token ? limitGuesses(context, token, check) : check());
    const holder = scopes === 'public' ? ANYONE : await reauthenticate();
    const spend = () => limit(holder.tokenId);
    if (scopes !== 'public') {
      requireScope(holder, scopes);
      if (!definition.spendsItself) spend();
    }
    const tooLarge = method !== 'GET' && (await limitBody(context, async () => {}));
    if (tooLarge) return tooLarge;

    const query = querySchema && parseInput(querySchema, context.req.query(), 'The query');
    const body = bodySchema && parseInput(bodySchema, await readJson(context), 'The body');
    const act = { actor: holder.name, reason: body ? reasoned.safeParse(body).data?.reason : undefined };
    const id = context.req.param('id') ?? '';
    const result = await definition.handle({ context, holder, reauthenticate, spend, act, id, query, body });
    if (result instanceof Response) return result;
    return status === 204 ? context.body(null, status) : jsonText(JSON.stringify(result), status);
  }

  const record = metrics.route(`${method} ${path}`);
  app.on(method, path.replace(/\{\w+\}/, ':id'), async (context) => {
    const started = performance.now();
    const response = await answer(context).catch((error) => refusal(error, context));
    // A long poll takes as long as it was asked to, which says nothing of the server.
    record(response.status, Number(context.req.query('wait')) > 0 ? undefined : performance.now() - started);
    return response;
  });
}

async function readJson(context: Context): Promise<unknown> {
  const text = decodeText(new Uint8Array(await context.req.arrayBuffer()));
  try {
    return text ? JSON.parse(text) : {};
  } catch (cause) {
    throw new HeadwaterError('input', `The body is not JSON: ${messageOf(cause)}`, { cause });
  }
}
