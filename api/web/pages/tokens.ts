import { html } from 'hono/html';
import { newTokenSchema } from '../../../schema/resources/tokens.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, textField, type Visit, type WebPage } from '../page.ts';
import { parseForm } from '../parse-form.ts';
import { empty, heading, htmlTable, more } from '../parts/blocks.ts';
import { confirmationForm, formFor } from '../parts/forms.ts';
import { legible, when } from '../parts/text.ts';

const SCOPE_CHOICES = [
  ['reviewer', 'reviewer: reads everything, and decides on drafts'],
  ['enrol', 'enrol: only subscribes new repositories'],
  ['admin', 'admin: everything'],
] as const;

export function tokenPages({ store: { tokens } }: AppParts): WebPage[] {
  async function render(visit: Visit) {
    const { items, cursor } = await tokens.list({ cursor: visit.query.cursor, limit: 200 });
    const { text, select, panel } = formFor(visit, 'create');
    const list = htmlTable(
      'Tokens',
      items.toSorted((a, b) => (a.createdAt < b.createdAt ? 1 : -1)),
      {
        Holder: ({ name, subscriptionId }) =>
          subscriptionId
            ? html`<a href="/subscriptions/${subscriptionId}">${legible(name)}</a>`
            : html`<strong>${legible(name)}</strong>`,
        Scope: ({ scope }) => html`<span class="kind">${scope}</span>`,
        Id: ({ id }) => html`<code>${id}</code>`,
        Created: ({ createdAt }) => when(createdAt, visit.now),
        Action: ({ id, revokedAt }) =>
          revokedAt
            ? html`<span class="muted">revoked ${when(revokedAt, visit.now)}</span>`
            : confirmationForm(visit, 'revoke', 'Revoke', 'It stops working at once, and its sessions end.', id),
      },
    );
    const fields = [
      text('Holder', 'name', { required: true, hint: 'Reviews record this name' }),
      select('Scope', 'scope', SCOPE_CHOICES),
    ];
    const body = [
      heading('Tokens', 'Only their hashes are stored. A reviewer signs in by pasting theirs.'),
      panel('Create a token', 'Create', fields, items.length === 0),
      items.length > 0
        ? [list, more(visit, cursor)]
        : empty('No token is stored.', 'Create one for each reviewer, so that each decision has a name.'),
    ];
    return { title: 'Tokens', body };
  }

  const adminActions: Record<string, FormAction> = {
    async create(form, _, act) {
      const request = parseForm(newTokenSchema, { name: textField(form, 'name'), scope: textField(form, 'scope') });
      const { name, token } = await tokens.create(request, act);
      return { message: `A token for ${name}`, secrets: [{ label: 'Token', value: token }] };
    },
    revoke: async (form, _, act) => ({
      message: `Revoked the token of ${(await tokens.revoke(form.get('subject') ?? '', act)).name}.`,
    }),
  };

  return [{ path: '/tokens', adminsOnly: true, render, adminActions }];
}
