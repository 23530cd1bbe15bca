// The terms on which pages meet a browser: headers, cookies, forms and redirects.
import { timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { MEBIBYTE } from '../../net/body.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { decodeText } from '../../text/decode.ts';
import { truncate } from '../../text/words.ts';
import { SESSION_SECONDS } from '../sessions.ts';
import type { Markup } from './page.ts';

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  'cache-control': 'no-store',
};

const COOKIE_SECONDS = { session: SESSION_SECONDS, message: 60 };
type Cookie = keyof typeof COOKIE_SECONDS;

const limitBody = bodyLimit({
  maxSize: MEBIBYTE,
  onError() {
    throw new HeadwaterError('input', 'The form is larger than the limit of 1 MiB.');
  },
});

const foreignForm = () =>
  new HeadwaterError('forbidden', 'The form did not come from this session. Reload the page, and try again.');

/** What a session's forms carry to show that they are ours. */
export const csrfToken = (session: string) => sha256(`csrf ${session}`);

export function requireCsrfToken(form: URLSearchParams, expected: string): void {
  const [given, wanted] = [form.get('csrf') ?? '', expected].map((text) => Buffer.from(sha256(text)));
  if (!given || !wanted || !timingSafeEqual(given, wanted)) throw foreignForm();
}

/** Pages name paths from the root. Where a proxy serves them under a prefix, it is added here alone. */
export function createBrowser(publicUrl: string) {
  const { protocol, host, pathname } = new URL(publicUrl);
  const prefix = pathname.replace(/\/$/, '');
  const secure = protocol === 'https:';
  // Cookies know no ports, so each installation on a host needs names of its own.
  const nameOf = (cookie: Cookie) => `${secure ? '__Host-' : ''}headwater-${cookie}-${sha256(publicUrl).slice(0, 8)}`;
  const attributes = { path: '/', httpOnly: true, sameSite: 'Lax', secure } as const;

  /** Browsers send `Sec-Fetch-Site` only to HTTPS and loopback addresses, and `Origin` with every form. */
  function isFromHere({ req }: Context): boolean {
    const [site, origin] = [req.header('sec-fetch-site'), req.header('origin')];
    if (site) return site === 'same-origin' || site === 'none';
    return origin === undefined || [host, req.header('host')].includes(origin.replace(/^https?:\/\//, ''));
  }

  return {
    cookie: (context: Context, cookie: Cookie) => getCookie(context, nameOf(cookie)),

    setCookie: (context: Context, cookie: Cookie, value: string) =>
      setCookie(context, nameOf(cookie), truncate(value, 300), { ...attributes, maxAge: COOKIE_SECONDS[cookie] }),

    /** Gives its value, and has the browser forget it. */
    takeCookie: (context: Context, cookie: Cookie) =>
      getCookie(context, nameOf(cookie)) && deleteCookie(context, nameOf(cookie), attributes),

    async form(context: Context): Promise<URLSearchParams> {
      if (!isFromHere(context)) throw foreignForm();
      await limitBody(context, async () => {});
      return new URLSearchParams(decodeText(new Uint8Array(await context.req.arrayBuffer())));
    },

    async send(context: Context, page: Markup, status = 200): Promise<Response> {
      const text = String(await page);
      // Others' text cannot match: its quotation marks are escaped.
      const body = prefix ? text.replace(/(\s(?:href|src|action)=")\//g, (_, start) => `${start}${prefix}/`) : text;
      return context.newResponse(body, new Response(null, { status, headers: HEADERS }));
    },

    /** Anything but a path of ours leads to the first page. */
    redirect: (context: Context, path: string) =>
      context.redirect(prefix + (/^\/(?![/\\])[!-~]*$/.test(path) ? path : '/'), 303),
  };
}

export type Browser = ReturnType<typeof createBrowser>;
