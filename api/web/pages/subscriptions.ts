import { html } from 'hono/html';
import { readKeyLinks } from '../../../notify/links.ts';
import { checkReceiver } from '../../../notify/receivers.ts';
import { parseInput } from '../../../schema/parse.ts';
import {
  newSubscriptionSchema,
  type Subscription,
  subscriptionChangeSchema,
} from '../../../schema/resources/subscriptions.ts';
import { plural } from '../../../schema/words.ts';
import type { Act } from '../../../store/database/database.ts';
import type { Lag } from '../../../store/feed/lag.ts';
import { watchForRepository } from '../../../watcher/watch.ts';
import type { AppParts } from '../../app.ts';
import { type Action, type Content, filled, listed, type Page, type Secret, type Visit } from '../page.ts';
import { empty, heading, paged, pairs, section, table } from '../parts/blocks.ts';
import { fleetBadge } from '../parts/fleet.ts';
import { button, confirmed, filters, formFor, searchBox } from '../parts/forms.ts';
import { providerLink } from '../parts/specs.ts';
import { badge, legible, when } from '../parts/text.ts';
import {
  addWebhook,
  deliveryLog,
  replayDelivery,
  SEVERITY_CHOICES,
  signingSecrets,
  webhookForm,
  webhookTable,
} from '../parts/webhooks.ts';

const SUBSCRIPTIONS_A_PAGE = 50;
const WEBHOOKS_SHOWN = 100;

function lagView({ unread, since }: Lag, now: Date): Content {
  if (unread === 0) return html`<span class="muted">up to date</span>`;
  return html`<strong>${plural(unread, 'event')}</strong> <small class="muted">since ${when(since, now)}</small>`;
}

function settingsFields({ text, select, checkbox }: ReturnType<typeof formFor>, current?: Subscription): Content {
  return [
    text('Repository', 'repository', { value: current?.repository, required: true, placeholder: 'acme/shop' }),
    text('Providers', 'providers', {
      value: current?.providers.join(', '),
      required: true,
      placeholder: 'stripe, openai',
      hint: 'Those of the catalog are watched from now on',
    }),
    select('Specs', 'minSeverity', SEVERITY_CHOICES, { value: current?.minSeverity }),
    checkbox('Send drafts too', 'includeDrafts', 'yes', current?.includeDrafts),
  ];
}

const settingsIn = (form: URLSearchParams) => ({
  repository: filled(form, 'repository'),
  providers: listed(form, 'providers').map((id) => id.toLowerCase()),
  minSeverity: filled(form, 'minSeverity'),
  includeDrafts: form.has('includeDrafts'),
});

