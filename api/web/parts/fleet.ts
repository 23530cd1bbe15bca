// Repositories by providers, for the page and for the exported file.

import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import type { Fleet, FleetCell, FleetRepository } from '../../../schema/resources/fleet.ts';
import { FLEET_LABELS, FLEET_STATES, type FleetState } from '../../../schema/vocabulary.ts';
import { plural } from '../../../text/words.ts';
import { asset } from '../assets.ts';
import type { HtmlContent, Markup } from '../page.ts';
import { empty, heading } from './blocks.ts';
import { findingsPage } from './findings.ts';
import { dotted, legible, toneOf, utcTime } from './text.ts';

/** Not knowing is neither good nor bad, so silence has no colour here. */
export const fleetTone = (state: FleetState) => (state === 'silent' ? 'unknown' : toneOf(state));
export const fleetBadge = (state: FleetState) =>
  html`<span class="badge ${fleetTone(state)}">${FLEET_LABELS[state]}</span>`;

/** A link to the cell's findings, if it has any. */
export function findingsLink(
  { repository }: Pick<FleetRepository, 'repository'>,
  { provider, findings }: FleetCell,
): HtmlContent {
  return (
    findings > 0 && html`<a href="${findingsPage({ repository, provider })}">See ${plural(findings, 'finding')}</a>`
  );
}

function cellView(cell: FleetCell | undefined, link: (cell: FleetCell) => HtmlContent): Markup {
  if (!cell) return html`<td><div></div></td>`;
  const { provider, state, reason, next } = cell;
  const linked = link(cell);
  return html`<td title="${reason}" data-label="${provider}"><div>${fleetBadge(state)}
    ${state !== 'clear' && html`<small>${reason} ${next}</small>`}${linked && html`<small>${linked}</small>`}</div></td>`;
}

/** `nameOf` gives the head of a repository's row, and `linkOf` the end of a cell. */
export function fleetMatrix(
  repositories: FleetRepository[],
  nameOf: (repository: FleetRepository) => HtmlContent,
  linkOf?: typeof findingsLink,
): Markup {
  const providers = [...new Set(repositories.flatMap((row) => row.providers.map(({ provider }) => provider)))].sort();
  const cellOf = (repository: FleetRepository, id: string) =>
    cellView(
      repository.providers.find(({ provider }) => provider === id),
      (cell) => linkOf?.(repository, cell),
    );
  const row = (repository: FleetRepository) => html`<tr><th scope="row">${nameOf(repository)}</th>
    ${providers.map((id) => cellOf(repository, id))}</tr>`;
  return html`<div class="card scrolling" tabindex="0" role="region" aria-label="Repositories by providers">
    <table class="list matrix">
    <thead><tr><th scope="col">Repository</th>${providers.map((id) => html`<th scope="col">${id}</th>`)}</tr></thead>
    <tbody>${repositories.map(row)}</tbody>
  </table></div>`;
}

/** One file that loads nothing and runs nothing. */
export async function fleetDocument({ at, counts, repositories }: Fleet): Promise<string> {
  const style = asset('style.css').text;
  const policy = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(style).digest('base64')}'`;
  const totals = FLEET_STATES.map((state) => dotted(fleetTone(state), `${counts[state]} ${FLEET_LABELS[state]}`));
  const nameOf = ({ repository, reportedAt }: FleetRepository) =>
    html`${legible(repository)}<small>${reportedAt ? utcTime(reportedAt) : 'no report yet'}</small>`;
  const none = empty('No repository is subscribed.', 'Run "headwater subscribe" in one.');
  return String(
    await html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="content-security-policy" content="${policy}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Fleet · Headwater</title>
  <style>${raw(style)}</style>
</head>
<body><main>
  ${heading('Fleet', `As Headwater knew it at ${utcTime(at)}.`, totals)}
  ${repositories.length > 0 ? fleetMatrix(repositories, nameOf) : none}
</main></body>
</html>`,
  );
}
