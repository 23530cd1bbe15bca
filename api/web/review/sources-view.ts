// The specs of a release: where each came from, what it applies to, and what was decided.

import { html } from 'hono/html';
import { specPage } from '../../../notify/links.ts';
import type { Citation } from '../../../schema/changespec.ts';
import type { SpecSummary } from '../../../schema/resources/review.ts';
import type { Row } from '../../../schema/tables/tables.ts';
import { deciderName } from '../../../specs/promotion-rule.ts';
import { type HtmlContent, type Markup, type Visit, withQuery } from '../page.ts';
import { pairs } from '../parts/blocks.ts';
import { legibleSpecName, sourceKindName, tally } from '../parts/specs.ts';
import { badge, hashLabel, legible, prose, utcTime, when } from '../parts/text.ts';
import type { ShownRelease } from './shown-release.ts';

const SHOWN_ARTIFACTS = 8;
const SHOWN_WARNINGS = 10;

/** Its address is shown and not linked: an imported spec may name any. */
export function artifactLine({ sha256, url, capturedAt }: Omit<Citation, 'role'>): Markup {
  return html`<a href="/artifacts/${sha256}" download><span class="unseen">Download </span>${hashLabel(sha256)}</a>
    <span class="muted">${legible(url)}, captured ${utcTime(capturedAt)}</span>`;
}

const theRest = (count: number, shown: number) => (count > shown ? [`and ${count - shown} more`] : []);
const lines = (items: HtmlContent[]) => items.length > 0 && items.map((item) => html`<div>${item}</div>`);

function specView(spec: SpecSummary, revisions: Row<'revisions'>[], { now }: Visit): HtmlContent {
  const head = revisions.find(({ revision }) => revision === spec.revision)?.head;
  if (!head) return undefined;
  const { provenance, appliesTo, warnings = [] } = head;
  const { verifiedBy, verifiedAt, artifacts } = provenance;
  const former = revisions.find(({ inForce, revision }) => inForce && revision !== spec.revision);
  const cautions = [...warnings.slice(0, SHOWN_WARNINGS), ...theRest(warnings.length, SHOWN_WARNINGS)];
  const api = appliesTo?.apiVersion;
  const revisionLink = ({ revision, status }: Row<'revisions'>) =>
    html`<a href="${withQuery(specPage(spec.id), { revision })}">Revision ${revision} alone</a>
      <span class="muted">${status}</span>`;
  return html`<details class="spec"><summary>
      <span class="kind">${sourceKindName(spec)}</span> <span class="name">${legibleSpecName(spec)}</span>
      <span class="tallies">${tally(spec.counts)}</span>
      ${former && html`<span class="muted">revision ${former.revision} is in force</span>`} ${badge(spec.status)}
    </summary>
    ${pairs({
      Spec: html`<code>${spec.id}</code>, of ${provenance.origin} origin ·
        <a href="${withQuery('/audit', { subject: spec.id })}">decisions and reasons</a>`,
      Digest: html`<code>${spec.digest}</code>`,
      Verified: verifiedBy && html`by ${deciderName(verifiedBy)}, ${when(verifiedAt, now)}`,
      'API version': api && legible(api.from && api.from !== api.to ? `${api.from} → ${api.to}` : api.to),
      Artifacts: lines([
        ...artifacts.slice(0, SHOWN_ARTIFACTS).map(artifactLine),
        ...theRest(artifacts.length, SHOWN_ARTIFACTS),
      ]),
      Revisions: lines(revisions.map(revisionLink)),
    })}
  </details>${cautions.map((warning) => html`<p class="caution">${prose(warning)}</p>`)}`;
}

export function sourcesView({ specs, history }: ShownRelease, visit: Visit): Markup {
  const revisionsOf = ({ id }: SpecSummary) => history.filter(({ specId }) => specId === id);
  return html`<section class="card specs" aria-label="Sources of this release">
    ${specs.map((spec) => specView(spec, revisionsOf(spec), visit))}</section>`;
}
