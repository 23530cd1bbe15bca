// One fact: the mechanical finding and the provider's words, side by side.

import { html } from 'hono/html';
import { specPage } from '../../../notify/links.ts';
import type { Change } from '../../../schema/changespec.ts';
import type { SpecSummary } from '../../../schema/resources/review.ts';
import { SEVERITIES } from '../../../schema/vocabulary.ts';
import { truncate } from '../../../text/words.ts';
import { type HtmlContent, type Markup, type Visit, withQuery } from '../page.ts';
import { touchedView } from '../parts/findings.ts';
import { csrfField, hidden, options } from '../parts/forms.ts';
import { sourceKindName } from '../parts/specs.ts';
import { badge, legible, prose, toneOf } from '../parts/text.ts';
import { type FactSighting, type ShownFact, sunsetOfFact } from './facts.ts';

interface FactSetting {
  visit: Visit;
  specs: ReadonlyMap<string, SpecSummary>;
  /** There is a column for the provider's words. */
  twoSided: boolean;
  /** The specs as they are shown, or undefined where they cannot be corrected. */
  seen: string | undefined;
}

const SHOWN_NAMES = 3;
const SHOWN_QUOTES = 3;
const LONGEST_VALUE = 600;
const LONGEST_QUOTE = 700;

const code = (text: string) => html`<code>${legible(truncate(text, LONGEST_VALUE))}</code>`;

function some(names: string[], total = names.length): HtmlContent {
  const shown = names.slice(0, SHOWN_NAMES);
  return [
    shown.map((name, index) => [index > 0 && ', ', code(name)]),
    total > shown.length && ` and ${total - shown.length} more`,
  ];
}

/** What the differ recorded, or else what the action implies. */
function sidesOf({ before, after, action, replacement, target }: Change): [before?: string, after?: string] {
  const name = target.kind === 'operation' ? [target.method, target.path].join(' ').trim() : target.name;
  const gone = action === 'removed' || action === 'moved' || replacement !== undefined;
  return [before ?? (gone ? name : undefined), after ?? replacement?.path ?? (action === 'added' ? name : undefined)];
}

/** What a change did, with its dates and its reach. */
export function changeDetail(change: Change): Markup {
  const { target, replacement, sunsetOn, effectiveOn, operations = [], operationCount } = change;
  const [before, after] = sidesOf(change);
  // `Partial<Order>` is a view of an owner that the scanner must know, and no news to a person.
  const otherOwners = target.owners?.slice(1).filter((owner) => !owner.includes('<')) ?? [];
  const routes = target.method ? [] : operations.map(({ method, path }) => `${method} ${path}`);
  const notes = [
    replacement && after !== replacement.path && html`Use ${code(replacement.path)}`,
    sunsetOn && html`<strong>Stops working on <time>${sunsetOn}</time></strong>`,
    effectiveOn && html`Takes effect on <time>${effectiveOn}</time>`,
    otherOwners.length > 0 && html`Also in ${some(otherOwners)}`,
    routes.length > 0 && html`Through ${some(routes, operationCount)}`,
  ].filter(Boolean);
  return html`${
    (before || after) &&
    html`<p class="sides">${before && html`<del><span class="unseen">Before: </span>${code(before)}</del>`}
      ${after && html`<ins><span class="unseen">After: </span>${code(after)}</ins>`}</p>`
  }
    ${notes.length > 0 && html`<p class="notes">${notes.map((note) => html`<span>${note}</span> `)}</p>`}`;
}

function evidenceLink({ specId, change }: FactSighting, { specs }: FactSetting): HtmlContent {
  const [spec, first] = [specs.get(specId), change.evidence[0]];
  if (!spec || !first) return undefined;
  const href = withQuery(`${specPage(specId)}/evidence`, { change: change.id, revision: spec.revision });
  const place = first.pointer.replace(/^line:/, 'line ').replaceAll('~1', '/');
  const shown = place.length > 48 ? `…${place.slice(-47)}` : place;
  return html`<a class="evidence" href="${href}" data-evidence data-item-key="o"><span class="unseen">Evidence: </span>
    <span class="kind">${sourceKindName(spec)}</span> ${legible(shown)}</a>`;
}

