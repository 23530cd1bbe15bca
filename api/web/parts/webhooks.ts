// What the pages of webhooks and of subscriptions share.

import { html } from 'hono/html';
import { cardOf } from '../../../notify/formats/cards.ts';
import { progressOf } from '../../../notify/progress.ts';
import { createWebhook } from '../../../notify/receivers.ts';
import { parseInput } from '../../../platform/validate.ts';
import { DELIVERY_STATES, type Notice, WEBHOOK_FORMATS } from '../../../schema/notice.ts';
import {
  type Delivery,
  type DeliveryAttempt,
  type DeliveryQuery,
  deliveryQuerySchema,
  type IssuedWebhook,
  newWebhookSchema,
  type Webhook,
} from '../../../schema/resources/webhooks.ts';
import type { Attribution } from '../../../store/database/database.ts';
import type { Store } from '../../../store/store.ts';
import { plural } from '../../../text/words.ts';
import { refuseMisspelled } from '../../known-providers.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, type FormResult, type HtmlContent, type Secret, textField, type Visit } from '../page.ts';
import { parseForm } from '../parse-form.ts';
import { empty, htmlTable, more, section } from './blocks.ts';
import { button, filterBy, filters, formFor } from './forms.ts';
import { LEAST_SEVERITIES } from './specs.ts';
import { badge, legible, utcTime, when } from './text.ts';

export const SEVERITY_CHOICES = [['info', 'Every severity'], ...LEAST_SEVERITIES] as const;
const STATE_CHOICES = DELIVERY_STATES.map(
  (state) => [state, state === 'pending' ? 'pending or retrying' : state] as const,
);

/** Chat services check no signature, so only the standard format has a secret to show. */
export function signingSecrets({ format, secret }: IssuedWebhook): Secret[] | undefined {
  if (format !== 'standard') return undefined;
  return [
    { label: 'Signing secret', value: secret, advice: 'Give it to a Standard Webhooks library at the receiver.' },
  ];
}

export function webhookTable(webhooks: Webhook[]): HtmlContent {
  return htmlTable('Webhooks', webhooks, {
    Name: ({ id, name, repository }) =>
      html`<a href="/webhooks/${id}"><strong>${legible(repository ?? name)}</strong></a>
        ${repository && html`<span class="muted">${legible(name)}</span>`}`,
    Receiver: ({ url, format }) => html`<span class="kind">${format}</span> ${url}`,
    Hears: ({ filter }) => filter?.topics.join(', ') ?? "its subscription's feed",
    Health: ({ health, disabledReason }) => [
      badge(health),
      disabledReason && html`<p class="trouble">${legible(disabledReason)}</p>`,
    ],
  });
}

export function receiverFields({ text, select }: ReturnType<typeof formFor>, current?: Webhook): HtmlContent {
  const hint = current && `Leave it empty to keep ${current.url}`;
  return [
    text('Name', 'name', { value: current?.name, required: true }),
    text('URL', 'url', { required: !current, placeholder: 'https://', hint }),
    select('Format', 'format', [
      ['', current ? `Keep ${current.format}, or go by a new URL` : 'Go by the URL'],
      ...WEBHOOK_FORMATS,
    ]),
  ];
}

export const receiverIn = (form: URLSearchParams) => ({
  name: textField(form, 'name'),
  url: textField(form, 'url'),
  format: textField(form, 'format'),
});

export function webhookForm(visit: Visit): HtmlContent {
  const form = formFor(visit, 'add-webhook');
  return visit.isAdmin && form.panel('Add a webhook', 'Add', receiverFields(form));
}

/** `rest` is a channel's filter, or the subscription that it belongs to. */
export async function addWebhookFromForm(
  parts: AppParts,
  form: URLSearchParams,
  rest: object,
  act: Attribution,
): Promise<FormResult> {
  const request = parseForm(newWebhookSchema, { ...receiverIn(form), ...rest });
  await refuseMisspelled(parts, request.providers);
  const webhook = await createWebhook(parts, request, act);
  return { message: `Added ${webhook.name}`, to: `/webhooks/${webhook.id}`, secrets: signingSecrets(webhook) };
}

export const replayDelivery =
  (store: Store): FormAction =>
  async (form, _, act) => {
    await store.deliveries.replay(form.get('subject') ?? '', act);
    return { message: 'The delivery is being sent again.' };
  };

export const answerOf = ({ status, error }: DeliveryAttempt) => legible(error ?? `HTTP ${status}`);

function attemptsView({ id, attempts, data, nextAttemptAt }: Delivery, now: Date): HtmlContent {
  const last = attempts.at(-1);
  const count = attempts.length > 1 && ` · ${plural(attempts.length, 'attempt')}`;
  const next = nextAttemptAt && html` · next ${when(nextAttemptAt, now)}`;
  return html`<details class="attempts"><summary>${last ? answerOf(last) : 'Not tried yet'}
    <span class="muted">${count}${next}</span></summary>
    <p><code>${id}</code></p>
    <ol>${attempts.map((attempt) => html`<li><time>${utcTime(attempt.at)}</time>: ${answerOf(attempt)}</li>`)}</ol>
    <pre><code>${legible(JSON.stringify(data, null, 2))}</code></pre></details>`;
}

function eventView(notice: Notice): HtmlContent {
  const { title, page } = cardOf(notice);
  return html`<a class="subtle" href="${page}">${legible(title)}</a>
    <p class="muted unbroken"><code>${notice.type}</code></p>`;
}

export async function deliveryLog(store: Store, visit: Visit, whose: Partial<DeliveryQuery>): Promise<HtmlContent> {
  const { state, cursor } = visit.query;
  const log = await store.deliveries.list(parseInput(deliveryQuerySchema, { ...whose, state, cursor }, 'The filter'));
  const list = htmlTable('Deliveries', log.items, {
    Event: eventView,
    ...(!whose.webhookId && {
      Webhook: ({ webhookId, webhookName }: Delivery) =>
        html`<a href="/webhooks/${webhookId}">${legible(webhookName)}</a>`,
    }),
    Created: ({ createdAt }) => when(createdAt, visit.now),
    State: (delivery) => badge(progressOf(delivery)),
    'Last answer': (delivery) => attemptsView(delivery, visit.now),
    ...(visit.isAdmin && { Action: ({ id }: Delivery) => button(visit, 'replay', 'Replay', id) }),
  });
  const none = empty(
    'No delivery.',
    state ? 'Choose another state.' : "The next event will be listed here. A webhook's page can send a test now.",
  );
  return section(
    'Deliveries',
    log.items.length > 0 ? [list, more(visit, log.cursor)] : none,
    filters(visit, filterBy(visit, 'state', 'Any state', STATE_CHOICES)),
  );
}
