import { html } from 'hono/html';
import { PAGES, specPage } from '../../../notify/links.ts';
import type { FindingDetail, ReleaseImpact } from '../../../schema/resources/findings.ts';
import { deadlineOf, impactLine, impactOfFindings, isProven } from '../../../specs/impact.ts';
import { plural } from '../../../text/words.ts';
import { type HtmlContent, type Markup, withQuery } from '../page.ts';
import { htmlTable } from './blocks.ts';
import { changePage } from './specs.ts';
import { badge, legible, prose } from './text.ts';

const SHOWN_PLACES = 5;

export const findingsPage = (filter: Partial<Pick<FindingDetail, 'repository' | 'provider' | 'specId'>>) =>
  withQuery(PAGES.findings, filter);

function verdictBadge(finding: FindingDetail): Markup {
  if (finding.snoozed) return badge('snoozed');
  if (finding.verdict === 'SKIP') return badge('noted', 'worth a look');
  return isProven(finding) ? badge('failing', 'breaks') : badge('at-risk', 'may break');
}

function placesView({ sites, places, owners }: FindingDetail): HtmlContent {
  const shown = places.slice(0, SHOWN_PLACES);
  return [
    html`<small>${plural(sites, 'place')}${owners.length > 0 && ` · ${legible(owners.join(', '))}`}</small>`,
    shown.map(({ file, line }) => html`<small><code>${legible(file)}:${line}</code></small>`),
    shown.length > 0 && sites > shown.length && html`<small>and ${sites - shown.length} more</small>`,
  ];
}

function changeView({ specId, changeId, summary, release, status }: FindingDetail): HtmlContent {
  const href = changeId === 'unlisted' ? specPage(specId) : changePage(specId, changeId);
  return html`<a href="${href}">${prose(summary)}</a>
    <small>${legible(release)}${status === 'draft' && html` ${badge('draft')}`}</small>`;
}

export function findingTable(findings: readonly FindingDetail[]): Markup {
  const table = htmlTable('Findings', findings, {
    Repository: (finding) =>
      html`<a href="/subscriptions/${finding.subscriptionId}">${legible(finding.repository)}</a>${placesView(finding)}`,
    Change: changeView,
    Deadline: (finding) => html`${verdictBadge(finding)}<small class="unbroken">${deadlineOf(finding)}</small>`,
    'Next step': ({ next }) => next,
  });
  return html`<div class="findings">${table}</div>`;
}

/** Whom a release in the queue touches, and when. */
export function impactView(impact: ReleaseImpact | undefined): HtmlContent {
  return impact?.first && html`<p class="impact">Touches ${legible(impactLine(impact))}</p>`;
}

/** Whom one change touches, as a link to the findings of its spec. */
export function touchedView(findings: readonly FindingDetail[]): HtmlContent {
  const [first] = findings;
  const line = legible(impactLine(impactOfFindings(findings)));
  return first && html`<p class="impact"><a href="${findingsPage({ specId: first.specId })}">Touches ${line}</a></p>`;
}