function quotesOf({ fromNotes, change }: FactSighting): string[] {
  const quotes = change.evidence.flatMap(({ quote }) => quote ?? []);
  return quotes.length === 0 && fromNotes ? [change.summary] : quotes;
}

function quotations(sightings: FactSighting[], { target }: Change): HtmlContent {
  const quotes = [...new Set(sightings.flatMap(quotesOf))].slice(0, SHOWN_QUOTES);
  return quotes.map((quote) => html`<blockquote>${prose(quote, LONGEST_QUOTE, target.name)}</blockquote>`);
}

function correction(fact: ShownFact, place: number, { visit, seen }: FactSetting): HtmlContent {
  const { name, severity, lead } = fact;
  if (!seen) return undefined;
  return html`<details class="correct"><summary data-item-key="e">Edit</summary>
    <form method="post" class="row" data-edit="${name}">
      ${csrfField(visit)}${hidden('seen', seen)}${hidden('fact', name)}${hidden('place', String(place))}
      <label>Severity <select name="severity">${options(SEVERITIES, severity)}</select></label>
      <label class="grow">Replacement
      <input name="replacement" value="${lead.change.replacement?.path}" autocomplete="off"
        autocapitalize="off" spellcheck="false" placeholder="items.data[].name"></label>
      <label>Stops working on <input type="date" name="sunsetOn" value="${sunsetOfFact(fact)}"></label>
      <button name="do" value="correct">Save</button>
      <button type="reset">Discard</button>
      <button name="do" value="drop" class="danger" data-item-key="d">Drop this change</button>
    </form></details>`;
}

/** `place` counts the facts of the page. */
export function factView(fact: ShownFact, place: number, setting: FactSetting): Markup {
  const { lead, sightings, severity, unmentioned } = fact;
  const { twoSided, seen } = setting;
  const found = sightings.filter(({ fromNotes }) => !fromNotes);
  const told = sightings.filter(({ fromNotes }) => fromNotes);
  const links = (of: FactSighting[]) => of.slice(0, SHOWN_QUOTES).map((sighting) => evidenceLink(sighting, setting));
  const marked = sightings.some(({ change }) => change.markedBreaking);

  const finding = html`<p class="summary">${prose(lead.change.summary)}</p>${changeDetail(lead.change)}`;
  const silence = unmentioned
    ? html`<p class="flag">Not mentioned in the notes</p>`
    : html`<p class="absent" aria-hidden="true">—</p>`;
  const words = [
    quotations([...told, ...found], lead.change),
    lead.fromNotes && changeDetail(lead.change),
    fact.disagreement && html`<p class="flag">${legible(fact.disagreement)}</p>`,
    told.length === 0 && (unmentioned || found.flatMap(quotesOf).length === 0) && twoSided && silence,
    told.length > 0 && html`<p class="links">${links(told)} ${marked && html`<span>marked as breaking</span>`}</p>`,
  ];
  const left = lead.fromNotes
    ? twoSided && html`<p class="muted">Only the notes tell of this.</p>`
    : [finding, !twoSided && words, html`<p class="links">${links(found)} <span>${lead.change.rule}</span></p>`];

  return html`<li id="item-${place}" class="fact ${toneOf(severity)}" data-item tabindex="-1">
    <div class="gutter">${
      seen &&
      html`<input type="checkbox" name="fact" value="${fact.name}" form="corrections" data-item-key="x"
      aria-label="Select: ${truncate(lead.change.summary.replaceAll('`', ''), 120)}">`
    }${badge(severity)}</div>
    <div class="finding">${left || words}${touchedView(fact.findings)}</div>
    ${twoSided && html`<div class="words"><span class="unseen">The provider's words: </span>${words}</div>`}
    ${correction(fact, place, setting)}
  </li>`;
}
