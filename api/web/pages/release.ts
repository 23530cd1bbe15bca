import { html } from 'hono/html';
import { specPage } from '../../../notify/links.ts';
import { SEVERITIES } from '../../../schema/vocabulary.ts';
import { plural } from '../../../text/words.ts';
import type { AppParts } from '../../parts.ts';
import { type HtmlContent, revisit, type Visit, type WebPage } from '../page.ts';
import { empty, heading, paged, tabs } from '../parts/blocks.ts';
import { findingsPage, findingTable } from '../parts/findings.ts';
import { csrfField, filterBy, filters, hidden, options, searchBox } from '../parts/forms.ts';
import { providerLink } from '../parts/specs.ts';
import { legible, toneOf } from '../parts/text.ts';
import { nextInQueue, reviewActions } from '../review/actions.ts';
import { foldAlike, gatherAlike } from '../review/alike.ts';
import { decisionBar } from '../review/decision-bar.ts';
import { factView } from '../review/fact-view.ts';
import { filterFacts, isTwoSided, SELECTIONS, type ShownFact, selectionOf } from '../review/facts.ts';
import { isDraft, seenValue } from '../review/seen.ts';
import { type ShownRelease, shownRelease } from '../review/shown-release.ts';
import { sourcesView } from '../review/sources-view.ts';
import { droppedView, restorationForm, withdrawalForm } from '../review/undoing.ts';

const FACTS_A_PAGE = 100;
const SHOWN_FINDINGS = 5;
const TAB_LABELS: Record<string, string> = { touching: 'touch a repository', unmentioned: 'not in the notes' };

const SELECT_ALL = html`<input type="checkbox" class="scripted" data-select-all="corrections" data-key="a"
  aria-label="Select every change on this page">`;

function toolbar(all: ShownFact[], matching: ShownFact[], visit: Visit): HtmlContent {
  const choices = Object.entries(SELECTIONS).flatMap(([value, selects]) => {
    const label = TAB_LABELS[value] ?? value;
    const tone = TAB_LABELS[value] ? undefined : toneOf(value);
    return all.some(selects) ? { value, label, tone, count: matching.filter(selects).length } : [];
  });
  const present = (pick: (fact: ShownFact) => string) => [...new Set(all.map(pick))].sort();
  const controls = [
    searchBox(visit, 'Filter changes'),
    filterBy(
      visit,
      'action',
      'Any action',
      present(({ lead }) => lead.change.action),
    ),
    filterBy(
      visit,
      'target',
      'Any target',
      present(({ lead }) => lead.change.target.kind),
    ),
  ];
  const everything = { label: 'All', value: selectionOf(all, {}) && 'all', count: matching.length };
  return html`<div class="toolbar">
    ${tabs(visit, 'show', [everything, ...choices], selectionOf(all, visit.query) ?? everything.value)}
    ${filters(visit, controls, ['show', 'revision'])}</div>`;
}

function corrections(visit: Visit, seen: string): HtmlContent {
  return html`<form id="corrections" method="post" class="row" aria-label="Selected changes">
    ${csrfField(visit)}${hidden('seen', seen)}
    <output data-selected="corrections"></output>
    <select name="severity" aria-label="Severity for the selected changes">${options(SEVERITIES, 'info')}</select>
    <button name="do" value="correct">Set severity</button>
    <button name="do" value="drop" class="danger">Drop selected</button>
  </form>`;
}

function factList(release: ShownRelease, visit: Visit): HtmlContent {
  const { facts, specs, superseded } = release;
  if (facts.length === 0)
    return empty('No changes.', 'Promoting it records that this release was compared and is harmless.');
  const matching = filterFacts(facts, visit.query);
  const selects = SELECTIONS[selectionOf(facts, visit.query) ?? ''];
  const { items, pager } = paged(visit, gatherAlike(selects ? matching.filter(selects) : matching), FACTS_A_PAGE);
  const seen = superseded ? undefined : seenValue(specs);
  const twoSided = isTwoSided(release);
  const onlyWords = !twoSided && facts.every(({ lead }) => lead.fromNotes);
  const setting = { visit, specs: new Map(specs.map((spec) => [spec.id, spec])), twoSided, seen };
  const unfiltered = revisit(
    { ...visit, query: {} },
    { revision: visit.query.revision, show: selectionOf(facts, {}) && 'all' },
  );
  const list = html`<div class="card facts ${twoSided && 'two-sided'}">
      <div class="columns">
        <div class="gutter">${seen && SELECT_ALL}</div>
        <h2>${onlyWords ? "The provider's words" : 'Mechanical finding'}</h2>
        ${twoSided && html`<p class="words" aria-hidden="true">The provider's words</p>`}
        ${seen && corrections(visit, seen)}
      </div>
      <ul aria-label="Changes">${foldAlike(items, (fact) => factView(fact, items.indexOf(fact), setting))}</ul>
    </div>${pager}`;
  return [
    toolbar(facts, matching, visit),
    items.length > 0 ? list : empty('No change matches.', html`<a href="${unfiltered}">Show them all.</a>`),
  ];
}

/** The findings that no listed change explains, such as a compiler's error. */
function unlistedFindings({ findings }: ShownRelease): HtmlContent {
  const unlisted = findings.filter(({ changeId }) => changeId === 'unlisted');
  const [first] = unlisted;
  const all = first && html`<p><a href="${findingsPage({ specId: first.specId })}">Show all its findings</a></p>`;
  return first && [findingTable(unlisted.slice(0, SHOWN_FINDINGS)), unlisted.length > SHOWN_FINDINGS && all];
}

function decision(release: ShownRelease, visit: Visit): HtmlContent {
  const drafts = release.superseded ? [] : release.specs.filter(isDraft);
  if (drafts.length === 0) return withdrawalForm(release, visit, false);
  const about = html`${hidden('seen', seenValue(drafts))}
    <span class="muted">A decision covers every change, whatever is filtered or selected.</span>`;
  return [withdrawalForm(release, visit, true), decisionBar(visit, 'Promote', about)];
}

export function releasePages(parts: AppParts): WebPage[] {
  async function render(visit: Visit) {
    const release = await shownRelease(parts.store, visit);
    const { id, provider, releasedOn, facts, alone, superseded, specs } = release;
    const title = legible(release.title);
    const next = await nextInQueue(parts.store, specs[0]?.id ?? id);
    const unmentioned = facts.filter((fact) => fact.unmentioned).length;
    const about = [
      providerLink(provider),
      releasedOn && html` · released <time>${releasedOn}</time>`,
      alone &&
        html` · revision ${specs[0]?.revision} alone${superseded && ', not the current one'} ·
          <a href="${specPage(id)}">the whole release</a>`,
      unmentioned > 0 &&
        html` · <a class="flag" href="${revisit(visit, { show: 'unmentioned' })}">${plural(unmentioned, 'break')} that
          the notes do not mention</a>`,
    ];
    const moves = html`<a class="button" href="/" data-key="u">Queue</a>
      ${next && html`<a class="button" href="${next}" data-key="n">Next release</a>`}`;
    return {
      title,
      body: [
        heading(title, about, moves),
        sourcesView(release, visit),
        restorationForm(release, visit),
        unlistedFindings(release),
        factList(release, visit),
        await droppedView(parts.store, release, visit),
        decision(release, visit),
      ],
    };
  }

  return [{ path: '/specs/:id', under: '/', render, actions: reviewActions(parts) }];
}
