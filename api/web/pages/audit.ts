import { html } from 'hono/html';
import type { AuditEntry } from '../../../schema/resources/review.ts';
import { deciderName } from '../../../specs/promotion-rule.ts';
import { truncate } from '../../../text/words.ts';
import type { AppParts } from '../../parts.ts';
import { type HtmlContent, type Visit, type WebPage, withQuery } from '../page.ts';
import { empty, heading, htmlTable, more } from '../parts/blocks.ts';
import { legible, utcTime } from '../parts/text.ts';

/** Where the subjects of an action have their pages, by the action's first word. */
const PAGES = new Map([
  ['changespec', '/specs'],
  ['source', '/sources'],
  ['subscription', '/subscriptions'],
  ['read-key', '/subscriptions'],
  ['webhook', '/webhooks'],
]);

function subjectView({ action, subject, subjectName, detail }: AuditEntry): HtmlContent {
  const [noun = '', verb] = action.split('.');
  const name = html`<span title="${subject}">${legible(subjectName ?? deciderName(subject))}</span>`;
  if (!PAGES.has(noun) || verb === 'removed') return name;
  const revision = typeof detail.revision === 'number' ? detail.revision : null;
  return html`<a href="${withQuery(`${PAGES.get(noun)}/${encodeURIComponent(subject)}`, { revision })}">${name}</a>`;
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

function detailView({ reason, detail }: AuditEntry): HtmlContent {
  const facts = Object.entries(detail)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}: ${truncate(textOf(value), name === 'digest' ? 20 : 120)}`)
    .join(' · ');
  return [reason && html`<q>${legible(reason)}</q> `, facts && html`<small class="muted">${legible(facts)}</small>`];
}

export function auditPages({ store }: AppParts): WebPage[] {
  async function render(visit: Visit) {
    const { subject, cursor } = visit.query;
    const log = await store.audit.list({ subject, cursor, limit: 100 });
    const list = htmlTable('Audit log', log.items, {
      When: ({ at }) => html`<time datetime="${at}">${utcTime(at)}</time>`,
      Who: ({ actor }) => html`<strong>${legible(deciderName(actor))}</strong>`,
      What: ({ action }) =>
        html`<span class="unbroken">${action.replace('changespec', 'spec').replace('.', ' ')}</span>`,
      Subject: subjectView,
      Detail: detailView,
    });
    const about = subject
      ? html`Only of <strong>${legible(log.items[0]?.subjectName ?? subject)}</strong>. <a href="/audit">Show everything.</a>`
      : 'Who did what, when and why. Nothing here can be changed.';
    const none = empty(
      'Nothing is recorded yet.',
      'Every decision, correction and change of settings will be listed here.',
    );
    return {
      title: 'Audit log',
      body: [heading('Audit log', about), log.items.length > 0 ? [list, more(visit, log.cursor)] : none],
    };
  }

  return [{ path: '/audit', render }];
}
