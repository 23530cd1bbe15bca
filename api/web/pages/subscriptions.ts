import { html } from 'hono/html';
import { checkReceiver } from '../../../notify/receivers.ts';
import { newSubscriptionSchema } from '../../../schema/resources/subscriptions.ts';
import { activeProviders, refuseMisspelled } from '../../known-providers.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, textField, type Visit, type WebPage } from '../page.ts';
import { parseForm } from '../parse-form.ts';
import { empty, heading, htmlTable, paged } from '../parts/blocks.ts';
import { filters, formFor, searchBox } from '../parts/forms.ts';
import {
  lagView,
  settingsFields,
  settingsIn,
  subscriptionWebhooks,
  tokenSecret,
  watchNew,
} from '../parts/subscriptions.ts';
import { badge, legible, when } from '../parts/text.ts';
import { signingSecrets } from '../parts/webhooks.ts';

const SUBSCRIPTIONS_A_PAGE = 50;

export function subscriptionListPages(parts: AppParts): WebPage[] {
  const { store, upstreams, commandName } = parts;
  const { subscriptions } = store;

  async function render(visit: Visit) {
    const { now, query } = visit;
    const all = await subscriptions.all();
    const matching = all
      .filter(({ repository }) => repository.toLowerCase().includes(query.q?.trim().toLowerCase() ?? ''))
      .sort((a, b) => (a.repository < b.repository ? -1 : 1));
    const { items, pager } = paged(visit, matching, SUBSCRIPTIONS_A_PAGE);
    const rows = await Promise.all(
      items.map(async (row) => ({
        ...row,
        lag: await store.lagOf(row),
        hooks: await subscriptionWebhooks(store, row.id),
      })),
    );
    const active = await activeProviders(parts);
    const list = htmlTable('Subscriptions', rows, {
      Repository: ({ id, repository }) =>
        html`<a href="/subscriptions/${id}"><strong>${legible(repository)}</strong></a>`,
      Providers: ({ providers }) => providers.join(', '),
      'Read its feed': ({ readAt }) => when(readAt, now),
      Lag: (row) => lagView(row, row.lag, active, now),
      Webhooks: ({ hooks }) => hooks.map(({ health }) => [badge(health), ' ']),
    });
    const form = formFor(visit, 'create');
    const fields = [
      settingsFields(form),
      form.text('Webhook URL', 'url', { placeholder: 'https://', hint: 'Optional' }),
    ];
    const none =
      all.length > 0
        ? empty('No repository matches.', html`<a href="/subscriptions">Show them all.</a>`)
        : empty(
            'No repository is subscribed.',
            html`${visit.isAdmin ? 'Add one below, or run' : 'Run'}
              <code>${commandName} subscribe</code> in a repository.`,
          );
    const body = [
      heading(
        'Subscriptions',
        'Each repository has a feed of the specs that concern it.',
        all.length > 0 && filters(visit, searchBox(visit, 'Filter repositories')),
      ),
      rows.length > 0 ? [list, pager] : none,
      visit.isAdmin && form.panel('Subscribe a repository', 'Subscribe', fields, all.length === 0),
    ];
    return { title: 'Subscriptions', body };
  }

  const create: FormAction = async (form, _, act) => {
    const url = textField(form, 'url');
    const request = parseForm(newSubscriptionSchema, { ...settingsIn(form), webhook: url && { url } });
    await checkReceiver(upstreams, url);
    await refuseMisspelled(parts, request.providers);
    await watchNew(parts, request.providers, act);
    const { id, repository, token, webhook } = await subscriptions.create(request, act, { onlyNew: true });
    return {
      message: `Subscribed ${repository}`,
      to: `/subscriptions/${id}`,
      secrets: [tokenSecret(parts, token), ...((webhook && signingSecrets(webhook)) ?? [])],
    };
  };

  return [{ path: '/subscriptions', render, adminActions: { create } }];
}
