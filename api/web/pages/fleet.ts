import { html } from 'hono/html';
import type { FleetRepository } from '../../../schema/resources/fleet.ts';
import { FLEET_LABELS, FLEET_STATES } from '../../../schema/vocabulary.ts';
import type { AppParts } from '../../parts.ts';
import type { Visit, WebPage } from '../page.ts';
import { empty, heading, paged, tabs } from '../parts/blocks.ts';
import { findingsLink, fleetDocument, fleetMatrix, fleetTone } from '../parts/fleet.ts';
import { filterBy, filters, searchBox } from '../parts/forms.ts';
import { legible, when } from '../parts/text.ts';

const REPOSITORIES_A_PAGE = 100;
const ABOUT = 'Each repository verifies on its own machine, and sends back verdicts, counts and dates, never code.';

/** With a provider, each repository as it stands with that one alone. */
function narrowed(repositories: FleetRepository[], { q = '', provider }: Visit['query']): FleetRepository[] {
  const named = repositories.filter(({ repository }) => repository.toLowerCase().includes(q.trim().toLowerCase()));
  if (!provider) return named;
  return named
    .flatMap((row) =>
      row.providers.flatMap((cell) =>
        cell.provider === provider ? { ...row, state: cell.state, providers: [cell] } : [],
      ),
    )
    .sort((a, b) => FLEET_STATES.indexOf(a.state) - FLEET_STATES.indexOf(b.state));
}

export function fleetPages({ store, commandName }: AppParts): WebPage[] {
  async function render(visit: Visit) {
    const fleet = await store.fleet.get();
    if (fleet.repositories.length === 0) {
      const advice = html`<a href="/subscriptions">Subscribe one</a>, then run
        <code>${commandName} pull</code> in its CI.`;
      return { title: 'Fleet', body: [heading('Fleet', ABOUT), empty('No repository is subscribed.', advice)] };
    }
    const matching = narrowed(fleet.repositories, visit.query);
    const inState = (state: string | undefined) =>
      matching.filter((repository) => !state || repository.state === state);
    const choices = FLEET_STATES.map((value) => ({
      value,
      label: FLEET_LABELS[value],
      tone: fleetTone(value),
      count: inState(value).length,
    }));
    const { items, pager } = paged(visit, inState(visit.query.state), REPOSITORIES_A_PAGE);
    const nameOf = ({ subscriptionId, repository, reportedAt }: FleetRepository) =>
      html`<a href="/subscriptions/${subscriptionId}">${legible(repository)}</a>
        <small>${when(reportedAt, visit.now, 'no report yet')}</small>`;
    const controls = [
      searchBox(visit, 'Filter repositories'),
      filterBy(visit, 'provider', 'All providers', fleet.providers),
    ];
    const body = [
      heading('Fleet', ABOUT, html`<a class="button" href="/fleet.html" download>Export</a>`),
      html`<div class="toolbar">
        ${tabs(visit, 'state', [{ label: 'All', value: undefined, count: matching.length }, ...choices])}
        ${filters(visit, controls, ['state'])}</div>`,
      items.length > 0
        ? [fleetMatrix(items, nameOf, findingsLink), pager]
        : empty('No repository matches.', html`<a href="/fleet">Show them all.</a>`),
    ];
    return { title: 'Fleet', body };
  }

  async function exported(): Promise<Response> {
    const headers = {
      'content-type': 'text/html; charset=utf-8',
      'content-disposition': 'attachment; filename="fleet.html"',
      'cache-control': 'no-store',
    };
    return new Response(await fleetDocument(await store.fleet.get()), { headers });
  }

  return [
    { path: '/fleet', render },
    { path: '/fleet.html', render: exported },
  ];
}
