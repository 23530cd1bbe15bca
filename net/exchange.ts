// One request to one server and its answer, whichever client carries them.
import type { Readable } from 'node:stream';
import manifest from '../package.json' with { type: 'json' };
import { HttpError, type ResponseHeaders } from './errors.ts';
import type { RequestOptions } from './http.ts';
import { credentialsOf, publicUrl, webUrl } from './urls.ts';

export interface OutgoingRequest {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: Uint8Array | string;
  /** The user named this origin, so the guard does not apply. */
  trusted: boolean;
  /** The longest silence, before the answer or within it. 0 for no limit. */
  idleMs: number;
  signal: AbortSignal;
}

export interface StreamedResponse {
  status: number;
  headers: ResponseHeaders;
  body: Readable;
}

const USER_AGENT = `headwater/${manifest.version}`;

export function parseUrl(text: string, shown = text): URL {
  const url = webUrl(text);
  if (!url) throw new HttpError(publicUrl(shown), { reason: 'url', problem: 'it is not an http or https URL' });
  return url;
}

export function isTrusted(url: URL, { trustOrigin }: RequestOptions): boolean {
  return trustOrigin !== undefined && webUrl(trustOrigin)?.origin === url.origin;
}

export function headersToSend({ url, headers }: Pick<OutgoingRequest, 'url' | 'headers'>): Record<string, string> {
  return { 'user-agent': USER_AGENT, ...credentialsOf(url), ...headers };
}

export function joinedHeaders(headers: Record<string, string | string[] | undefined>): ResponseHeaders {
  const joined: ResponseHeaders = Object.create(null);
  for (const [name, value] of Object.entries(headers)) joined[name] = Array.isArray(value) ? value.join(', ') : value;
  return joined;
}
