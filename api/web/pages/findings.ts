import { html } from 'hono/html';
import { PAGES } from '../../../notify/links.ts';
import { parseInput } from '../../../platform/validate.ts';
import { findingQuerySchema } from '../../../schema/resources/findings.ts';
import type { AppParts } from '../../parts.ts';
import type { Visit, WebPage } from '../page.ts';
import { empty, heading, more, tabs } from '../parts/blocks.ts';
import { findingTable } from '../parts/findings.ts';
import { filterBy, filters } from '../parts/forms.ts';
import { legible } from '../parts/text.ts';

const ABOUT = 'The changes that touch a repository and do not pass, by deadline.';
const STATUS_TABS = [
  { label: 'All', value: undefined },
  { label: 'In force', value: 'verified' },
  { label: 'Awaiting review', value: 'draft' },
];

export function findingPages({ store, commandName }: AppParts): WebPage[] {
  async function render(visit: Visit) {
    const query = parseInput(findingQuerySchema, visit.query, 'The filter');
    const providers = (await store.findings.byProvider()).map(({ provider }) => provider);
    if (providers.length === 0) {
      const advice = html`A repository reports its findings when it runs <code>${commandName} pull</code>. The
        <a href="/fleet">fleet</a> shows which have reported.`;
      return { title: 'Findings', body: [heading('Findings', ABOUT), empty('No finding is reported.', advice)] };
    }
    const { items, cursor } = await store.findings.list(query);
    const only = query.repository ?? (query.specId && `spec ${query.specId}`);
    const showAll = html`<a href="${PAGES.findings}">Show them all.</a>`;
    const kept = ['status', 'repository', 'specId'];
    const body = [
      heading('Findings', only ? html`Only of <strong>${legible(only)}</strong>. ${showAll}` : ABOUT),
      html`<div class="toolbar">${tabs(visit, 'status', STATUS_TABS)}
        ${filters(visit, filterBy(visit, 'provider', 'All providers', providers), kept)}</div>`,
      items.length > 0 ? [findingTable(items), more(visit, cursor)] : empty('No finding matches.', showAll),
    ];
    return { title: 'Findings', body };
  }

  return [{ path: PAGES.findings, render }];
}
