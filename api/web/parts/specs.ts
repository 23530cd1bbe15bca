// How specs and releases are named and summed up, wherever they are listed.
import { html } from 'hono/html';
import { specPage } from '../../../notify/links.ts';
import type { Release, SpecSummary } from '../../../schema/resources/review.ts';
import type { SpecHead } from '../../../schema/tables/specs.ts';
import { SEVERITIES, type Severity, type SourceKind } from '../../../schema/vocabulary.ts';
import { isNotes } from '../../../specs/correlation.ts';
import { stepTitle } from '../../../specs/step-title.ts';
import { plural } from '../../../text/words.ts';
import { type HtmlContent, type Markup, withQuery } from '../page.ts';
import { dotted, legible, prose, toneOf } from './text.ts';

export const KIND_NAMES: Record<SourceKind, string> = {
  npm: 'npm',
  pypi: 'PyPI',
  openapi: 'OpenAPI',
  notes: 'Notes',
  github: 'GitHub',
  retirements: 'Retirement data',
};

/** The choices of a filter by least severity. */
export const LEAST_SEVERITIES = [
  ['risky', 'Breaking or risky'],
  ['breaking', 'Breaking only'],
] as const;

type Named = Pick<SpecHead, 'source' | 'provider' | 'from' | 'to'>;

export const sourceKindName = ({ source }: Named) =>
  source ? KIND_NAMES[source.thirdParty ? 'retirements' : source.kind] : 'Imported';

export const legibleSpecName = (spec: Named) => legible(stepTitle(spec));

export const providerLink = (id: string) => html`<a class="provider" href="/providers/${id}">${id}</a>`;

/** Whose a release is, and when it came. */
export const placing = (provider: string, releasedOn: string | undefined) =>
  html`<span class="muted">${providerLink(provider)}${releasedOn && html` · <time>${releasedOn}</time>`}</span>`;

/** The page of one change among those of its release. */
export const changePage = (specId: string, changeId: string) => withQuery(specPage(specId), { q: changeId });

export function tally(counts: Record<Severity, number>): HtmlContent {
  const present = SEVERITIES.filter((severity) => counts[severity] > 0);
  if (present.length === 0) return html`<span class="muted">no changes</span>`;
  return present.map((severity) => dotted(toneOf(severity), plural(counts[severity], severity, severity)));
}

/**
 * A release in a list: its title, its first change or the first that touches a repository, and each source that tells of it.
 * If `placed`, also whose it is, and when.
 */
export function releaseSummary(
  { title, provider, releasedOn, severity, specs, impact }: Release,
  { placed = true, unmentioned = 0, note }: { placed?: boolean; unmentioned?: number; note?: HtmlContent } = {},
): Markup {
  const [lead] = specs;
  const teller = specs.find(({ counts }) => counts[severity] > 0) ?? lead;
  const headline = prose(impact?.first?.summary ?? teller?.headline ?? '');
  const source = (spec: SpecSummary) => html`<li><span class="kind">${sourceKindName(spec)}</span> ${tally(spec.counts)}
    ${spec.status !== lead?.status && html`<em>${spec.status}</em>`}</li>`;
  return html`<div class="release">
    <p class="title"><a href="${specPage(lead?.id ?? '')}" data-item-key="o">${legible(title)}</a>
      ${placed && placing(provider, releasedOn)}</p>
    <p class="headline">${teller && isNotes(teller) ? html`<q>${headline}</q>` : headline}</p>${note}
    <ul class="sources" aria-label="Sources">${specs.map(source)}
      ${unmentioned > 0 && html`<li class="flag">${unmentioned} not in the notes</li>`}</ul>
  </div>`;
}
