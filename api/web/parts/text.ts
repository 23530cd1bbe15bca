// Small pieces that every page uses. Whatever text they are given stays text.
import { html } from 'hono/html';
import { relativeTime, truncate } from '../../../text/words.ts';
import type { HtmlContent, Markup } from '../page.ts';

const LONGEST_TEXT = 2000;

const TONES = {
  bad: ['breaking', 'failing', 'failed', 'disabled'],
  warn: ['risky', 'retrying', 'silent', 'held', 'at-risk', 'interrupted'],
  good: ['verified', 'healthy', 'delivered', 'succeeded', 'clear'],
  open: ['draft', 'pending', 'running', 'new', 'awaiting-review'],
};

/** The class that colours a severity, a status or a state. */
export function toneOf(word: string): string {
  return Object.entries(TONES).find(([, words]) => words.includes(word))?.[0] ?? 'plain';
}

export function badge(word: string, label: string = word): Markup {
  return html`<span class="badge ${toneOf(word)}">${label}</span>`;
}

export const dotted = (tone: string, label: string) =>
  html`<span class="tally"><i class="dot ${tone}"></i>${label}</span> `;

/** Without the control characters that could hide text or reorder a line. */
export function legible(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\uFFFD');
}

/**
 * Others' sentence, in which backticks mark code. Nothing else in it has any effect.
 * Code that names `sought` stands out.
 */
export function prose(text: string, most = LONGEST_TEXT, sought?: string): HtmlContent {
  const pieces = legible(truncate(text, most)).split(/`([^`]+)`/);
  return pieces.map((piece, index) => {
    if (index % 2 === 0) return piece;
    const isSought = sought !== undefined && (piece === sought || piece.endsWith(`.${sought}`));
    return isSought ? html`<mark><code>${piece}</code></mark>` : html`<code>${piece}</code>`;
  });
}

export function when(time: string | null, now: Date, otherwise = 'never'): Markup {
  if (!time) return html`<span class="muted">${otherwise}</span>`;
  return html`<time datetime="${time}" title="${utcTime(time)}">${relativeTime(time, now.getTime())}</time>`;
}

export const utcTime = (time: string) => `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;

export function hashLabel(hash: string): Markup {
  return html`<code title="${hash}">${hash.replace('sha256:', '').slice(0, 12)}</code>`;
}
