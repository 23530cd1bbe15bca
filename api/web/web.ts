// Mounts the pages: who may see each, how its forms are taken, and what is shown when something is refused.

import { randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import type { Context, Hono } from 'hono';
import { html } from 'hono/html';
import { HeadwaterError } from '../../platform/errors.ts';
import { parseInput } from '../../platform/validate.ts';
import { reason } from '../../schema/resources/fields.ts';
import { explained } from '../../store/database/outage.ts';
import { guessLimit } from '../guesses.ts';
import type { AppParts } from '../parts.ts';
import { STATUS_OF } from '../problem.ts';
import { createSessions } from '../sessions.ts';
import { mountAssets } from './assets.ts';
import { createBrowser, csrfToken, requireCsrfToken } from './browser.ts';
import { doorway, layout, type PageFrame, secretsView } from './layout.ts';
import { createFormGuard } from './once.ts';
import { type FormAction, type PageContent, textField, type Visit, type WebPage, withQuery } from './page.ts';
import { auditPages } from './pages/audit.ts';
import { evidencePages } from './pages/evidence.ts';
import { findingPages } from './pages/findings.ts';
import { fleetPages } from './pages/fleet.ts';
import { promotionRulePages } from './pages/promotion-rule.ts';
import { providerPages } from './pages/providers.ts';
import { queuePages } from './pages/queue.ts';
import { releasePages } from './pages/release.ts';
import { searchPages } from './pages/search.ts';
import { sourcePages } from './pages/sources.ts';
import { subscriptionPages } from './pages/subscription.ts';
import { subscriptionListPages } from './pages/subscriptions.ts';
import { sunsetPages } from './pages/sunsets.ts';
import { tokenPages } from './pages/tokens.ts';
import { webhookPages } from './pages/webhooks.ts';
import { mountSignIn } from './sign-in.ts';

const PAGE_GROUPS: ((parts: AppParts) => WebPage[])[] = [
  queuePages,
  releasePages,
  promotionRulePages,
  evidencePages,
  searchPages,
  sunsetPages,
  providerPages,
  sourcePages,
  findingPages,
  fleetPages,
  subscriptionListPages,
  subscriptionPages,
  webhookPages,
  tokenPages,
  auditPages,
];

const adminsOnly = () =>
  new HeadwaterError('forbidden', 'Only an admin can do this, and you are signed in as a reviewer.');

function actionOf({ actions = {}, adminActions = {} }: WebPage, name: string | null, { isAdmin }: Visit): FormAction {
  const named = (table: Record<string, FormAction>) => Object.entries(table).find(([key]) => key === name)?.[1];
  if (named(adminActions) && !isAdmin) throw adminsOnly();
  const action = named(actions) ?? named(adminActions);
  if (!action) throw new HeadwaterError('input', 'This page has no such action. Reload it, and try again.');
  return action;
}

function troubleView(status: number, message: string): PageContent {
  const title = STATUS_CODES[status] ?? 'Error';
  return {
    title,
    body: html`<div class="empty"><h1>${title}</h1><p>${message}</p><a href="/">Go to the review queue</a></div>`,
  };
}

/** Gives the answer to a browser that asks for a path with nothing at it, and nothing for any other client. */
export function mountPages(app: Hono, parts: AppParts): (context: Context) => Promise<Response> | undefined {
  const { store, log } = parts;
  const sessions = createSessions(parts);
  const browser = createBrowser(parts.publicUrl);
  const actOnce = createFormGuard(store);

  /** Turns whatever fails outside a page's frame into a page too. */
  const guarded = (handle: (context: Context) => Promise<Response>) => (context: Context) =>
    handle(context).catch((thrown) => {
      const error = explained(thrown);
      const known = error instanceof HeadwaterError;
      if (!known) log.error({ error, method: context.req.method, path: context.req.path }, 'A page failed');
      const status = known ? STATUS_OF[error.kind] : 500;
      const message = known ? error.message : "The page failed on the server. The cause is in the server's log.";
      return browser.send(context, doorway(troubleView(status, message)), status);
    });

  async function serve(page: WebPage, context: Context): Promise<Response> {
    const { req } = context;
    const { pathname: path, search } = new URL(req.url);
    const session = browser.cookie(context, 'session');
    const member = await sessions.memberOf('session', session);
    if (!session || !member)
      return browser.redirect(context, withQuery('/sign-in', { next: path + search === '/' ? null : path + search }));

    const query = Object.fromEntries(Object.entries(req.query()).filter(([, value]) => value.trim() !== ''));
    const isAdmin = member.scope === 'admin';
    const visit: Visit = {
      member,
      isAdmin,
      now: store.now(),
      path,
      id: req.param('id') ?? '',
      query,
      csrf: csrfToken(session),
      once: randomUUID(),
    };

    async function framed(view: PageContent, status = 200, notices: Pick<PageFrame, 'message' | 'error'> = {}) {
      const waiting = await store.releases.listedInQueue();
      return browser.send(
        context,
        layout(view, { visit, under: page.under ?? page.path, waiting, ...notices }),
        status,
      );
    }

    async function show(status: number, notices: Pick<PageFrame, 'message' | 'error'>): Promise<Response> {
      try {
        if (page.adminsOnly && !isAdmin) throw adminsOnly();
        const view = await page.render(visit);
        return view instanceof Response ? view : await framed(view, status, notices);
      } catch (error) {
        if (!(error instanceof HeadwaterError)) throw error;
        return framed(troubleView(STATUS_OF[error.kind], error.message), STATUS_OF[error.kind]);
      }
    }

    if (req.method !== 'POST') return show(200, { message: browser.takeCookie(context, 'message') });
    const form = await browser.form(context);
    requireCsrfToken(form, visit.csrf);
    try {
      const act = {
        actor: member.name,
        reason: parseInput(reason.optional(), textField(form, 'reason'), 'The reason'),
      };
      const action = actionOf(page, form.get('do'), visit);
      const { message, to = path + search, secrets } = await actOnce(path, form, () => action(form, visit, act));
      if (secrets) return await framed(secretsView(message, secrets, to));
      browser.setCookie(context, 'message', message);
      return browser.redirect(context, to);
    } catch (error) {
      if (!(error instanceof HeadwaterError)) throw error;
      visit.refused = form;
      return show(STATUS_OF[error.kind], { error: error.message });
    }
  }

  mountAssets(app);
  mountSignIn(app, {
    sessions,
    browser,
    guarded,
    limitGuesses: guessLimit(parts.store.now),
    commandName: parts.commandName,
  });
  for (const page of PAGE_GROUPS.flatMap((group) => group(parts))) {
    app.on(
      ['GET', 'POST'],
      page.path,
      guarded((context) => serve(page, context)),
    );
  }
  return (context) => {
    const { req } = context;
    if (req.path.startsWith('/v1/') || !req.header('accept')?.includes('text/html')) return undefined;
    return browser.send(context, doorway(troubleView(404, 'There is no page at this address.')), 404);
  };
}
