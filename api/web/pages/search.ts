import { html } from 'hono/html';
import { specPage } from '../../../notify/links.ts';
import type { Change } from '../../../schema/changespec.ts';
import { searchWords, wordsBeyondRelease } from '../../../specs/change-search.ts';
import type { Match } from '../../../store/specs/search.ts';
import { plural } from '../../../text/words.ts';
import type { AppParts } from '../../parts.ts';
import { type HtmlContent, type Visit, type WebPage, withQuery } from '../page.ts';
import { empty, heading, more } from '../parts/blocks.ts';
import { filterBy, filters, searchBox } from '../parts/forms.ts';
import { legibleSpecName, placing, sourceKindName } from '../parts/specs.ts';
import { badge, prose } from '../parts/text.ts';

const SHOWN_CHANGES = 5;

function matchView({ head, changes }: Match, sought: string): HtmlContent {
  const q = wordsBeyondRelease(head, searchWords(sought)).join(' ');
  const line = ({ severity, summary }: Change) => html`<li>${badge(severity)} <span>${prose(summary, 300)}</span></li>`;
  // One entry of the notes may stand for several changes.
  const distinct = [...new Map(changes.map((change) => [change.summary, change])).values()];
  const hidden = distinct.length - SHOWN_CHANGES;
  return html`<li class="item" data-item tabindex="-1"><div class="release">
    <p class="title"><a href="${withQuery(specPage(head.id), { q })}" data-item-key="o">${legibleSpecName(head)}</a>
      <span class="kind">${sourceKindName(head)}</span> ${placing(head.provider, head.releasedOn)}</p>
    <ul class="matches">${distinct.slice(0, SHOWN_CHANGES).map(line)}</ul>
    ${hidden > 0 && html`<p class="muted">and ${plural(hidden, 'more change')}</p>`}
  </div>${badge(head.status)}</li>`;
}

export function searchPages({ store }: AppParts): WebPage[] {
  async function results(visit: Visit): Promise<HtmlContent> {
    const { q, provider, cursor } = visit.query;
    if (!q)
      return empty(
        'When did it change?',
        'Type a field, a method, an endpoint, a version, a date, or words from the release notes.',
      );
    const found = await store.search({ text: q, provider, cursor });
    if (found.items.length === 0)
      return empty('No change has all those words.', 'Try fewer, or only the last part of a name.');
    return html`<ul class="card items" aria-label="Results">${found.items.map((match) => matchView(match, q))}</ul>
      ${more(visit, found.cursor)}`;
  }

  async function render(visit: Visit) {
    const providers = (await store.overview.providers()).map(({ provider }) => provider);
    const controls = [searchBox(visit, 'Search changes'), filterBy(visit, 'provider', 'All providers', providers)];
    const body = [
      heading('Search', 'Every change of every provider, newest first.'),
      html`<div class="toolbar prominent">${filters(visit, controls)}</div>`,
      await results(visit),
    ];
    return { title: 'Search', body };
  }

  return [{ path: '/search', render }];
}
