import { html } from 'hono/html';
import { asset } from './assets.ts';
import type { HtmlContent, Markup, PageContent, Secret, Visit } from './page.ts';
import { heading } from './parts/blocks.ts';
import { csrfField } from './parts/forms.ts';

export interface PageFrame {
  visit: Visit;
  /** The path of the navigation entry to mark. */
  under: string;
  /** Releases in the review queue. */
  waiting: number;
  message?: string;
  error?: string;
}

const NAVIGATION: Record<string, Record<string, string>> = {
  Changes: { '/': 'Review', '/findings': 'Findings', '/search': 'Search', '/sunsets': 'Sunsets' },
  Upstream: { '/providers': 'Providers', '/sources': 'Sources' },
  Downstream: { '/fleet': 'Fleet', '/subscriptions': 'Subscriptions', '/webhooks': 'Webhooks' },
  Access: { '/tokens': 'Tokens', '/audit': 'Audit log' },
};

const KEYS: [keys: string[], does: string][] = [
  [['j', 'k'], 'Next and previous item'],
  [['o'], 'Open the release, or the evidence of a change'],
  [['x'], 'Select the item'],
  [['a'], 'Select all, or none'],
  [['e'], 'Edit its severity, replacement or date'],
  [['d'], 'Drop the change; Enter confirms'],
  [['p'], 'Promote; Enter confirms'],
  [['r'], 'Reject: type a reason, then Enter'],
  [['n'], 'Next release in the queue'],
  [['u'], 'Up to the queue'],
  [['/'], 'Filter or search'],
  [['?'], 'This list'],
];

const brand = html`<svg viewBox="0 0 32 32" aria-hidden="true"><rect width="32" height="32" rx="8"/>
  <path d="M9 8c0 8 7 6 7 12v5M23 8c0 8-7 6-7 12"/></svg> Headwater`;

function documentOf(title: string, body: HtmlContent): Markup {
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <title>${title} · Headwater</title>
  <link rel="icon" href="${asset('icon.svg').href}">
  <link rel="stylesheet" href="${asset('style.css').href}">
  <script type="module" src="${asset('script.js').href}"></script>
</head>
<body>${body}</body>
</html>`;
}

function navigation({ visit, under, waiting }: PageFrame): HtmlContent {
  const entry = ([path, name]: [string, string]) =>
    (path !== '/tokens' || visit.isAdmin) &&
    html`<li><a href="${path}" aria-current="${path === under ? 'page' : 'false'}">${name}
      ${path === '/' && waiting > 0 && html`<span class="count">${waiting}</span>`}</a></li>`;
  return Object.entries(NAVIGATION).map(
    ([group, entries]) =>
      html`<p aria-hidden="true">${group}</p><ul aria-label="${group}">${Object.entries(entries).map(entry)}</ul>`,
  );
}

const keyView = ([keys, does]: (typeof KEYS)[number]) =>
  html`<dt>${keys.map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${does}</dd>`;

const shortcuts = html`<div id="keys" popover role="dialog" aria-labelledby="keys-title">
  <h2 id="keys-title">Keyboard shortcuts</h2>
  <dl class="pairs">${KEYS.map(keyView)}</dl>
  <label class="choice"><input type="checkbox" id="keys-on" checked> Use these shortcuts</label>
</div>`;

export function layout({ title, body }: PageContent, frame: PageFrame): Markup {
  const { visit, message, error } = frame;
  return documentOf(
    title,
    html`<a class="skip" href="#main">Skip to the content</a>
<header class="side">
  <a class="brand" href="/">${brand}</a>
  <nav aria-label="Sections">${navigation(frame)}</nav>
  <form method="post" action="/sign-out" class="member">
    ${csrfField(visit)}
    <span><strong>${visit.member.name}</strong> <small>${visit.member.scope}</small></span>
    <button class="quiet">Sign out</button>
    <button type="button" class="quiet scripted for-keyboard" popovertarget="keys">Shortcuts</button>
  </form>
</header>
<main id="main">
  ${message && html`<p class="notice good" role="status" tabindex="-1">${message}</p>`}
  ${error && html`<p class="notice bad" role="alert" tabindex="-1">${error}</p>`}
  ${body}
</main>
${shortcuts}`,
  );
}

/** The frame for someone who may not be signed in. */
export function doorway({ title, body }: PageContent): Markup {
  return documentOf(title, html`<main class="doorway"><p class="brand">${brand}</p>${body}</main>`);
}

export function secretsView(title: string, secrets: Secret[], next: string): PageContent {
  const shown = ({ label, value, advice }: Secret) => html`<div class="secret">
    <label>${label} <input readonly value="${value}" autocomplete="off"></label>
    <button type="button" class="scripted" data-copy aria-label="Copy: ${label}">Copy</button>
    ${advice && html`<p class="muted">${advice}</p>`}
  </div>`;
  const body = html`${heading(title, 'Copy what you need now: it is shown only once.')}
    <div class="card padded stack">${secrets.map(shown)}<p><a class="button primary" href="${next}">Done</a></p></div>`;
  return { title, body };
}
