import { readExcerpt } from './body.ts';
import { Refusal } from './errors.ts';
import type { OutgoingRequest, StreamedResponse } from './exchange.ts';
import { publicUrl, webUrl } from './urls.ts';

export type Hop = Pick<OutgoingRequest, 'url' | 'method' | 'headers' | 'body'>;

const MOST_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** Any other header may be a credential, whatever its name. */
const SAFE_HEADERS = new Set(['accept', 'accept-encoding', 'accept-language', 'if-none-match', 'if-modified-since']);

/** The request that a redirect asks for, or undefined if the answer is final. */
export function nextHop(hop: Hop, { status, headers }: Pick<StreamedResponse, 'status' | 'headers'>): Hop | undefined {
  if (!REDIRECTS.has(status) || !headers.location) return undefined;
  const url = webUrl(headers.location, hop.url);
  if (!url) throw new Refusal('redirect', 'it redirects to something other than an http or https URL');

  if (hop.url.protocol === 'https:' && url.protocol === 'http:') {
    // A server behind a load balancer often names itself with the wrong scheme.
    if (url.host === hop.url.host) url.protocol = 'https:';
    else throw new Refusal('redirect', `it redirects from https to ${publicUrl(url)}, which is not encrypted`);
  }

  const sameOrigin = url.origin === hop.url.origin;
  if (hop.method !== 'GET' && !(sameOrigin && status >= 307)) return undefined;
  if (sameOrigin)
    return { ...hop, url: Object.assign(url, { username: hop.url.username, password: hop.url.password }) };
  return {
    ...hop,
    url,
    headers: Object.fromEntries(Object.entries(hop.headers).filter(([name]) => SAFE_HEADERS.has(name))),
  };
}

/** The final answer, with the URL that gave it. */
export async function followRedirects(
  first: Hop,
  exchange: (hop: Hop) => Promise<StreamedResponse>,
): Promise<StreamedResponse & { url: string }> {
  let hop = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const answer = await exchange(hop);
    const next = nextHop(hop, answer);
    if (!next) return { ...answer, url: publicUrl(hop.url) };
    // Reading the body frees the connection for the next request.
    await readExcerpt(answer);
    hop = next;
  }
  throw new Refusal('redirect', `it redirects more than ${MOST_REDIRECTS} times`);
}