export function subscriptionPages(parts: AppParts): Page[] {
  const { store, upstreams, catalog, publicUrl, commandName } = parts;
  const { subscriptions, webhooks } = store;
  const webhooksOf = async (subscriptionId: string) =>
    (await webhooks.list({ subscriptionId, limit: WEBHOOKS_SHOWN })).items;

  const tokenSecret = (value: string): Secret => ({
    label: 'Token',
    value,
    advice: `In the repository's CI, set HEADWATER_TOKEN to this and HEADWATER_URL to ${publicUrl}, and run "${commandName} pull".`,
  });

  /** A provider that an admin has set up stays as it is. */
  async function watchNew(providers: string[], act: Act): Promise<void> {
    const watched = new Set((await store.sources.list()).map(({ provider }) => provider));
    await watchForRepository(
      { store, catalog: await catalog() },
      providers.filter((id) => !watched.has(id)),
      [],
      act,
    );
  }

  async function renderAll(visit: Visit) {
    const { now, query } = visit;
    const all = await subscriptions.all();
    const matching = all
      .filter(({ repository }) => repository.toLowerCase().includes(query.q?.trim().toLowerCase() ?? ''))
      .sort((a, b) => (a.repository < b.repository ? -1 : 1));
    const { items, pager } = paged(visit, matching, SUBSCRIPTIONS_A_PAGE);
    const rows = await Promise.all(
      items.map(async (row) => ({ ...row, lag: await store.lagOf(row), hooks: await webhooksOf(row.id) })),
    );
    const list = table('Subscriptions', rows, {
      Repository: ({ id, repository }) =>
        html`<a href="/subscriptions/${id}"><strong>${legible(repository)}</strong></a>`,
      Providers: ({ providers }) => providers.join(', '),
      'Read its feed': ({ readAt }) => when(readAt, now),
      Lag: ({ lag }) => lagView(lag, now),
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
            html`${visit.isAdmin ? 'Add one below, or run' : 'Run'} <code>${commandName} subscribe</code> in a repository.`,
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

  async function renderOne(visit: Visit) {
    const { id, now, isAdmin } = visit;
    const subscription = await subscriptions.get(id);
    const [standing] = (await store.fleet.get(id)).repositories;
    const hooks = await webhooksOf(id);
    const form = formFor(visit, 'change');
    const title = legible(subscription.repository);
    const feed = pairs({
      'Read its feed': when(subscription.readAt, now),
      Lag: lagView(await store.lagOf(subscription), now),
      'Last report': when(standing?.reportedAt ?? null, now),
      Receives: `${SEVERITY_CHOICES.find(([value]) => value === subscription.minSeverity)?.[1]}${subscription.includeDrafts ? ', drafts too' : ''}`,
    });
    const providers = table('Providers', standing?.providers ?? [], {
      Provider: ({ provider }) => providerLink(provider),
      State: ({ state }) => fleetBadge(state),
      Why: ({ reason }) => reason,
      Verdict: ({ report }) => report && html`<code>${report.verdict}</code>`,
    });
    const controls = [
      confirmed(visit, 'read-key', 'Make Atom and calendar links', 'Any earlier links stop working.'),
      button(visit, 'token', 'New token'),
      confirmed(visit, 'remove', 'Remove', 'Its tokens, webhooks and reports go with it.'),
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

  const create: Action = async (form, _, act) => {
    const url = filled(form, 'url');
    const request = parseInput(newSubscriptionSchema, { ...settingsIn(form), webhook: url && { url } }, 'The form');
    await checkReceiver(upstreams, url);
    await watchNew(request.providers, act);
    // Reloading the page that shows the token sends this form again.
    const { id, repository, token, webhook } = await subscriptions.create(request, act, { onlyNew: true });
    return {
      message: `Subscribed ${repository}`,
      to: `/subscriptions/${id}`,
      secrets: [tokenSecret(token), ...((webhook && signingSecrets(webhook)) ?? [])],
    };
  };

  const adminActions: Record<string, Action> = {
    'add-webhook': (form, { id }, act) => addWebhook(parts, form, { subscriptionId: id }, act),
    replay: replayDelivery(store),
    async change(form, { id }, act) {
      const { providers } = await subscriptions.update(
        id,
        parseInput(subscriptionChangeSchema, settingsIn(form), 'The form'),
        act,
      );
      await watchNew(providers, act);
      return { message: 'Saved.' };
    },
    async token(_, { id }, act) {
      const { repository } = await subscriptions.get(id);
      const { token } = await store.tokens.create({ name: repository, scope: 'subscriber', subscriptionId: id }, act);
      return { message: `A new token for ${repository}`, secrets: [tokenSecret(token)] };
    },
    async 'read-key'(_, { id }, act) {
      const { atomUrl, calendarUrl } = readKeyLinks(publicUrl, await store.readKeys.rotate(id, act));
      const secrets = [
        { label: 'Atom feed', value: atomUrl, advice: 'For a feed reader. It opens nothing else.' },
        { label: 'Calendar of sunsets', value: calendarUrl, advice: 'Subscribe to it by URL in your calendar.' },
      ];
      return { message: 'Atom and calendar links', secrets };
    },
    async remove(_, { id }, act) {
      await subscriptions.remove(id, act);
      return { message: 'The subscription is removed.', to: '/subscriptions' };
    },
  };

  return [
    { path: '/subscriptions', render: renderAll, adminActions: { create } },
    { path: '/subscriptions/:id', under: '/subscriptions', render: renderOne, adminActions },
  ];
}
