import { progressOf } from '../../notify/progress.ts';
import type { Delivery, Webhook } from '../../schema/resources/webhooks.ts';
import { oneLine } from '../../text/markdown.ts';
import { paint, table } from '../../text/terminal.ts';
import { relativeTime, truncate } from '../../text/words.ts';

const STATE_COLOURS = {
  pending: 'yellow',
  retrying: 'yellow',
  held: 'yellow',
  delivered: 'green',
  failed: 'red',
} as const;

function hears({ filter, repository }: Webhook): string {
  if (!filter) return `the feed of ${oneLine(repository ?? '')}`;
  const providers = filter.providers.length > 0 ? ` of ${filter.providers.join(', ')}` : '';
  return `${filter.topics.join(', ')}${providers}${filter.minSeverity === 'info' ? '' : ` (${filter.minSeverity} and above)`}`;
}

function healthOf({ failingSince, disabledAt, disabledReason }: Webhook): string {
  if (disabledAt) return paint('red', `disabled ${relativeTime(disabledAt)}: ${oneLine(disabledReason ?? '')}`);
  return failingSince ? paint('yellow', `failing since ${relativeTime(failingSince)}`) : paint('green', 'healthy');
}

export function renderWebhooks(webhooks: Webhook[]): string {
  const rows = webhooks.map((each) => [
    each.id,
    oneLine(each.name),
    each.format,
    each.url,
    hears(each),
    healthOf(each),
  ]);
  return table(['ID', 'NAME', 'FORMAT', 'URL', 'HEARS', 'HEALTH'], rows);
}

const answerOf = ({ status, error }: Delivery['attempts'][number]) => oneLine(error ?? `It answered ${status}.`);

function stateOf(delivery: Delivery): string {
  const [progress, due] = [progressOf(delivery), delivery.nextAttemptAt];
  return paint(STATE_COLOURS[progress], due ? `${progress}, due ${relativeTime(due)}` : progress);
}

export function renderDeliveries(deliveries: Delivery[]): string {
  const rows = deliveries.map((delivery) => {
    const { id, webhookName, type, createdAt, attempts } = delivery;
    const last = attempts.slice(-1).map((attempt) => truncate(answerOf(attempt), 80));
    return [
      id,
      oneLine(webhookName),
      type,
      relativeTime(createdAt),
      stateOf(delivery),
      String(attempts.length),
      ...last,
    ];
  });
  return table(['ID', 'WEBHOOK', 'TYPE', 'MADE', 'STATE', 'TRIES', 'LAST ANSWER'], rows);
}

export function renderDelivery(delivery: Delivery): string {
  const attempts = delivery.attempts.map((attempt) => `  ${attempt.at}  ${answerOf(attempt)}`);
  return [`${delivery.id}  ${delivery.type}  ${stateOf(delivery)}`, ...attempts].join('\n');
}
