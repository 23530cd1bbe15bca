// Discord's webhooks: one embed, well within the 6,000 characters that a message's embeds may hold together.
import { markdownText } from '../../text/markdown.ts';
import { truncate } from '../../text/words.ts';
import { type Card, cardOf } from './cards.ts';
import type { MessageFormat } from './format.ts';

const TITLE_CHARACTERS = 256;
const DESCRIPTION_CHARACTERS = 4096;
const LONGEST_WAIT_MS = 86_400_000;
const COLOURS: Record<Card['tone'], number> = { breaking: 0xd1242f, risky: 0xbf8700, info: 0x6e7781, good: 0x1a7f37 };

/** Whole lines only: a cut could undo an escape. */
function description(lines: string[]): string {
  const kept: string[] = [];
  for (const line of lines) {
    if ([...kept, line, '…'].join('\n').length > DESCRIPTION_CHARACTERS) return [...kept, '…'].join('\n');
    kept.push(line);
  }
  return kept.join('\n');
}

export const discord: MessageFormat = {
  atOnce: 1,
  pauseMs: 1000,
  // An invalid token and a deleted webhook. Discord restricts an address that goes on sending to either.
  gone: [401, 404],
  request({ message, url }, { publicUrl }) {
    const { title, tone, page, lines, footer } = cardOf(message.notice);
    const items = lines.map(({ text, page }) => `- ${markdownText(text)}${page ? ` [Open](${publicUrl}${page})` : ''}`);
    const embed = {
      title: truncate(markdownText(title), TITLE_CHARACTERS),
      // Discord refuses the whole message for a host with no dot, such as `localhost`.
      url: new URL(publicUrl).hostname.includes('.') ? publicUrl + page : undefined,
      description: description(items) || undefined,
      color: COLOURS[tone],
      footer: footer && { text: footer },
      timestamp: message.at,
    };
    // Without it, Discord may answer with success and drop the message.
    const target = new URL(url);
    target.searchParams.set('wait', 'true');
    return { url: target.href, body: JSON.stringify({ embeds: [embed], allowed_mentions: { parse: [] } }) };
  },
  waitIn(text) {
    const seconds = /"retry_after":\s*(\d+(?:\.\d+)?)/.exec(text)?.[1];
    return seconds ? Math.min(Math.ceil(Number(seconds) * 1000), LONGEST_WAIT_MS) : undefined;
  },
};
