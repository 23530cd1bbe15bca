// What the list of subscriptions and the page of one share.
import { html } from 'hono/html';
import type { Subscription } from '../../../schema/resources/subscriptions.ts';
import type { Attribution } from '../../../store/database/database.ts';
import type { Lag } from '../../../store/feed/lag.ts';
import type { Store } from '../../../store/store.ts';
import { plural } from '../../../text/words.ts';
import { watchForRepository } from '../../../watcher/watch.ts';
import type { AppParts } from '../../parts.ts';
import { type HtmlContent, listField, type Secret, textField } from '../page.ts';
import type { formFor } from './forms.ts';
import { when } from './text.ts';
import { SEVERITY_CHOICES } from './webhooks.ts';

const WEBHOOKS_SHOWN = 100;

/** An empty feed is "up to date" only if news could have reached it, and it has been read. */
export function lagView(
  { providers, readAt }: Subscription,
  { unread, since }: Lag,
  active: ReadonlySet<string>,
  now: Date,
): HtmlContent {
  const unwatched = providers.filter((id) => !active.has(id));
  const warning = unwatched.length > 0 && html`<p class="flag">Nothing is watched for ${unwatched.join(', ')}</p>`;
  if (unread === 0 && unwatched.length === providers.length) return warning;
  if (unread === 0) return html`<span class="muted">${readAt ? 'up to date' : 'nothing to read yet'}</span>${warning}`;
  return html`<strong>${plural(unread, 'event')}</strong> <small class="muted">since ${when(since, now)}</small>${warning}`;
}

export function settingsFields(
  { text, select, checkbox }: ReturnType<typeof formFor>,
  current?: Subscription,
): HtmlContent {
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

export const settingsIn = (form: URLSearchParams) => ({
  repository: textField(form, 'repository'),
  providers: listField(form, 'providers').map((id) => id.toLowerCase()),
  minSeverity: textField(form, 'minSeverity'),
  includeDrafts: form.has('includeDrafts'),
});

export async function subscriptionWebhooks(store: Store, subscriptionId: string) {
  return (await store.webhooks.list({ subscriptionId, limit: WEBHOOKS_SHOWN })).items;
}

export function tokenSecret({ publicUrl, commandName }: AppParts, value: string): Secret {
  const settings = `set HEADWATER_TOKEN to this and HEADWATER_URL to ${publicUrl}`;
  return { label: 'Token', value, advice: `In the repository's CI, ${settings}, and run "${commandName} pull".` };
}

/** Watches those that the catalog knows. A provider that an admin has set up stays as it is. */
export async function watchNew({ store, catalog }: AppParts, providers: string[], act: Attribution): Promise<void> {
  const watched = new Set((await store.sources.list()).map(({ provider }) => provider));
  const unwatched = providers.filter((id) => !watched.has(id));
  await watchForRepository({ store, catalog: await catalog() }, unwatched, [], act);
}
