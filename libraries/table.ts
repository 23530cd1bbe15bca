import { aiohttp } from './aiohttp/library.ts';
import { awsLambda } from './aws_lambda/library.ts';
import { axios } from './axios/library.ts';
import { celery } from './celery/library.ts';
import { django } from './django/library.ts';
import { environs } from './environs/library.ts';
import { express } from './express/library.ts';
import { fastApi } from './fastapi/library.ts';
import { fastify } from './fastify/library.ts';
import { webFetch } from './fetch/library.ts';
import { flask } from './flask/library.ts';
import { h3 } from './h3/library.ts';
import { hono } from './hono/library.ts';
import { httpx } from './httpx/library.ts';
import { koa } from './koa/library.ts';
import { ky } from './ky/library.ts';
import type { Library } from './library.ts';
import { lodash } from './lodash/library.ts';
import { micro } from './micro/library.ts';
import { needle } from './needle/library.ts';
import { nest } from './nest/library.ts';
import { nextJs } from './next/library.ts';
import { orjson } from './orjson/library.ts';
import { pydantic } from './pydantic/library.ts';
import { pytz } from './pytz/library.ts';
import { react } from './react/library.ts';
import { remix } from './remix/library.ts';
import { requests } from './requests/library.ts';
import { SERVICE_CLIENTS } from './services/library.ts';
import { SMALL_PACKAGES } from './small-packages/library.ts';
import { sqlAlchemy } from './sqlalchemy/library.ts';
import { starlette } from './starlette/library.ts';
import { superagent } from './superagent/library.ts';
import { svelteKit } from './sveltekit/library.ts';
import { tsPattern } from './ts-pattern/library.ts';
import { VALIDATORS } from './validators/library.ts';

/** Where two libraries fit the same code the earlier one wins, so the most particular come first. */
export const LIBRARIES: readonly Library[] = [
  // Frameworks
  nest,
  h3,
  nextJs,
  svelteKit,
  remix,
  webFetch,
  hono,
  fastify,
  koa,
  fastApi,
  starlette,
  flask,
  django,
  awsLambda,
  express,
  micro,
  react,
  // HTTP clients
  axios,
  ky,
  superagent,
  needle,
  requests,
  httpx,
  aiohttp,
  // Validators
  pydantic,
  ...VALIDATORS,
  // Databases, queues, mail and logs
  sqlAlchemy,
  celery,
  ...SERVICE_CLIENTS,
  // Others
  lodash,
  tsPattern,
  environs,
  orjson,
  pytz,
  ...SMALL_PACKAGES,
];
