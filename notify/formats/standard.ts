// https://www.standardwebhooks.com
import type { Row } from '../../schema/tables/tables.ts';
import { signedHeaders } from '../signature.ts';
import { cardOf } from './cards.ts';
import type { MessageFormat } from './format.ts';

/** The deliveries of a batch share their message, and differ only in the last member of `data`. */
const openBodies = new WeakMap<Row<'messages'>, string>();

function openBody(message: Row<'messages'>, publicUrl: string): string {
  const { notice, at } = message;
  const apiUrl = 'eventId' in notice.data ? `${publicUrl}/v1/changespecs/${notice.data.id}` : undefined;
  const data = { ...notice.data, url: publicUrl + cardOf(notice).page, apiUrl };
  const text = JSON.stringify({ type: notice.type, timestamp: at, data }).slice(0, -'}}'.length);
  openBodies.set(message, text);
  return text;
}

export const standard: MessageFormat = {
  atOnce: 8,
  request({ id, message, subscriptionId, secret, formerSecrets }, { publicUrl, now }) {
    const own = subscriptionId ? `,"subscriptionId":"${subscriptionId}"` : '';
    const body = `${openBodies.get(message) ?? openBody(message, publicUrl)}${own}}}`;
    const overlapping = formerSecrets.flatMap((former) =>
      Date.parse(former.until) > now.getTime() ? former.secret : [],
    );
    return { body, headers: signedHeaders([secret, ...overlapping], id, now, body) };
  },
};
