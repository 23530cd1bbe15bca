// Slack's incoming webhooks. Rich text elements are literal: nothing in them is parsed for mentions, links or styles.
import { type Card, type CardLine, cardOf } from './cards.ts';
import type { MessageFormat } from './format.ts';

/** Of one line. Each costs some JSON, and Slack refuses blocks of about 13,000 characters. */
const MOST_SPANS = 9;

const EMOJI: Record<Card['tone'], string> = {
  breaking: 'red_circle',
  risky: 'large_orange_circle',
  info: 'white_circle',
  good: 'large_green_circle',
};

/** For `text`, which notifications show and Slack does parse. A word joiner breaks up mentions and links. */
const escaped = (text: string) =>
  text
    .replace(/[&<>]/g, (mark) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[mark] ?? mark)
    .replace(/[@#]|:(?=\/\/)/g, '$&\u2060');

function spans(text: string) {
  const split = text.split(/`([^`]+)`/);
  const parts = split.length <= MOST_SPANS ? split : [text];
  return parts.flatMap((part, index) =>
    part ? { type: 'text', text: part, ...(index % 2 === 1 && { style: { code: true } }) } : [],
  );
}

const section = (elements: object[]) => ({ type: 'rich_text_section', elements });

export const slack: MessageFormat = {
  atOnce: 1,
  pauseMs: 1000,
  // The webhook, its channel or its workspace has been removed.
  gone: [404],
  request({ message }, { publicUrl }) {
    const { title, tone, page, lines, footer } = cardOf(message.notice);
    const link = (text: string, path: string) => ({ type: 'link', url: publicUrl + path, text });
    const item = (line: CardLine) => section(line.page ? [link(line.text, line.page)] : spans(line.text));
    const heading = section([
      { type: 'emoji', name: EMOJI[tone] },
      ...spans(' '),
      { ...link(title, page), style: { bold: true } },
    ]);
    const list = lines.length > 0 ? [{ type: 'rich_text_list', style: 'bullet', elements: lines.map(item) }] : [];
    const blocks = [
      { type: 'rich_text', elements: [heading, ...list] },
      ...(footer ? [{ type: 'context', elements: [{ type: 'plain_text', text: footer, emoji: false }] }] : []),
    ];
    return {
      body: JSON.stringify({ text: escaped(title), blocks, mrkdwn: false, unfurl_links: false, unfurl_media: false }),
    };
  },
};
