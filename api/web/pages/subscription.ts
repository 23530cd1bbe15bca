import { html } from 'hono/html';
import { readKeyLinks } from '../../../notify/links.ts';
import { subscriptionChangeSchema } from '../../../schema/resources/subscriptions.ts';
import { activeProviders, refuseMisspelled } from '../../known-providers.ts';
import type { AppParts } from '../../parts.ts';
import type { FormAction, Visit, WebPage } from '../page.ts';
import { parseForm } from '../parse-form.ts';
import { empty, heading, htmlTable, pairs, section } from '../parts/blocks.ts';
import { findingsLink, fleetBadge } from '../parts/fleet.ts';
import { button, confirmationForm, formFor } from '../parts/forms.ts';
import { providerLink } from '../parts/specs.ts';
import {
  lagView,
  settingsFields,
  settingsIn,
  subscriptionWebhooks,
  tokenSecret,
  watchNew,
} from '../parts/subscriptions.ts';
import { legible, when } from '../parts/text.ts';
import {
  addWebhookFromForm,
  deliveryLog,
  replayDelivery,
  SEVERITY_CHOICES,
  webhookForm,
  webhookTable,
} from '../parts/webhooks.ts';

export function subscriptionPages(parts: AppParts): WebPage[] {
  const { store, publicUrl } = parts;
  const { subscriptions } = store;

  async function render(visit: Visit) {
    const { id, now, isAdmin } = visit;
    const subscription = await subscriptions.get(id);
    const [standing] = (await store.fleet.get(id)).repositories;
    const hooks = await subscriptionWebhooks(store, id);
    const linksMadeAt = await store.readKeys.madeAt(id);
    const form = formFor(visit, 'change');
    const title = legible(subscription.repository);
    const severities = SEVERITY_CHOICES.find(([value]) => value === subscription.minSeverity)?.[1];
    const feed = pairs({
      'Read its feed': when(subscription.readAt, now),
      Lag: lagView(subscription, await store.lagOf(subscription), await activeProviders(parts), now),
      'Last report': when(standing?.reportedAt ?? null, now),
      Receives: [severities, subscription.includeDrafts && ', drafts too'],
      'Atom and calendar links': linksMadeAt && html`made ${when(linksMadeAt, now)}`,
    });
    const providers = htmlTable('Providers', standing?.providers ?? [], {
      Provider: ({ provider }) => providerLink(provider),
      State: ({ state }) => fleetBadge(state),
      Why: (cell) => html`<div>${cell.reason}</div><div>${findingsLink(subscription, cell)}</div>`,
      'Next step': ({ next }) => next,
      Verdict: ({ report }) => report && html`<code>${report.verdict}</code>`,
    });
    const controls = [
      confirmationForm(visit, 'read-key', 'Make Atom and calendar links', 'Any earlier links stop working.'),
      linksMadeAt && confirmationForm(visit, 'revoke-read-key', 'Revoke the links', 'They stop working at once.'),
      button(visit, 'token', 'New token'),
      confirmationForm(visit, 'remove', 'Remove', 'Its tokens, webhooks and reports go with it.'),
    ];
    const body = [
      heading(title, html`Subscribed ${when(subscription.createdAt, now)}`, isAdmin && controls),
      html`<div class="card padded">${feed}</div>`,
      providers,
      isAdmin && form.panel('Settings', 'Save', settingsFields(form, subscription)),
      section('Webhooks', [
        hooks.length > 0
          ? webhookTable(hooks)
          : empty('It has no webhook.', 'It learns of specs when it reads its feed.'),
        webhookForm(visit),
      ]),
      hooks.length > 0 && (await deliveryLog(store, visit, { subscriptionId: id })),
    ];
    return { title, body };
  }

  const adminActions: Record<string, FormAction> = {
    'add-webhook': (form, { id }, act) => addWebhookFromForm(parts, form, { subscriptionId: id }, act),
    replay: replayDelivery(store),
    async change(form, { id }, act) {
      const change = parseForm(subscriptionChangeSchema, settingsIn(form));
      await refuseMisspelled(parts, change.providers, (await subscriptions.get(id)).providers);
      const { providers } = await subscriptions.update(id, change, act);
      await watchNew(parts, providers, act);
      return { message: 'Saved.' };
    },
    async token(_, { id }, act) {
      const { repository } = await subscriptions.get(id);
      const { token } = await store.tokens.create({ name: repository, scope: 'subscriber', subscriptionId: id }, act);
      return { message: `A new token for ${repository}`, secrets: [tokenSecret(parts, token)] };
    },
    async 'read-key'(_, { id }, act) {
      const { atomUrl, calendarUrl } = readKeyLinks(publicUrl, await store.readKeys.rotate(id, act));
      const secrets = [
        { label: 'Atom feed', value: atomUrl, advice: 'For a feed reader. It opens nothing else.' },
        { label: 'Calendar of sunsets', value: calendarUrl, advice: 'Subscribe to it by URL in your calendar.' },
      ];
      return { message: 'Atom and calendar links', secrets };
    },
    async 'revoke-read-key'(_, { id }, act) {
      await store.readKeys.revoke(id, act);
      return { message: 'The Atom and calendar links are revoked.' };
    },
    async remove(_, { id }, act) {
      await subscriptions.remove(id, act);
      return { message: 'The subscription is removed.', to: '/subscriptions' };
    },
  };

  return [{ path: '/subscriptions/:id', under: '/subscriptions', render, adminActions }];
}
