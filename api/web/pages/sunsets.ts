import { html } from 'hono/html';
import { specPage } from '../../../notify/links.ts';
import type { UpcomingSunset } from '../../../store/specs/sunsets.ts';
import { plural } from '../../../text/words.ts';
import type { AppParts } from '../../parts.ts';
import type { HtmlContent, Visit, WebPage } from '../page.ts';
import { empty, heading, htmlTable, paged } from '../parts/blocks.ts';
import { changePage, providerLink } from '../parts/specs.ts';
import { badge, legible, prose } from '../parts/text.ts';

const SUNSETS_A_PAGE = 100;
const SOON_DAYS = 30;

function dateView({ on }: UpcomingSunset, now: Date): HtmlContent {
  const days = Math.ceil((Date.parse(on) - now.getTime()) / 86_400_000);
  const left = days > 0 ? `in ${plural(days, 'day')}` : 'today';
  return html`<strong><time>${on}</time></strong>
    <small class="unbroken ${days <= SOON_DAYS ? 'flag' : 'muted'}">${left}</small>`;
}

function statusView({ head, disputed }: UpcomingSunset): HtmlContent {
  if (!disputed) return badge(head.status);
  const news = disputed.on ? html`moves it to <time>${disputed.on}</time>` : 'calls it off';
  return html`${badge(head.status)} <small><a href="${specPage(disputed.specId)}">A draft ${news}</a></small>`;
}

export function sunsetPages({ store }: AppParts): WebPage[] {
  async function render(visit: Visit) {
    const { items, pager } = paged(visit, await store.sunsets.upcoming(), SUNSETS_A_PAGE);
    const list = htmlTable('Sunsets', items, {
      Date: (sunset) => dateView(sunset, visit.now),
      Provider: ({ head }) => providerLink(head.provider),
      'What stops working': ({ head, change }) =>
        html`<a class="subtle" href="${changePage(head.id, change.id)}">${prose(change.summary, 300)}</a>`,
      Replacement: ({ change }) => change.replacement && html`<code>${legible(change.replacement.path)}</code>`,
      Status: statusView,
    });
    const about = html`What providers will switch off, soonest first. Each
      <a href="/subscriptions">subscription</a> offers its dates as a calendar.`;
    const none = empty(
      'No shutdown is announced.',
      html`Dates come from release notes, OpenAPI documents and Sunset headers.
        <a href="/providers">Watch a provider's notes</a> to learn of them.`,
    );
    return { title: 'Sunsets', body: [heading('Sunsets', about), items.length > 0 ? [list, pager] : none] };
  }

  return [{ path: '/sunsets', render }];
}
