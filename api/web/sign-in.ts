import { randomUUID } from 'node:crypto';
import type { Context, Hono } from 'hono';
import { html } from 'hono/html';
import { HeadwaterError } from '../../platform/errors.ts';
import type { GuessLimit } from '../guesses.ts';
import { STATUS_OF } from '../problem.ts';
import { RateLimitError } from '../rate-limit.ts';
import { type Sessions, spentLink } from '../sessions.ts';
import { type Browser, csrfToken, requireCsrfToken } from './browser.ts';
import { doorway } from './layout.ts';
import { type PageContent, textField, withQuery } from './page.ts';

type Handler = (context: Context) => Promise<Response>;

interface Parts {
  sessions: Sessions;
  browser: Browser;
  guarded(handle: Handler): Handler;
  limitGuesses: GuessLimit;
  commandName: string;
}

function tokenView(commandName: string, next: string | undefined, error?: string): PageContent {
  const body = html`<h1>Sign in</h1>
    ${error && html`<p class="notice bad" role="alert">${error}</p>`}
    <p>On the server's machine, this prints a link that signs you in:</p>
    <pre><code>${commandName} login</code></pre>
    <form method="post" action="${withQuery('/sign-in', { next })}" class="stack">
      <label>Or paste an admin or reviewer token
        <input type="password" name="token" required autocomplete="off" placeholder="hw_…"></label>
      <button class="primary">Sign in</button>
    </form>`;
  return { title: 'Sign in', body };
}

/** Mail scanners and chat previews open links, so it takes a press to spend one. */
function linkView(name: string, code: string): PageContent {
  const body = html`<h1>Welcome</h1>
    <p>This link works once.</p>
    <form method="post" action="/sign-in" class="stack">
      <input type="hidden" name="code" value="${code}">
      <input type="hidden" name="once" value="${randomUUID()}">
      <button class="primary" autofocus>Sign in as ${name}</button>
    </form>`;
  return { title: 'Sign in', body };
}

export function mountSignIn(app: Hono, { sessions, browser, guarded, limitGuesses, commandName }: Parts): void {
  async function refuse(context: Context, error: HeadwaterError | RateLimitError): Promise<Response> {
    const page = doorway(tokenView(commandName, context.req.query('next'), error.message));
    if (error instanceof HeadwaterError) return browser.send(context, page, STATUS_OF[error.kind]);
    const response = await browser.send(context, page, 429);
    response.headers.set('retry-after', String(error.retryAfterSeconds));
    return response;
  }

  async function offer(context: Context): Promise<Response> {
    const { code, next } = context.req.query();
    const invited = await sessions.memberOf('link', code);
    if (code && invited) return browser.send(context, doorway(linkView(invited.name, code)));
    if (await sessions.memberOf('session', browser.cookie(context, 'session')))
      return browser.redirect(context, next ?? '/');
    return code ? refuse(context, spentLink()) : browser.send(context, doorway(tokenView(commandName, next)));
  }

  async function signIn(context: Context): Promise<Response> {
    const form = await browser.form(context);
    const code = textField(form, 'code');
    const token = textField(form, 'token') ?? '';
    try {
      const session = await (code
        ? sessions.startWithLink(code, textField(form, 'once'))
        : limitGuesses(context, token, () => sessions.startWithToken(token)));
      const former = browser.cookie(context, 'session');
      if (former && former !== session) await sessions.end(former);
      browser.setCookie(context, 'session', session);
      return browser.redirect(context, context.req.query('next') ?? '/');
    } catch (error) {
      if (error instanceof HeadwaterError || error instanceof RateLimitError) return refuse(context, error);
      throw error;
    }
  }

  async function signOut(context: Context): Promise<Response> {
    const session = browser.cookie(context, 'session');
    if (session) {
      requireCsrfToken(await browser.form(context), csrfToken(session));
      await sessions.end(session);
      browser.takeCookie(context, 'session');
    }
    return browser.redirect(context, '/sign-in');
  }

  app.get('/sign-in', guarded(offer)).post('/sign-in', guarded(signIn)).post('/sign-out', guarded(signOut));
}
