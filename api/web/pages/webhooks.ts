import { html } from 'hono/html';
import { changeWebhook } from '../../../notify/receivers.ts';
import { sendTest } from '../../../notify/test-send.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { CHANNEL_TOPICS, type ChannelTopic, DEFAULT_TOPICS } from '../../../schema/notice.ts';
import { rotationSchema, type Webhook, webhookChangeSchema } from '../../../schema/resources/webhooks.ts';
import { plural } from '../../../text/words.ts';
import { refuseMisspelled } from '../../known-providers.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, type HtmlContent, listField, type Visit, type WebPage } from '../page.ts';
import { parseForm } from '../parse-form.ts';
import { empty, heading, more, section } from '../parts/blocks.ts';
import { button, confirmationForm, formFor } from '../parts/forms.ts';
import { legible, when } from '../parts/text.ts';
import {
  addWebhookFromForm,
  answerOf,
  deliveryLog,
  receiverFields,
  receiverIn,
  replayDelivery,
  SEVERITY_CHOICES,
  signingSecrets,
  webhookTable,
} from '../parts/webhooks.ts';

const TOPIC_NAMES: Record<ChannelTopic, string> = {
  findings: 'Changes that touch a repository',
  digest: 'A weekly digest of the other releases',
  releases: 'Releases that are promoted or withdrawn',
  drafts: 'New drafts',
  reminders: 'Breaking drafts left waiting',
  sources: 'Unhealthy sources',
  fleet: 'Repositories that turn failing or silent',
  webhooks: 'Webhooks that are disabled',
};

const OVERLAPS = [
  ['24', 'For a day'],
  ['168', 'For a week'],
  ['0', 'Not at all: it has leaked'],
] as const;

function filterFields(
  { text, select, checkbox }: ReturnType<typeof formFor>,
  current?: Webhook['filter'],
): HtmlContent {
  const chosen = current?.topics ?? DEFAULT_TOPICS;
  return [
    text('Providers', 'providers', { value: current?.providers.join(', '), hint: 'Leave it empty for all' }),
    select('Releases and drafts', 'minSeverity', SEVERITY_CHOICES, { value: current?.minSeverity }),
    html`<fieldset class="wide"><legend>Tell it of</legend>
      ${CHANNEL_TOPICS.map((topic) => checkbox(TOPIC_NAMES[topic], 'topics', topic, chosen.includes(topic)))}
      </fieldset>`,
  ];
}

const filterIn = (form: URLSearchParams) => ({
  topics: form.getAll('topics'),
  providers: listField(form, 'providers'),
  minSeverity: form.get('minSeverity'),
});

function adminPanels(webhook: Webhook, visit: Visit): HtmlContent {
  const [settings, rotation] = [formFor(visit, 'change'), formFor(visit, 'rotate')];
  return [
    settings.panel('Settings', 'Save', [
      receiverFields(settings, webhook),
      webhook.filter && filterFields(settings, webhook.filter),
    ]),
    webhook.format === 'standard' &&
      rotation.panel(
        'Rotate the signing secret',
        'Rotate',
        rotation.select('The old secret signs as well', 'overlapHours', OVERLAPS),
      ),
  ];
}

export function webhookPages(parts: AppParts): WebPage[] {
  const { store } = parts;

  async function renderAll(visit: Visit) {
    const channels = (await store.webhooks.list({ kind: 'channel', limit: 1000 })).items;
    const others = await store.webhooks.list({ kind: 'subscription', cursor: visit.query.cursor, limit: 100 });
    const form = formFor(visit, 'add-channel');
    const noChannel = empty(
      'No team channel yet.',
      'Add a Slack or Discord webhook URL to hear of the changes that touch a repository.',
    );
    const noOthers = empty(
      'No repository has a webhook.',
      html`Add one on the page of its <a href="/subscriptions">subscription</a>.`,
    );
    const body = [
      heading('Webhooks', 'Signed, and retried until they arrive. What a disabled webhook misses is held for it.'),
      section('Team channels', [
        channels.length > 0 ? webhookTable(channels) : noChannel,
        visit.isAdmin && form.panel('Add a team channel', 'Add', [receiverFields(form), filterFields(form)]),
      ]),
      section(
        'Of repositories',
        others.items.length > 0 ? [webhookTable(others.items), more(visit, others.cursor)] : noOthers,
      ),
    ];
    return { title: 'Webhooks', body };
  }

  async function renderOne(visit: Visit) {
    const webhook = await store.webhooks.get(visit.id);
    const { subscriptionId, repository, failingSince, health } = webhook;
    const title = legible([webhook.repository, webhook.name].filter(Boolean).join(': '));
    const about = [
      repository
        ? html`A webhook of <a href="/subscriptions/${subscriptionId}">${legible(repository)}</a>`
        : 'A team channel',
      failingSince && html` · first failed ${when(failingSince, visit.now)}`,
    ];
    const controls = [
      button(visit, 'test', 'Send a test'),
      health === 'disabled'
        ? button(visit, 'enable', 'Enable')
        : [button(visit, 'replay-missed', 'Replay what it missed'), button(visit, 'disable', 'Disable')],
      confirmationForm(visit, 'remove', 'Remove', 'Its deliveries go with it.'),
    ];
    const body = [
      heading(title, about, visit.isAdmin && controls),
      webhookTable([webhook]),
      visit.isAdmin && adminPanels(webhook, visit),
      await deliveryLog(store, visit, { webhookId: webhook.id }),
    ];
    return { title, body };
  }

  const setEnabled =
    (enabled: boolean, message: string): FormAction =>
    async (_, { id }, act) => {
      await changeWebhook(parts, id, { enabled }, act);
      return { message };
    };

  const adminActions: Record<string, FormAction> = {
    enable: setEnabled(true, 'Enabled. What was held is being sent.'),
    disable: setEnabled(false, 'Disabled. Its deliveries are held until you enable it.'),
    replay: replayDelivery(store),
    'replay-missed': async (_, { id }, act) => ({
      message: `Sending ${plural(await store.deliveries.replayMissed(id, act), 'delivery', 'deliveries')} again.`,
    }),
    async test(_, { id }, act) {
      const { state, attempts } = await sendTest(parts, id, act);
      if (state === 'delivered') return { message: 'The test arrived.' };
      throw new HeadwaterError('conflict', `The test did not arrive: ${attempts.map(answerOf).join()}`);
    },
    async change(form, { id }, act) {
      const change = { ...receiverIn(form), ...(form.has('minSeverity') && filterIn(form)) };
      await refuseMisspelled(parts, listField(form, 'providers'));
      await changeWebhook(parts, id, parseForm(webhookChangeSchema, change), act);
      return { message: 'Saved.' };
    },
    async rotate(form, { id }, act) {
      const rotation = parseForm(rotationSchema, { overlapHours: Number(form.get('overlapHours') ?? Number.NaN) });
      return {
        message: 'A new signing secret',
        secrets: signingSecrets(await store.webhooks.rotate(id, rotation, act)),
      };
    },
    async remove(_, { id }, act) {
      await store.webhooks.remove(id, act);
      return { message: 'The webhook is removed.', to: '/webhooks' };
    },
  };

  return [
    {
      path: '/webhooks',
      render: renderAll,
      adminActions: { 'add-channel': (form, _, act) => addWebhookFromForm(parts, form, filterIn(form), act) },
    },
    { path: '/webhooks/:id', under: '/webhooks', render: renderOne, adminActions },
  ];
}
